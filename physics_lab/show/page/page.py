"""Put the page's files and its data together as one document."""

import html
import os
import posixpath
import re
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from string import Template
from urllib.parse import quote

from physics_lab.core.answer import Json
from physics_lab.scenario.files import atomic
from physics_lab.show.page.packing import as_script

_FILES = resources.files("physics_lab.show.page")
_MAIN = "assets/main.js"
_RELATIVE_IMPORT = re.compile(r'(?<= from ")(\.[^"]+)(?=";$)', re.MULTILINE)
_KEPT_IN_URL = " !$&'()*+,/:;=?@[]^`{|}"  # Escaping only the rest is smaller than base64.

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


def document(data: Json) -> str:
    """Return the page, with the modules that its data names and all that they import."""
    scripts = (each["script"] for each in (*data["kinds"].values(), data["front"]) if each)
    return Template(_read("assets/page.html")).substitute(
        title=html.escape(data["title"]),
        style=_read("assets/page.css"),
        data=as_script(data),
        modules=as_script({"imports": _import_map([_MAIN, *filter(None, scripts)])}),
        main=_MAIN,
    )


def _import_map(names: list[str]) -> dict[str, str]:
    """Map each module's path in this folder to a data: URL of its text."""
    urls: dict[str, str] = {}
    for name in names:
        if name not in urls:
            text, imported = _module(name)
            urls[name] = f"data:text/javascript,{quote(text, _KEPT_IN_URL)}"
            names += imported
    return urls


def _module(name: str) -> tuple[str, list[str]]:
    """Return a module's text, after the licence in its folder if there is one, and its imports.

    A path cannot be relative to a data: URL, so imports get their names in the import map.
    """
    folder = posixpath.dirname(name)
    parts = _RELATIVE_IMPORT.split(_read(name))
    parts[1::2] = [posixpath.normpath(f"{folder}/{path}") for path in parts[1::2]]
    licence = _FILES.joinpath(folder, "LICENSE")
    notice = f"/*\n{licence.read_text('utf-8')}*/\n" if licence.is_file() else ""
    return f"{notice}{''.join(parts)}//# sourceURL={name}", parts[1::2]


def _read(name: str) -> str:
    return _FILES.joinpath(name).read_text("utf-8")
