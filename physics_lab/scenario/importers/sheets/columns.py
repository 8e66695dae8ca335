"""Which column of a spreadsheet gives what."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field

from physics_lab.core.errors import InputError, unknown
from physics_lab.scenario.importers.sheets.table import heading

AXES = ("x", "y", "z")
SIZE = ("length", "width", "height")
FAR = ("x2", "y2", "z2")  # The opposite corner, in place of the size.
COM = ("com_offset_x", "com_offset_y", "com_offset_z")
LENGTHS = (*AXES, *SIZE, *FAR, *COM)
MASSES = ("mass", "max_load")
NUMBERS = (*LENGTHS, *MASSES, "yaw", "yaw_radians", "friction", "rotation_code")
FLAGS = ("fixed", "turned")
FIELDS = (*NUMBERS, *FLAGS, "name", "rigid_group", "stack_keys")

# The keys of the headings that people use. Of two in one file, the earlier here is taken.
_PLACES = "{} pos{} {}pos position{} {}position coord{} {}coord {}coordinate loc{} location{} p{}"
_CENTRES = "centre{} center{} {}centre {}center c{} {}c"
_CORNERS = "min{} {}min corner{} {}corner start{} {}start from{} {}from {}0"
_OPPOSITE = "max{} {}max end{} {}end to{} {}to {}2 {}1"
_EXTENTS = "size{} {}size l{} d{} dim{} {}dim extent{} len{} length{} {}length s{} dimension{}"

_WORDS = {
    "length": "length l len länge laenge longueur",
    "width": "width breadth b w wid breite largeur",
    "height": "height h ht hgt höhe hoehe hauteur",
    "depth": "depth d tiefe profondeur",
}
_USUAL = {
    "mass": "mass weight grossweight weightgross grossmass grosswt gw boxweight itemweight"
    " unitweight wt kg gewicht bruttogewicht masse poids netweight",
    "max_load": "maxload maximumload loadlimit maxtopload maxweightabove maximumweightabove",
    "yaw": "yaw",
    "friction": "friction frictioncoefficient coefficientoffriction cof mu μ",
    "name": "name boxname itemname label item article sku boxid itemid id description",
    "fixed": "fixed",
} | {name: name.replace("_", "") for name in (*COM, "rigid_group", "stack_keys")}


def _along(axis: str, *forms: str) -> list[str]:
    return " ".join(forms).replace("{}", axis).split()


def _worded(side: str) -> list[str]:
    return [owner + word for owner in ("", "box", "item") for word in _WORDS[side].split()]


@dataclass(frozen=True)
class Choice:
    """What the user has said of the columns, by the keys of their headings."""

    named: Mapping[str, str] = field(default_factory=dict)  # By field.
    ignored: Set[str] = frozenset()

    @classmethod
    def parse(cls, options: Iterable[str]) -> "Choice":
        """Read the values of --columns, such as "length=LX,height=depth"."""
        named: dict[str, str] = {}
        ignored = set()
        for pair in (pair for option in options for pair in option.split(",") if pair.strip()):
            typed, _, title = pair.partition("=")
            if not (key := heading(title).key):
                remedy = "Write FIELD=HEADING, as in length=LX,height=depth."
                raise InputError(f"--columns: {pair.strip()!r} names no heading. {remedy}")
            name = typed.strip().lower().replace(" ", "_").replace("weight", "mass")
            if name == "ignore":
                ignored.add(key)
            elif name not in FIELDS:
                raise InputError(f"--columns: {unknown('field', typed, (*FIELDS, 'ignore'))}")
            elif named.setdefault(name, key) != key:
                raise InputError(f"--columns: {name} is given two headings. Keep one.")
        if named.keys() & SIZE and named.keys() & FAR:
            raise InputError("--columns: give the size or the opposite corner, and not both.")
        return cls(named, ignored)

    def words(self) -> set[str]:
        """Return the commonest keys, by which a header can be told from a title."""
        sides = (word for side in _WORDS for word in _worded(side))
        return {*self.named.values(), *AXES, *sides, *" ".join(_USUAL.values()).split()}

    def columns(self, keys: Set[str], up: str) -> dict[str, str]:
        """Return the key of each field's column, where there is one."""
        taken = {name: key for name, key in self.named.items() if key in keys}
        free = {*keys} - self.ignored - {*self.named.values()}

        def take(usual: Mapping[str, Iterable[str]]) -> dict[str, str]:
            found: dict[str, str] = {}
            for name in (name for name in usual if name not in self.named):
                left = (key for key in usual[name] if key in free and key not in found.values())
                if key := next(left, None):
                    found[name] = key
            return found

        taken |= take({name: usual.split() for name, usual in _USUAL.items()})
        taken |= take({axis: _along(axis, _PLACES, _CENTRES, _CORNERS, "{}1") for axis in AXES})
        free -= {*taken.values()}
        said = self.named.keys() & {*SIZE, *FAR}
        ways = (way for way in _ways_to_size(up, free, self.named) if said <= way.keys())
        fullest = max(map(take, ways), key=len)
        taken |= fullest
        return {name: taken[name] for name in FIELDS if name in taken}

    def lacking(self, keys: Set[str], up: str) -> list[str]:
        taken = self.columns(keys, up)
        needed = [*AXES, *(FAR if taken.keys() & FAR else SIZE), *self.named]
        return [name for name in dict.fromkeys(needed) if name not in taken]


def axes_of(up: str) -> list[str]:
    """Return the file's axes along which the length, the width and the height lie."""
    return [*(axis for axis in AXES if axis != up), up]


def origin_named(keys: Set[str]) -> str | None:
    """Return what the headings of x, y and z say that they are, if they do."""
    for origin, forms in (("corner", _CORNERS), ("centre", _CENTRES)):
        if any(keys & {*_along(axis, forms)} for axis in AXES):
            return origin
    return None


def side_named(key: str) -> str | None:
    """Return the side of a box that a heading names in words, or "depth", which may be any."""
    return next((side for side in _WORDS if key in _worded(side)), None)


def axis_sized(key: str) -> str | None:
    """Return the axis along which a heading says that it is a size."""
    return next((axis for axis in AXES if key in _along(axis, _EXTENTS, "{}'")), None)


def names_a_place(key: str) -> bool:
    return any(key in _along(axis, _PLACES, _CENTRES, _CORNERS, _OPPOSITE) for axis in AXES)


def _ways_to_size(
    up: str, free: Set[str], named: Mapping[str, str]
) -> Iterator[dict[str, list[str]]]:
    """Yield sets of columns that give a box's size. Those of the box as it lies come first."""
    sides = dict(zip(SIZE, axes_of(up), strict=True))
    yield {side: [f"{axis}'"] for side, axis in sides.items()}
    yield {f"{axis}2": _along(axis, _OPPOSITE) for axis in AXES}
    length, width, height, depth = map(_worded, _WORDS)
    if "length" not in named and free.isdisjoint(length):  # Width, height and depth.
        yield {"length": width, "width": depth, "height": height}
    words = {"length": length + depth, "width": width + depth, "height": height + depth}
    yield {side: words[side] + _along(axis, _EXTENTS) for side, axis in sides.items()}
