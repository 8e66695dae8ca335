"""The command line: one module a command, each importing what it needs only when it runs."""

import importlib
import io
import os
import signal
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from physics_lab.core.errors import InputError, RuleFailed
from physics_lab.show.text import printable

__all__ = ["main"]

_MODULES = "run serve compare sweep play hint grade levels import_ export mend dataset train schema"
COMMANDS: dict[str, Callable[..., None]] = {
    name.rstrip("_"): importlib.import_module(f"{__name__}.{name}").command
    for name in _MODULES.split()
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from physics_lab.core.versions import versions

        print(", ".join(f"{name} {version}" for name, version in versions().items()))
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show versions and exit.")
    ] = False,
) -> None:
    """Find where a cheap rule parts from physics. Try: physics-lab compare 111/100/111

    Exit status: 0 all passed, 1 a case failed or broke, 2 bad input or usage.
    """


def main() -> None:
    app = typer.Typer(
        callback=_root,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # Rich's help would double the time to start.
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, command in COMMANDS.items():
        app.command(name)(command)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # As tidy an end as Ctrl-C.
    try:
        try:
            app(prog_name="physics-lab")
        finally:
            sys.stdout.flush()
    except InputError as error:
        _refuse(error.messages)
    except RuleFailed as error:
        _refuse([str(error)], status=1)
    except BrokenPipeError:
        _end_by_broken_pipe()
    except SystemExit as end:
        if isinstance(end.__context__, BrokenPipeError):  # Typer and Rich turn it into status 1.
            _end_by_broken_pipe()
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or leaving would try to flush it again.
        _refuse([f"{error.filename or 'output'}: {error.strerror or error}."])


def _end_by_broken_pipe() -> None:
    """End in silence, as Unix tools do when their reader has gone. A shell reports 141."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.raise_signal(signal.SIGPIPE)


def _refuse(messages: list[str], status: int = 2) -> None:
    for message in messages:
        label = "" if message.startswith("  ") else "error: "  # An indented line goes on the last.
        print(label + printable(message), file=sys.stderr)
    sys.exit(status)
