"""Write plain data as the YAML that a person would type."""

import io
import re
import sys
import textwrap
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.representer import RoundTripRepresenter
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, SingleQuotedScalarString

# Text that the library would leave bare, and that our reader or one of YAML 1.1, such as PyYAML,
# would take for something else: a keyword, a number, a date, or punctuation inside braces.
_MISREAD = re.compile(
    r"null|true|false|yes|no|on|off|=|<<|[-+]?\.(inf|nan)|[-+−]?\.?[0-9_][-+.\w]*|.*[?:].*",
    re.IGNORECASE,
)


class _Representer(RoundTripRepresenter):
    def represent_float(self, data: float) -> Any:
        """YAML 1.1 reads 1e-09 as text, and needs 1.0e-09."""
        node = super().represent_float(data)
        node.value = re.sub(r"^(-?\d+)e", r"\1.0e", node.value)
        return node


_Representer.add_representer(float, _Representer.represent_float)


def to_yaml(data: dict[str, Any], comment: str = "") -> str:
    """Return YAML text, headed by a comment. Points and blocks take one line each."""
    writer = YAML()
    writer.Representer = _Representer
    writer.width = sys.maxsize
    writer.indent(mapping=2, sequence=4, offset=2)
    text = io.StringIO()
    for paragraph in comment.splitlines():
        plain = "".join(c if c.isprintable() else " " for c in paragraph)
        text.writelines(f"# {line}\n" for line in textwrap.wrap(plain, 98))
    writer.dump(_mapping(data), text)
    return text.getvalue().replace("\xa0", "\\_")  # Our reader takes a bare one for a space.


def _mapping(data: dict[str, Any]) -> CommentedMap:
    return CommentedMap({_styled(key): _styled(value) for key, value in data.items()})


def _styled(value: Any) -> Any:
    node: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        node = _mapping(value)
    elif isinstance(value, list | tuple):
        node = CommentedSeq(map(_styled, value))
    elif isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    elif isinstance(value, str) and not value.isprintable():
        return DoubleQuotedScalarString(value)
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
