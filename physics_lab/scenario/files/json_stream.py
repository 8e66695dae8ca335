"""Read the entries of a JSON object one at a time, from a file of any size."""

from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ijson

from physics_lab.core.errors import InputError
from physics_lab.scenario.files.text import reading


def entries(path: Path, encoding: str | None) -> Iterator[tuple[str, Any]]:
    """The file is UTF-8 unless `encoding` says otherwise, since it is never seen whole."""
    name = encoding or "utf-8-sig"
    with reading(path, name), path.open(encoding=name) as text:
        source = SimpleNamespace(read=lambda size: text.read(size).encode())
        try:
            yield from ijson.kvitems(source, "", use_float=True)
        except ijson.JSONError as error:
            cause = str(error).strip().partition("\n")[0][:100]
            remedy = "Check that the file is whole, and its commas, quotes and brackets."
            raise InputError(f"not valid JSON: {cause.rstrip('.')}. {remedy}", path) from None
