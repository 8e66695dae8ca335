"""`compare --gui`, on a virtual display."""

import json
import os
import pty
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these tests are of X11")


@pytest.fixture
def server():
    if shutil.which("Xvfb") is None:
        pytest.skip("there is no Xvfb on the PATH")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([*command, "-noreset"], **options) as process:
        process.display = f":{process.stdout.readline().strip()}"
        yield process
        process.terminate()


def start(target, display, stdin):
    command = [sys.executable, "-m", "physics_lab", "compare", target, "--gui", "--json"]
    pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=os.environ | {"DISPLAY": display}, text=True, **pipes)


def shows_something_red(process, display):
    """Watch the screen, for as long as the command runs, for a patch of red or orange."""
    for _ in range(600):
        red, green, blue = np.array(ImageGrab.grab(xdisplay=display), int).transpose(2, 0, 1)
        if ((red > green + 50) & (red > blue + 70)).sum() > 2000:
            return True
        if process.poll() is not None:
            break
        time.sleep(0.2)
    return False


@pytest.mark.slow
def test_pybullet_shows_the_tower_until_its_window_is_closed(server):
    keyboard, terminal = pty.openpty()
    with start("111/100/111", server.display, terminal) as process:
        shown = shows_something_red(process, server.display)
        server.terminate()  # To PyBullet, the same as a click on the window's cross.
        output, errors = process.communicate(timeout=120)
    os.close(keyboard)
    os.close(terminal)
    assert shown, errors
    assert (process.returncode, errors) == (0, "Close the window to end.\n")
    assert json.loads(output)["cases"][0]["simulation"]["stands"] is False


@pytest.mark.slow
def test_a_script_sees_a_cascade_once_and_goes_on(server, write):
    pytest.importorskip("tkinter", reason="this Python has no tkinter")
    path = write("a.yaml", "{kind: match3, board: ['000'], refill: '010'}")
    with start(path, server.display, subprocess.DEVNULL) as process:
        shown = shows_something_red(process, server.display)
        _, errors = process.communicate(timeout=120)
    assert shown, errors
    assert (process.returncode, errors) == (0, "")


@pytest.mark.parametrize(
    ("display", "flags", "cause"),
    [
        ("", [], "DISPLAY is not set"),
        ("nonsense", [], "needs a display"),
        ("", ["--no-sim"], "skips"),
    ],
)
def test_what_cannot_be_shown_is_refused_before_the_work(lab, display, flags, cause):
    done = lab("compare", "3", "--gui", *flags, env=os.environ | {"DISPLAY": display}, status=2)
    assert cause in done.stderr
    assert done.stdout == ""
