"""LifeViewer's scripts, between [[ and ]]. Most only move the camera; some paste the pattern's cells."""

import re
from collections import deque
from collections.abc import Iterator

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats import runs
from game.formats.parsed import ParsedPattern
from game.life.pattern import Pattern, check_cells

MAX_WORDS = 50_000
"""Of all a text's scripts together. Longer ones are not followed."""

_TRANSFORMS = {
    "IDENTITY": (1, 0, 0, 1),
    "FLIP": (-1, 0, 0, -1),
    "FLIPX": (-1, 0, 0, 1),
    "FLIPY": (1, 0, 0, -1),
    "SWAPXY": (0, 1, 1, 0),
    "SWAPXYFLIP": (0, -1, -1, 0),
    "RCW": (0, -1, 1, 0),
    "RCCW": (0, 1, -1, 0),
}
"""Each is a matrix, by rows, that acts about the pasted RLE's first cell."""
_CHANGES_CELLS = re.compile(r"(?<!\S)(?:PASTE|RANDOMI[SZ]E|KILLGLIDERS)(?!\S)", re.IGNORECASE)
_NO_COMMAND = re.compile(r'"[^"]*"|(?<!\S)(?:#[CD]|COLOU?R\s++PASTE)(?!\S)', re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[0-9]{1,10}")
_CELLS = re.compile(r"(?:[0-9bo$.A-X]|[p-y][A-X])*+!?")
_MORE_CELLS = re.compile(rf"(?=.*[bo$!]){_CELLS.pattern}")


def follow_script(text: str, parsed: ParsedPattern) -> None:
    """Add the cells that are simply pasted in generation 0, and warn of any other change to the cells."""
    commands = " ".join(_scripts(text))
    if not (first := _CHANGES_CELLS.search(commands)):
        return
    words = commands.split(maxsplit=MAX_WORDS)
    # A paste counts from the corner of the pattern's text, which a file with a position has not kept.
    can_paste = len(words) <= MAX_WORDS and (parsed.frame is not None or not parsed.pattern)
    # What has been run, or stored by release 1.0, is past the moment at which the script would paste.
    can_paste &= not (parsed.generation or parsed.overrides.stored)
    skipped = _Script(words, parsed).run() if can_paste else first[0].upper()
    if skipped:
        doubt = _("part of the viewer script is not run, so the cells lack the effect of its {command}")
        parsed.warnings.append(doubt.format(command=skipped))


def _scripts(text: str) -> Iterator[str]:
    end = 0
    while (start := text.find("[[", end)) >= 0 and (end := text.find("]]", start)) >= 0:
        yield _NO_COMMAND.sub(" ", text[start + 2 : end])


class _Script:
    """A script's words, taken from the left."""

    def __init__(self, words: list[str], parsed: ParsedPattern) -> None:
        self._words, self._parsed = deque(words), parsed
        self._named: dict[str, Pattern | None] = {}
        self._cells = 0

    def run(self) -> str:
        """Make the plain pastes. Gives the first command that changes cells in some other way."""
        pasted, skipped, is_now, adds = [], "", True, True
        while self._words:
            match command := self._words.popleft().upper():
                case "RLE" if self._words:
                    name = self._words.popleft()
                    self._named.setdefault(name, self._placed_shape())
                case "PASTET":
                    is_now = self._take() == "0" and not _NUMBER.fullmatch(self._next)
                case "PASTEMODE":
                    adds = self._take().upper() in ("OR", "0111", "7")
                case "PASTE" if (cells := self._placed_shape()) is not None and is_now and adds:
                    pasted.append(cells)
                case _ if _CHANGES_CELLS.fullmatch(command):
                    skipped = skipped or command
        if pasted:
            self._parsed.pattern = Pattern.united([self._parsed.pattern, *pasted])
            # Left as it is, the script would be saved with the cells, and paste them a second time.
            self._parsed.comments = [comment.replace("[[", "[ [") for comment in self._parsed.comments]
        return skipped

    @property
    def _next(self) -> str:
        return self._words[0] if self._words else ""

    def _take(self) -> str:
        return self._words.popleft() if self._words else ""

    def _placed_shape(self) -> Pattern | None:
        """A name or RLE, then perhaps `x y`, then perhaps a transform. None for anything else."""
        shape = self._named[self._take()] if self._next in self._named else self._rle()
        place = [int(self._take()) for _axis in "xy" if _NUMBER.fullmatch(self._next)]
        transform = self._take().upper() if self._next.upper() in _TRANSFORMS else "IDENTITY"
        if shape is None or len(place) == 1 or self._next.upper() in ("XT", "YT"):
            return None
        self._cells += len(shape)
        check_cells(self._cells + len(self._parsed.pattern))
        (x, y), (xx, xy, yx, yy) = place or (0, 0), _TRANSFORMS[transform]
        xs, ys = shape.xs.astype(np.int64), shape.ys.astype(np.int64)
        return Pattern(x + xx * xs + xy * ys, y + yx * xs + yy * ys, shape.states)

    def _rle(self) -> Pattern | None:
        """Long RLE is broken over several lines, and so into several words."""
        parts = [self._take()]
        while not parts[-1].endswith("!") and _MORE_CELLS.fullmatch(self._next):
            parts.append(self._take())
        data = "".join(parts)
        if not (data and _CELLS.fullmatch(data)):
            return None
        try:
            return runs.decode(data.removesuffix("!").encode(), self._parsed.rule)
        except GliderError:
            return None
