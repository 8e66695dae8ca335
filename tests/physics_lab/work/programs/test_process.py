import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from physics_lab.work.programs.process import NoReply, Process

# Does what a request's "do" says, and then replies with its own process id.
PUPPET = """
import json, os, subprocess, sys, time
for line in sys.stdin:
    reply = {"pid": os.getpid(), "length": len(line)}
    exec(json.loads(line).get("do", ""))
    print(json.dumps(reply), flush=True)
"""
COMMAND = [sys.executable, "-S", "-c", PUPPET]
SPAWN = "reply['child'] = subprocess.Popen(['sleep', '60']).pid"


def ended(pid):
    for _ in range(500):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.02)
    return False


@pytest.fixture
def puppet(tmp_path):
    return Process(COMMAND, str(tmp_path))


def test_one_process_answers_every_request_however_long(puppet):
    first = puppet.ask({}, 30)
    long = puppet.ask({"pad": "x" * 10**6}, 30)
    assert long == {"pid": first["pid"], "length": 10**6 + len('{"pad":""}\n')}
    puppet.stop()
    assert ended(first["pid"])


@pytest.mark.parametrize(
    "do",
    [
        "sys.stderr.write('log line\\n' * 10**5)",
        "print('\\r\\n', flush=True)",
        "sys.stdout.buffer.write(b'\\xef\\xbb\\xbf')",
        "sys.stderr.close(); os.close(2)",
    ],
)
def test_logging_blank_lines_and_a_byte_order_mark_do_no_harm(puppet, do):
    assert puppet.ask({"do": do}, 30)["pid"] == puppet.ask({}, 30)["pid"]
    puppet.stop()


@pytest.mark.parametrize(
    ("do", "message"),
    [
        ("1 / 0", "crashed: its process died with exit code 1.*ZeroDivisionError"),
        ("os.kill(os.getpid(), 9)", "killed by signal 9"),
        ("sys.exit()", "ended without a reply"),
        ("print('{}', end=''); sys.exit()", "no newline"),
        ("time.sleep(60)", "timed out"),
        ("os.close(1); time.sleep(60)", "timed out"),
        ("while True: sys.stdout.write('x' * 10**5)", "flooded its stdout"),
        ("while True: sys.stdout.write('\\n' * 10**5)", "flooded its stdout"),
        ("while True: sys.stderr.write('x' * 10**5)", "flooded its stderr"),
        ("print('Loading…')", "'Loading…', which is not a reply"),
        ("reply = [0, 4]", r"'\[0, 4\]', which is not a reply"),
        ("os.write(1, b'\\xff\\n')", "not a reply"),
        ("os.write(1, b'{}\\n{}\\n')", "after its reply"),
    ],
)
def test_a_failure_is_named_with_the_end_of_stderr_and_ends_every_process(puppet, do, message):
    started = puppet.ask({"do": f"{SPAWN}; print('last words', file=sys.stderr)"}, 30)
    with pytest.raises(NoReply, match=message) as failure:
        puppet.ask({"do": do}, 0.3 if message == "timed out" else 30)
    assert "last words" in str(failure.value) or "stderr" in message
    assert len(str(failure.value)) < 2000
    assert ended(started["pid"])
    assert ended(started["child"])


def test_a_late_second_line_is_not_taken_for_the_next_reply(puppet, tmp_path):
    late = "print('{}', flush=True)\nwhile not os.path.exists('go'): time.sleep(0.01)\n"
    puppet.ask({"do": late + "print('{\"late\": 1}', flush=True); os.remove('go')"}, 30)
    (tmp_path / "go").touch()
    while (tmp_path / "go").exists():
        time.sleep(0.01)
    with pytest.raises(NoReply, match="after its last reply"):
        puppet.ask({}, 30)


def test_a_program_that_reads_nothing_cannot_block_the_request(tmp_path):
    with pytest.raises(NoReply, match=r"timed out.*flush"):
        Process(["sleep", "60"], str(tmp_path)).ask({"pad": "x" * 10**6}, 0.2)


def test_a_file_that_is_no_program_cannot_be_started(write, tmp_path):
    with pytest.raises(NoReply, match="could not be started: Permission denied"):
        Process([str(write("rule.js", "1"))], str(tmp_path))


def test_nothing_outlives_an_owner_that_is_killed_outright(tmp_path):
    script = f"""
from physics_lab.work.programs.process import Process
process = Process({COMMAND!r}, ".")
reply = process.ask({{"do": {SPAWN!r}}}, 30)
print(reply["pid"], reply["child"], flush=True)
process.ask({{"do": "time.sleep(60)"}}, 60)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as owner:
        pids = [int(word) for word in owner.stdout.readline().split()]
        os.kill(owner.pid, signal.SIGKILL)
    assert len(pids) == 2
    assert all(map(ended, pids))
