"""A real Dask scheduler and real workers, on loopback."""

import json
import os
import socket
import subprocess
import sys
import threading
import time

import psutil
import pytest

from physics_lab import InputError
from physics_lab.scenario.saving import scenario_data
from physics_lab.work.sweeping.source import Source
from physics_lab.work.workers import Workers, cluster

pytest.importorskip("distributed", reason="needs the extra `cluster`")

RULE = """
    import os, time
    def rule(blocks):
        time.sleep(0.03)
        if len(blocks) == 7:
            os._exit(9)
        return True
"""


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture
def dask(tmp_path_factory):
    """Yield the scheduler's address, itself and two workers, which cannot see the test's folder."""
    address, home = free_address(), tmp_path_factory.mktemp("cluster")
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, "--nthreads", "1", *local]
    commands = [["scheduler", "--port", address.rpartition(":")[2], *local], worker, worker]
    quiet = {"cwd": home, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    started = [
        psutil.Popen([sys.executable, "-m", "dask", *command], **quiet) for command in commands
    ]
    from distributed import Client

    try:
        with Client(address, timeout=90) as client:
            client.wait_for_workers(2, timeout=90)
        yield address, started[0], started[1:]
    finally:
        for process in started:
            kill(process)


def kill(process):
    if process.poll() is None:
        for each in [*process.children(), process][::-1]:
            each.kill()
        process.wait()


@pytest.mark.slow
def test_results_are_the_same_on_dask_though_a_worker_is_killed(dask, lab, write, tmp_path):
    address, scheduler, workers = dask
    cases = [Source("stack", 4).case(n) for n in range(40)]
    write("cases.json", json.dumps(scenario_data(cases)))
    rule = write("mine.py", RULE)
    arguments = ["run", "cases.json", "--rule", "mine.py:rule", "--json"]
    sweep = ["sweep", "stack", "--rule", "mine.py:rule", "--cases", "12", "--json"]
    local, local_sweep = lab(*arguments, status=1).stdout, lab(*sweep, "-j1", status=1).stdout
    assert json.loads(local)["summary"]["error"] == sum(len(c.blocks) == 7 for c in cases) > 0
    assert lab(*sweep, "--scheduler", address).stdout == local_sweep

    for answer, status in (("True", 0), ("False # Edited.", 1)):
        write("helper.py", f"ANSWER = {answer}")
        write("asks.py", "import helper\ndef rule(blocks): return helper.ANSWER")
        tower = write("tower.yaml", "kind: jenga\ncases: [{layers: 1}, {layers: 2}]")
        lab(
            "run",
            tower,
            "--no-sim",
            "--rule",
            "asks.py:rule",
            "--scheduler",
            address,
            status=status,
        )

    journal = tmp_path / "r.jsonl"
    command = [
        sys.executable,
        "-m",
        "physics_lab",
        *arguments,
        "--scheduler",
        address,
        "--results",
        journal,
    ]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (
            journal.exists() and journal.read_text().count("\n") > 5
        ):
            time.sleep(0.01)
        os.remove(rule)  # From here on, only the copy that was carried can answer.
        kill(workers[0])
        assert journal.read_text().count("\n") < 40
        assert process.communicate(timeout=200)[0] == local

    with Workers(scheduler=address) as remote:
        outcomes = remote.map(time.sleep, [0, 99])
        next(outcomes)
        kill(scheduler)
        with pytest.raises(InputError, match=r"scheduler.*--results"):
            next(outcomes)


def test_no_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with pytest.raises(InputError, match="no Dask scheduler answers"):
        Workers(scheduler=free_address())


@pytest.mark.parametrize("address", ["http://127.0.0.1:8787", "127.0.0.1:port"])
def test_an_address_that_dask_cannot_read_leaves_no_thread_behind(address):
    before = set(threading.enumerate())
    with pytest.raises(InputError, match="check the address"):
        Workers(scheduler=address)
    assert set(threading.enumerate()) <= before


@pytest.fixture
def small_cluster(monkeypatch):
    """A scheduler and one worker in this process, and little patience with them."""
    from distributed import LocalCluster

    monkeypatch.setattr(cluster, "_LOST_SECONDS", 2)
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **options) as local:
        yield local


def test_a_worker_with_another_release_is_refused_by_name(small_cluster, monkeypatch):
    monkeypatch.setattr(cluster, "_release", lambda: "physics-lab 9.9")
    address = small_cluster.workers[0].address
    with pytest.raises(InputError, match=rf"worker 0 at {address} has physics-lab .* is .* 9\.9"):
        Workers(scheduler=small_cluster.scheduler_address)


def test_losing_the_last_worker_ends_the_run(small_cluster):
    with Workers(scheduler=small_cluster.scheduler_address) as workers:
        small_cluster.sync(small_cluster.workers[0].close)
        with pytest.raises(InputError, match=r"has had no worker.*--results"):
            workers.call(abs, -1)
