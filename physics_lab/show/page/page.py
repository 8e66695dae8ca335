"""Put the page's files and its data together as one document."""

import html
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from string import Template

from physics_lab.scenario.files import atomic
from physics_lab.show.page.packing import as_script
from physics_lab.show.view import view_of

# They share one scope, in this order, with the views' own between these and main.js.
_SCRIPTS = ("dom", "data", "canvas", "player", "plot", "list", "overview", "case")

_FRAME_HEIGHT = 860  # Pixels, in a notebook: enough for a replay with its controls.


@dataclass(frozen=True)
class Report:
    """A page that needs no other file and no network. In a notebook it shows itself."""

    html: str = field(repr=False)
    interrupted: bool = False  # Whether Ctrl-C cut the recording of replays short.

    def save(self, path: str | os.PathLike[str]) -> None:
        atomic.write(Path(path), self.html)

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="physics-lab report" sandbox="allow-scripts" width="100%" '
            f'height="{_FRAME_HEIGHT}" style="border: 0" srcdoc="{html.escape(self.html)}">'
            "</iframe>"
        )


def document(title: str, kinds: Iterable[str], data: object) -> str:
    views = dict.fromkeys(asset for kind in kinds for asset in view_of(kind).assets)
    scripts = [*(f"assets/{name}.js" for name in _SCRIPTS), *views, "assets/main.js"]
    return Template(_read("assets/page.html")).substitute(
        title=html.escape(title),
        style=_read("assets/page.css"),
        data=as_script(data),
        script="\n".join(map(_script, scripts)),
    )


def _script(name: str) -> str:
    """Return a script's text, after the licence in its folder if there is one."""
    licence = resources.files("physics_lab.show.page").joinpath(name.rpartition("/")[0], "LICENSE")
    notice = f"/*\n{licence.read_text('utf-8')}*/\n" if licence.is_file() else ""
    return notice + _read(name)


def _read(name: str) -> str:
    return resources.files("physics_lab.show.page").joinpath(name).read_text("utf-8")
