"""`physics-lab serve`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, get_app_dir

from physics_lab.cli import options
from physics_lab.core import limits

PORT = 8765  # Always the same, since a browser keeps the work by port.


def command(
    paths: Annotated[
        list[Path] | None, Argument(metavar="PATH", help="Scenario files, folders or spreadsheets.")
    ] = None,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="The port, or 0 for any free one.")
    ] = PORT,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    rules: options.Rules = None,
    engines: options.Engines = None,
    timeout: options.Timeout = limits.LAB_SECONDS,
    rule_timeout: options.RuleTimeout = limits.RULE_SECONDS,
) -> None:
    """Open the live lab, to build stacks and play in a browser."""
    import asyncio
    import contextlib
    import threading
    import webbrowser

    from physics_lab.kinds import BUILT_IN_KINDS
    from physics_lab.serve import access, files, server
    from physics_lab.serve.crew import Crew
    from physics_lab.show.registry import wording_of
    from physics_lab.work.judge import Judge

    def ready(address: str) -> None:
        print(f"The lab is at {address}")
        print("Press Ctrl-C to end it.", flush=True)
        if not no_browser:  # A browser that runs in the terminal would not return.
            doorway = cleanup.enter_context(access.doorway(address))
            threading.Thread(target=webbrowser.open, args=[doorway], daemon=True).start()

    menu = files.menu(paths or [])
    sockets = server.listen(port)
    with (
        contextlib.suppress(KeyboardInterrupt),
        contextlib.ExitStack() as cleanup,
        Judge(
            wording_of,
            BUILT_IN_KINDS,
            rules=rules or (),
            engines=engines or (),
            jobs=1,
            timeout=timeout,
            rule_timeout=rule_timeout,
            fork=False,
        ) as judge,
        contextlib.closing(Crew(judge.checker, timeout)) as crew,
    ):
        asyncio.run(server.serve(crew, menu, sockets, Path(get_app_dir("physics-lab")), ready))
