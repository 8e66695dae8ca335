"""Run a benchmark with `python -m benchmarks NAME [OPTIONS]`. Without a name, list them."""

import ast
import runpy
import sys
from pathlib import Path

FOLDER = Path(__file__).parent
SHARED = {"common", "defaults", "judging", "match3_bugs", "match3_games"}  # They measure nothing.


def benchmarks():
    """Return what each measures, by its name. None is imported, since some need other programs."""
    files = {path.stem: path for path in FOLDER.glob("[a-z]*.py") if path.stem not in SHARED}
    files |= {path.parent.name: path for path in FOLDER.glob("*/__main__.py")}
    return {name: _summary(files[name]) for name in sorted(files)}


def _summary(path):
    trees = (ast.parse(each.read_bytes()) for each in (path, path.with_name("__init__.py")))
    return next(filter(None, map(ast.get_docstring, trees))).splitlines()[0]


def main():
    known, name = benchmarks(), "".join(sys.argv[1:2]).replace("-", "_")
    if name in known:
        del sys.argv[1]
        runpy.run_module(f"benchmarks.{name}", run_name="__main__", alter_sys=True)
        return
    print(__doc__, *(f"  {each:18} {summary}" for each, summary in known.items()), sep="\n")
    if name not in ("", "_h", "__help"):
        sys.exit(f"There is no benchmark {sys.argv[1]!r}.")


if __name__ == "__main__":
    main()
