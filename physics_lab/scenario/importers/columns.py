"""Which column of a spreadsheet gives what."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field

from physics_lab.core.errors import InputError, unknown
from physics_lab.scenario.importers.table import Heading, heading

AXES = ("x", "y", "z")
SIZE = ("length", "width", "height")
LENGTHS = (*AXES, *SIZE)
MASSES = ("mass", "max_load")
NUMBERS = (*LENGTHS, *MASSES, "yaw", "friction")
FIELDS = (*NUMBERS, "name", "fixed")

_PLACES = "{} pos{} {}pos position{} {}position coord{} {}coord {}coordinate loc{} location{} p{}"
_CENTRES = "centre{} center{} {}centre {}center c{} {}c"
_CORNERS = "min{} {}min corner{} {}corner start{} {}start {}0"
_EXTENTS = "size{} {}size l{} d{} dim{} {}dim extent{} len{} length{} {}length"

# The keys of the headings that people use. Of two in one file, the earlier here is taken.
_USUAL = {
    "length": "length l len boxlength itemlength länge laenge longueur",
    "width": "width breadth b w boxwidth itemwidth breite largeur",
    "height": "height h boxheight itemheight höhe hoehe hauteur",
    "mass": "mass weight grossweight weightgross grossmass grosswt gw boxweight itemweight"
    " unitweight wt kg gewicht bruttogewicht masse poids netweight",
    "max_load": "maxload maximumload loadlimit maxtopload maxweightabove maximumweightabove",
    "yaw": "yaw",
    "friction": "friction frictioncoefficient coefficientoffriction cof mu μ",
    "name": "name boxname itemname label item article sku boxid itemid id description",
    "fixed": "fixed",
}


def _along(axis: str, *forms: str) -> list[str]:
    return " ".join(forms).replace("{}", axis).split()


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
        return cls(named, ignored)

    def words(self) -> set[str]:
        """Return every key that could be taken."""
        return {*self.named.values()}.union(*_candidates("z").values())

    def columns(self, keys: Set[str], up: str) -> dict[str, str]:
        """Return the key of each field's column, where there is one."""
        free = keys - self.ignored - {*self.named.values()}
        taken = {}
        for name, usual in _candidates(up).items():
            found = {self.named[name]} & keys if name in self.named else free & {*usual}
            if found:
                taken[name] = self.named.get(name) or next(key for key in usual if key in found)
        return taken

    def lacking(self, keys: Set[str], up: str) -> list[str]:
        taken = self.columns(keys, up)
        return [name for name in dict.fromkeys([*LENGTHS, *self.named]) if name not in taken]


def axes_of(up: str) -> list[str]:
    """Return the file's axes along which the length, the width and the height lie."""
    return [*(axis for axis in AXES if axis != up), up]


def origin_named(headings: Iterable[Heading]) -> str | None:
    """Return what the headings of x, y and z say that they are, if they do."""
    keys = {each.key for each in headings}
    for origin, forms in (("corner", _CORNERS), ("centre", _CENTRES)):
        if any(keys & {*_along(axis, forms)} for axis in AXES):
            return origin
    return None


def _candidates(up: str) -> dict[str, list[str]]:
    usual = {axis: _along(axis, _PLACES, _CENTRES, _CORNERS) for axis in AXES}
    usual |= {name: keys.split() for name, keys in _USUAL.items()}
    for name, axis in zip(SIZE, axes_of(up), strict=True):
        usual[name] += _along(axis, _EXTENTS)
    return usual
