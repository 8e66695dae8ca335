"""Fill in the manual's tables of keys and options, from the JSON Schema and from `--help`.

    python docs/generate.py

A table stands between a comment such as `<!-- keys StackCase -JengaCase -->` and `<!-- end -->`.
"""

import json
import re
from collections import defaultdict
from pathlib import Path

import typer

from physics_lab.cli import COMMANDS
from physics_lab.scenario.json_schema import json_schema

PAGES = [Path(__file__).with_name(name) for name in ("keys.md", "commands.md")]
REGION = re.compile(r"^(<!-- (keys|commands|options)(.*?) -->\n).*?^(?=<!-- end -->)", re.M | re.S)
OF_THE_FILE = {"kind", "format", "$schema", "cases", "expect", "rules", "simulation"}


def table(header, rows):
    def line(cells):
        cells = (" ".join(cell.split()).removesuffix(".").replace("|", r"\|") for cell in cells)
        return f"| {' | '.join(cells)} |\n"

    return line(header) + "|---" * len(header) + "|\n" + "".join(map(line, rows))


def keys(model, *others):
    """List a model's keys: those that `+Other` has too, and not those that `-Other` has."""
    models = {name: found["properties"] for name, found in json_schema()["$defs"].items()}

    def same(name, other):
        mine, theirs = models[model][name], models[other].get(name)
        return theirs is not None and theirs.get("description") == mine.get("description")

    chosen = {
        name: key
        for name, key in models[model].items()
        if name not in OF_THE_FILE
        and all(same(name, other[1:]) == (other[0] == "+") for other in others)
    }
    expected = model.endswith("Claim")  # What is left out is not checked, so nothing has a default.
    rows = [
        (f"`{name}`" + ("" if expected else default_of(key)), key.get("description", ""))
        for name, key in chosen.items()
    ]
    return table(["Under `expect`" if expected else "Key (default)", "Meaning"], rows)


def default_of(key):
    value = key.get("default")
    if value in (None, "", []):
        return ""
    text = re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):.3g}", json.dumps(value))
    return " (`" + text.strip('"') + "`)"


def parsed():
    app = typer.Typer(add_completion=False)
    for name, command in COMMANDS.items():
        app.command(name)(command)
    return typer.main.get_command(app).commands


def commands():
    def usage(name, command):
        words = [p.metavar + "..." * (p.nargs == -1) for p in command.params if not is_option(p)]
        return f"`{' '.join([name, *words])}`"

    rows = [(usage(name, each), each.help.partition("\n\n")[0]) for name, each in parsed().items()]
    return table(["Command", "Does"], rows)


def is_option(parameter):
    return parameter.opts[0].startswith("-")


def options(*names):
    """List the options that only these commands have or, with no names, the shared ones."""
    takers = defaultdict(dict)
    for name, command in parsed().items():
        for option in filter(is_option, command.params):
            takers[spelling(option), meaning(option)][name] = None
    if names:
        return table(["Option", "Meaning"], [row for row in takers if {*takers[row]} <= {*names}])
    shared = [(*row, ", ".join(found)) for row, found in takers.items() if len(found) > 1]
    return table(["Option", "Meaning", "Commands"], shared)


def spelling(option):
    names = ", ".join(f"`{name}`" for name in option.opts + option.secondary_opts)
    return f"{names[:-1]} {option.metavar}`" if option.metavar else names


def meaning(option):
    text = re.sub(r"\.? +\[default: (.*)\]", r" (\1)", option.help)
    if option.default is None or option.default == "" or isinstance(option.default, bool):
        return text
    default = f"{option.default:g}" if isinstance(option.default, float) else option.default
    return f"{text.removesuffix('.')} ({default})"


def current(page):
    makers = {"keys": keys, "commands": commands, "options": options}
    text = page.read_text(encoding="utf-8")
    return REGION.sub(lambda found: f"{found[1]}\n{makers[found[2]](*found[3].split())}\n", text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(current(page), encoding="utf-8")
