"""The levels on offer: the campaign's chapters, and the player's own folder."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from game.base.errors import GliderError, UsageError
from game.base.files import make_folder, slug, unused, write_file
from game.base.i18n import _
from game.base.paths import home, shipped
from game.formats.placing import Overrides
from game.puzzles.faults import faults
from game.puzzles.level import Level
from game.puzzles.progress import Progress
from game.puzzles.reader import load_level
from game.puzzles.source import read_source

OPEN_AT_ONCE = 3
"""So many unsolved levels of each chapter can be played, so that nobody is stuck on one."""


@dataclass(frozen=True)
class Entry:
    """A level file, read when it is first needed."""

    path: Path

    @cached_property
    def content(self) -> Level | GliderError:
        try:
            return load_level(self.path)
        except GliderError as error:
            return error

    @property
    def level(self) -> Level | None:
        return self.content if isinstance(self.content, Level) else None

    def stars(self, progress: Progress) -> tuple[bool, bool, bool]:
        return progress.record(self.level, self.path).stars if self.level else (False, False, False)


@dataclass(frozen=True)
class Chapter:
    title: str
    blurb: str
    entries: tuple[Entry, ...]

    def unlocked(self, progress: Progress) -> list[Entry]:
        unsolved = [entry for entry in self.entries if not entry.stars(progress)[0]]
        return [entry for entry in self.entries if entry not in unsolved[OPEN_AT_ONCE:]]


@cache
def chapters() -> tuple[Chapter, ...]:
    found = []
    for heading in sorted(shipped("levels").glob("*/chapter.txt")):
        title, blurb = heading.read_text(encoding="utf-8").splitlines()[:2]
        found.append(Chapter(title, blurb, tuple(map(Entry, sorted(heading.parent.glob("*.toml"))))))
    return tuple(found)


def next_unsolved(entries: Sequence[Entry], after: Entry, progress: Progress) -> Entry | None:
    """The first playable level still to be won, looking onward from one and then from the start."""
    index = entries.index(after)
    onward = (*entries[index + 1 :], *entries[:index])
    return next((entry for entry in onward if entry.level and not entry.stars(progress)[0]), None)


def is_toml(text: str) -> bool:
    """Whether a text is meant as a level or a demo rather than a pattern, even if it is broken."""
    return bool(re.search(r"(?m)^[ \t]*(format[ \t]*=|generations[ \t]*=|\[\[[a-z]+\]\])", text[:100_000]))


def overridden(level: Level, overrides: Overrides) -> Level:
    """The level in the world that the command line's flags choose."""
    world = overrides.world(level.world)
    if world == level.world:
        return level
    if world.rule.states > 2 or not world.finite:
        raise UsageError(_("A level has a finite size and a two-state rule."))
    level = replace(level, world=world)  # Nothing is cut: a piece over the wall is an error.
    if unplayable := faults(level):
        raise GliderError(unplayable[0].message, line=unplayable[0].line)
    return level


def own_folder() -> Path:
    return home() / "levels"


def own_levels() -> tuple[Entry, ...]:
    with suppress(OSError):
        return tuple(
            Entry(path) for path in sorted(own_folder().rglob("*.[tT][oO][mM][lL]")) if path.is_file()
        )
    return ()


def adopt(text: str, name: str) -> Path:
    """Keep a level among the player's own, unless the very same text is there already."""
    for entry in own_levels():
        with suppress(GliderError):
            if read_source(entry.path) == text:
                return entry.path
    path = unused(make_folder(own_folder()) / f"{slug(name)}.toml")
    write_file(path, text)
    return path
