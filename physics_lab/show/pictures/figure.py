"""A result as one picture: what a rule saw, beside what the engine did, and why they differ."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

from physics_lab.core.errors import InputError
from physics_lab.core.judgement import AnyJudgement
from physics_lab.scenario.files import atomic
from physics_lab.show import words
from physics_lab.show.paint.sheet import BAD, GOOD, GROUND, INK, PAPER, QUIET, SCREEN, fitted, font
from physics_lab.show.registry import view_of, wording_of
from physics_lab.show.text import printable
from physics_lab.show.view import Moment

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".gif": "GIF"}

_PANEL, _GAP = 360, 14  # Pixels.
_WIDTH = 2 * _PANEL + 3 * _GAP
_PANELS_TOP, _LINE_HEIGHT, _MOST_LINES = 86, 20, 5

_SHORTEST = 0.04  # Seconds for a frame. A GIF counts in hundredths, and viewers ignore too few.
_MOST_FRAMES = 150
_OPENING, _CLOSING = 1.2, 2.0  # Seconds for which the first and the last frame are held.


def format_of(path: Path) -> str:
    """Return Pillow's name for the format that a file's name asks for."""
    if path.suffix.lower() not in _FORMATS:
        remedy = "End it in .gif for an animation, or in .png, .jpg or .webp for a still."
        raise InputError(f"is not the name of a picture. {remedy}", path)
    return _FORMATS[path.suffix.lower()]


class Figure:
    """Without the result's recording, the engine's side shows only what its answer tells."""

    def __init__(self, judged: AnyJudgement) -> None:
        if (view := view_of(judged.kind.name)) is None:
            raise InputError(f"the kind {judged.kind.name!r} has no picture. Use the report.")
        self._view = view
        self._drawing = self._view.drawing(judged)
        self._moments = _thinned(list(self._view.moments(self._drawing)))
        rule = words.rule_of_interest(judged)
        self._base = _captioned(judged, rule)
        self._base.paste(self._view.paint_rule(self._drawing, rule, _PANEL), (_GAP, _PANELS_TOP))

    def still(self) -> Image.Image:
        return self._painted(self._moments[-1][1])

    def frames(self) -> Iterator[tuple[float, Image.Image]]:
        """Yield each picture of the animation, with the seconds for which to show it."""
        for n, (seconds, moment) in enumerate(self._moments):
            held = _OPENING * (n == 0) + _CLOSING * (n == len(self._moments) - 1)
            yield seconds + held, self._painted(moment)

    def save(self, path: Path) -> None:
        atomic.write(path, self.encoded(format_of(path)))

    def encoded(self, image_format: str) -> bytes:
        file = io.BytesIO()
        if image_format != "GIF":
            self.still().save(file, image_format, quality=92)
            return file.getvalue()
        # With one palette and no dithering, a frame stores only the pixels that changed.
        palette = self._palette()
        durations, images = [], []
        for seconds, image in self.frames():
            durations.append(10 * round(100 * seconds))
            images.append(image.quantize(palette=palette, dither=Image.Dither.NONE))
        images[0].save(
            file, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0
        )
        return file.getvalue()

    def _painted(self, moment: object) -> Image.Image:
        image = self._base.copy()
        panel = self._view.paint_moment(self._drawing, moment, _PANEL)
        image.paste(panel, (_PANEL + 2 * _GAP, _PANELS_TOP))
        return image

    def _palette(self) -> Image.Image:
        last = len(self._moments) - 1
        samples = Image.new("RGB", (_WIDTH, 4 * self._base.height))
        for n in range(4):
            samples.paste(
                self._painted(self._moments[n * last // 3][1]), (0, n * self._base.height)
            )
        found = samples.quantize(120, Image.Quantize.FASTOCTREE).getpalette() or []
        # Averaging would tint the pale backgrounds, so they are put in as they are.
        colours = [ImageColor.getrgb(colour) for colour in (PAPER, SCREEN, GROUND)]
        darker = [found[n : n + 3] for n in range(0, len(found), 3) if min(found[n : n + 3]) < 215]
        palette = Image.new("P", (1, 1))
        palette.putpalette([part for colour in (*colours, *darker) for part in colour])
        return palette


def _thinned(moments: list[Moment]) -> list[Moment]:
    """Merge moments that are too short or too many. The first and the last are kept."""
    shortest = max(_SHORTEST, sum(seconds for seconds, _ in moments) / _MOST_FRAMES)
    kept: list[Moment] = []
    for seconds, moment in moments[:-1]:
        if kept and kept[-1][0] < shortest:
            kept[-1] = (kept[-1][0] + seconds, kept[-1][1])
        else:
            kept.append((seconds, moment))
    return [(max(seconds, _SHORTEST), moment) for seconds, moment in [*kept, moments[-1]]]


def _captioned(judged: AnyJudgement, rule: str) -> Image.Image:
    """Return the picture's words, with room for its two panels."""
    wording, answer = wording_of(judged.kind.name), judged.answers.get(rule)
    wrong = rule in judged.wrong_rules
    judge = "The rule " * (judged.engine is None) + words.truth_title(judged)
    why = words.reason(judged, rule) if wrong else words.summary(judged)
    told = printable(judged.message) if judged.status == "error" else why
    lines = _wrapped(told.split(), _WIDTH - 2 * _GAP, 14)
    below = _PANELS_TOP + _PANEL + 10
    image = Image.new("RGB", (_WIDTH, below + _LINE_HEIGHT * len(lines) + 8), PAPER)
    draw = ImageDraw.Draw(image)
    title = fitted(printable(judged.name), _WIDTH - 2 * _GAP, 19, True)
    draw.text((_GAP, 11), title, INK, font(19, True))
    if answer is not None:
        headings = (
            (
                ": ".join(filter(None, [f"The rule {printable(rule)}", wording.evidence(answer)])),
                printable(wording.verdict(answer)),
                BAD if wrong else GOOD,
            ),
            (judge, wording.verdict(judged.truth), GOOD),
        )
        widest = max(font(16, True).getlength(verdict) for _, verdict, _ in headings)
        size = min(max(int(16 * _PANEL / widest) - 1, 11), 18)
        for n, (who, verdict, colour) in enumerate(headings):
            x, y = _GAP + n * (_PANEL + _GAP), _PANELS_TOP - 9
            draw.text((x, y - 21), fitted(who, _PANEL, 13), QUIET, font(13), "ls")
            draw.text((x, y), fitted(verdict, _PANEL, size, True), colour, font(size, True), "ls")
    for n, line in enumerate(lines):
        draw.text((_GAP, below + n * _LINE_HEIGHT), line, INK, font(14))
    return image


def _wrapped(text: Iterable[str], width: float, size: int) -> list[str]:
    lines: list[str] = []
    for word in text:
        fits = lines and font(size).getlength(f"{lines[-1]} {word}") <= width
        if fits or len(lines) == _MOST_LINES:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [fitted(line, width, size) for line in lines]
