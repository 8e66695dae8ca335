"""Read the entries of a JSON object one at a time, from a file of any size."""

from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ijson

from physics_lab.core.errors import InputError
from physics_lab.scenario.files.text import reading

# Characters of one entry, which is held in memory. The largest order takes a third of this.
_ENTRY = 16 * 2**20


def entries(path: Path, encoding: str | None) -> Iterator[tuple[str, Any]]:
    """The file is UTF-8 unless `encoding` says otherwise, since it is never seen whole."""
    since_last = 0

    def read(size: int) -> bytes:
        nonlocal since_last
        if (since_last := since_last + size) > _ENTRY:
            cause = f"has no entry that ends within the limit of {_ENTRY >> 20} MB."
            raise InputError(f"{cause} Check that the orders are its outermost keys.", path)
        return text.read(size).encode()

    with reading(path, encoding or "UTF-8"), path.open(encoding=encoding or "utf-8-sig") as text:
        try:
            for entry in ijson.kvitems(SimpleNamespace(read=read), "", use_float=True):
                since_last = 0
                yield entry
        except ijson.JSONError as error:
            cause = str(error).strip().partition("\n")[0][:100]
            remedy = "Check that the file is whole, and its commas, quotes and brackets."
            raise InputError(f"not valid JSON: {cause.rstrip('.')}. {remedy}", path) from None
