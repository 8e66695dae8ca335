"""Write plain data as the YAML that a person would type."""

import io
import re
import textwrap
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import SingleQuotedScalarString

# Text that the library would leave bare and our reader would misread: its keywords in any letter
# case, and what its parser takes for punctuation inside braces.
_MISREAD = re.compile(r"null|true|false|[-+]?\.(inf|nan)|.*[?:].*", re.IGNORECASE)


def to_yaml(data: dict[str, Any], comment: str = "") -> str:
    """Return YAML text, headed by a comment. Points and blocks take one line each."""
    writer = YAML()
    writer.width = 4096
    writer.indent(mapping=2, sequence=4, offset=2)
    text = io.StringIO()
    for paragraph in comment.splitlines():
        plain = "".join(c if c.isprintable() else " " for c in paragraph)
        text.writelines(f"# {line}\n" for line in textwrap.wrap(plain, 98))
    writer.dump(CommentedMap({key: _styled(value) for key, value in data.items()}), text)
    return text.getvalue()


def _styled(value: Any) -> Any:
    node: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        node = CommentedMap({key: _styled(item) for key, item in value.items()})
    elif isinstance(value, list | tuple):
        node = CommentedSeq(map(_styled, value))
    elif isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    elif isinstance(value, str) and _MISREAD.fullmatch(value):
        return SingleQuotedScalarString(value)
    else:
        return value
    if _fits_a_line(value):
        node.fa.set_flow_style()
    return node


def _fits_a_line(value: Any) -> bool:
    if isinstance(value, dict):
        return all(not isinstance(item, dict) and _fits_a_line(item) for item in value.values())
    if isinstance(value, list | tuple):
        # Rows of a board read best one above the other.
        rows = any(isinstance(item, str) and len(item) > 3 for item in value)
        return not rows and all(not isinstance(item, dict) for item in value)
    return True
