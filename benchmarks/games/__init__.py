"""The two games of examples/javascript, and twelve copies of them with one slip each."""

import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[2] / "examples" / "javascript"


@dataclass(frozen=True)
class Game:
    """A game, in which `wrong` may take the place of `right`."""

    name: str
    kind: str
    slip: str = ""
    right: str = ""
    wrong: str = ""

    @property
    def like(self) -> Path:
        return SOURCES / f"{self.name}.yaml"

    def rule(self, folder: Path) -> str:
        """Write the game and its adapter into a folder, and return the value of --rule."""
        source = (SOURCES / f"{self.name}.js").read_text()
        if self.slip:
            assert source.count(self.right) == 1, self.right
            source = source.replace(self.right, self.wrong)
        (folder / f"{self.name}.js").write_text(source)
        adapter = shutil.copy(SOURCES / f"{self.name}-rule.js", folder)
        return f"exec:node {shlex.quote(str(adapter))}"


SHOOTER, JEWELS = Game("shooter", "bubble"), Game("jewels", "match3")

_SHOOTER_SLIPS = {
    "Odd rows take the neighbours of even rows": (
        "row % 2 ? ODD_STEPS : EVEN_STEPS",
        "EVEN_STEPS",
    ),
    "The last column is not tested for a hit": (
        "column < COLUMNS; column++",
        "column < COLUMNS - 1; column++",
    ),
    "The snap forgets that odd rows are shifted": ("(ball.x - shift(row)) / SIZE", "ball.x / SIZE"),
    "Three are too few to pop": ("cluster.length < 3", "cluster.length <= 3"),
    "The second row holds bubbles up, as the first does": ("slot.row === 0", "slot.row <= 1"),
    "The right wall leaves out the shifted rows": (
        "right = WIDTH - SIZE / 2",
        "right = WIDTH - SIZE",
    ),
}

_JEWELS_SLIPS = {
    "The last row is not searched": ("y < HEIGHT; y++) found", "y < HEIGHT - 1; y++) found"),
    "A run wraps round the edge": (
        "for (let y = 0; y < HEIGHT; y++) found.push(...this.chainsAlong(WIDTH, (x) => ({ x, y })));",  # noqa: E501
        "found.push(...this.chainsAlong(64, (i) => ({ x: i % WIDTH, y: Math.floor(i / WIDTH) })));",
    ),
    "Only three of a longer run clear": ("{ x, y } of chain)", "{ x, y } of chain.slice(0, 3))"),
    "The top row never falls": ("while (above > 0 &&", "while (above > 1 &&"),
    "The cascade stops after two waves": ("chains.length > 0;", "chains.length > 0 && combo < 3;"),
    "A swap that makes no chain stays": ("=== 0) this.exchange(a, b);", "=== 0) return;"),
}

SLIPS = [
    Game(game.name, game.kind, slip, *change)
    for game, slips in ((SHOOTER, _SHOOTER_SLIPS), (JEWELS, _JEWELS_SLIPS))
    for slip, change in slips.items()
]
