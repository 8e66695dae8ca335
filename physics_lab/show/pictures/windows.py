"""Open a judged case in a window, from a process of its own, which an engine may end."""

import ctypes
import os
import sys
from functools import partial

from physics_lab.core.errors import InputError
from physics_lab.core.judgement import AnyJudgement
from physics_lab.show.pictures.player import play
from physics_lab.show.registry import view_of
from physics_lab.show.words import truth_title
from physics_lab.work.workers import Broken, Workers, mark_activity

_REMEDY = "Use --html FILE or --image FILE, which need none."
_OPEN = "the open window"
_A_WEEK = 7 * 24 * 3600.0  # Seconds. A worker must have some time limit.


def require_display() -> None:
    """Refuse before the work starts if no window can be opened."""
    if sys.platform in ("darwin", "win32"):
        return
    name = os.environ.get("DISPLAY")
    if not name:
        raise InputError(f"--gui needs a display, and DISPLAY is not set. {_REMEDY}")
    try:
        x11 = ctypes.CDLL("libX11.so.6")
    except OSError:
        raise InputError(f"--gui needs a display, and libX11 is missing. {_REMEDY}") from None
    x11.XOpenDisplay.restype = ctypes.c_void_p
    if not (display := x11.XOpenDisplay(None)):
        raise InputError(f"--gui needs a display, and {name!r} cannot be opened. {_REMEDY}")
    x11.XCloseDisplay(ctypes.c_void_p(display))


def show(judged: AnyJudgement, once: bool) -> None:
    """Play a recorded result until its window is closed, or only `once`."""
    with Workers(1, timeout=_A_WEEK) as workers:
        outcome = workers.call(partial(_open, once=once), judged)
    # Closing PyBullet's window cuts its line to the X server, and Xlib then ends the process.
    if isinstance(outcome, Broken) and not outcome.cause.startswith(_OPEN):
        cause = outcome.cause.removeprefix("RuntimeError: ")
        raise InputError(f"--gui cannot show a window: {cause} Use --html FILE or --image FILE.")


def _open(judged: AnyJudgement, once: bool) -> None:
    view = view_of(judged.kind.name)
    mark_activity(f"{truth_title(judged)}'s window")
    with open(os.devnull, "w") as nowhere:  # PyBullet prints a page about its threads.
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
    opened = partial(mark_activity, _OPEN)
    if view is None or not view.open_window(view.drawing(judged), once, opened):
        play(judged, once, opened)
