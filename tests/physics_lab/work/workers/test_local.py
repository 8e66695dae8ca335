import contextlib
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from physics_lab import make_case, run, sweep
from physics_lab.work.workers import Broken, Workers


def pid(_):
    time.sleep(0.01)
    return os.getpid()


def leave_a_child_with_the_pipe(_):
    if os.fork():
        os._exit(0)
    time.sleep(2)
    os._exit(0)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_workers_that_die_while_idle_cost_no_task(how):
    with Workers(jobs=2) as workers:
        for _ in range(3):
            pids = set(workers.map(pid, range(8)))
            assert all(isinstance(each, int) for each in pids)
            for each in pids:
                os.kill(each, how)
                while psutil.Process(each).status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.01)


def test_a_dead_worker_that_another_thread_reaps_costs_no_task(monkeypatch):
    """Starting a process reaps any that has ended, and only then notes its exit code."""
    waitpid, join = os.waitpid, multiprocessing.process.BaseProcess.join
    waits = itertools.cycle([0, 0.3])

    def slow_to_note(*arguments):
        reaped = waitpid(*arguments)
        time.sleep(0.2 if reaped[0] else 0)
        return reaped

    def late_in_one_thread(process, timeout=None):
        time.sleep(next(waits) if timeout else 0)
        join(process, timeout)

    with Workers(jobs=2) as workers:
        pids = set(workers.map(pid, range(8)))
        monkeypatch.setattr(os, "waitpid", slow_to_note)
        monkeypatch.setattr(multiprocessing.process.BaseProcess, "join", late_in_one_thread)
        for each in pids:
            os.kill(each, signal.SIGKILL)
        time.sleep(0.1)
        assert list(workers.map(abs, range(8))) == list(range(8))


@pytest.mark.parametrize("task", [os._exit, leave_a_child_with_the_pipe])
def test_a_quiet_exit_is_a_crash_and_not_a_timeout(task):
    with Workers(jobs=1, timeout=60) as workers:
        assert workers.call(task, 0) == Broken(
            "the worker crashed: its process died with exit code 0."
        )
        assert workers.call(abs, -1) == 1


def test_a_task_that_cannot_be_sent_costs_only_itself():
    with Workers(jobs=1) as workers:
        first, second = workers.map(abs, [lambda: 0, -2])
    assert ("pickle" in first.cause, second) == (True, 2)


def test_a_cancelled_task_makes_way_for_the_next():
    with Workers(jobs=1) as workers:
        running, queued = (workers.submit(time.sleep, 99) for _ in range(2))
        time.sleep(0.2)
        assert (queued.cancel(), running.cancel()) == (True, True)
        assert workers.submit(abs, -1).result(60) == 1


def test_closing_ends_a_worker_that_is_busy():
    with Workers(jobs=1) as workers:
        worker = workers.call(pid, None)
        next(workers.map(time.sleep, [0, 99]))
    assert not psutil.pid_exists(worker)


def test_a_busy_worker_ends_with_its_parent_where_the_parents_id_never_changes():
    script = (
        "import os, time; from physics_lab.work.workers import Workers;"
        "os.getppid = lambda parent=os.getpid(): parent;"  # As on Windows.
        "workers = Workers(jobs=1);"
        "print(workers.call(eval, '__import__(\"os\").getpid()'), flush=True);"
        "workers.submit(time.sleep, 99); time.sleep(0.2); os._exit(0)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
    deadline = time.monotonic() + 30
    with contextlib.suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


@pytest.fixture
def flaky(write):
    """A rule that says "falls", and breaks on an even number of blocks while a file is there."""
    code = """
        import os
        def rule(blocks):
            with open(__file__ + ".log", "a") as log:
                print(len(blocks), file=log)
            if len(blocks) % 2 == 0 and os.path.exists(__file__ + ".broken"):
                os._exit(0)
            return False
    """
    return f"{write('flaky.py', code)}:rule", write("flaky.py.broken", "")


def test_a_run_that_resumes_tries_only_its_errors_again(flaky, tmp_path):
    (rule, broken), towers = flaky, [make_case("jenga", layers=count) for count in (1, 2)]
    options = {"rules": rule, "simulate": False, "results": tmp_path / "r.jsonl", "jobs": 1}
    assert [result.status for result in run(towers, **options)] == ["fail", "error"]
    broken.unlink()
    for _ in range(2):
        assert [result.status for result in run(towers, **options)] == ["fail", "fail"]
    assert (tmp_path / "flaky.py.log").read_text().split() == ["3", "6", "6"]


def test_a_sweep_that_resumes_ends_as_if_it_had_never_met_an_error(flaky, tmp_path):
    (rule, broken), options = flaky, {"cases": 4, "families": ["column"], "jobs": 1}
    for _ in range(2):
        assert sweep("stack", rule, results=tmp_path / "s.jsonl", **options).errors
    broken.unlink()
    fresh = sweep("stack", rule, **options)
    for _ in range(2):
        resumed = sweep("stack", rule, results=tmp_path / "s.jsonl", **options)
        assert (resumed.counts, resumed.errors) == (fresh.counts, [])
        assert resumed.counterexamples
