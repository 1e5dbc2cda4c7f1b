"""The stamp library: the built-in patterns, and the player's own."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path

from game.base.errors import GliderError
from game.base.files import make_folder, slug, unused
from game.base.i18n import N_, _
from game.base.paths import home, shipped
from game.formats.document import Document
from game.formats.notes import read_count, read_note, read_pair
from game.formats.placing import STORED, Overrides
from game.formats.reading import SUFFIXES, load
from game.formats.writing import save
from game.life.families.marked import MarkedRule
from game.life.numpy_stepper import evolved
from game.life.pattern import Cell, Pattern
from game.life.rule import LIFE, Rule
from game.life.tables.finding import ignoring_files
from game.life.tables.rule import TableRule
from game.life.world import World

OWN = "own"
CATEGORIES = {
    "ship": N_("Spaceships"),
    "gun": N_("Guns"),
    "eater": N_("Eaters"),
    "still-life": N_("Still lifes"),
    "oscillator": N_("Oscillators"),
    "reflector": N_("Reflectors"),
    "gate": N_("Gates"),
    "methuselah": N_("Methuselahs"),
    "puffer": N_("Puffers, rakes"),
    "growth": N_("Growth"),
    "curiosity": N_("Curiosities"),
    OWN: N_("My stamps"),
}
"""Each category's label, in the palette's order."""

_TRIAL_AREA = 400
_TRIAL_PERIOD = 16
"""A stamp within both of these is tried under other rules. Larger ones all but never work there."""


@dataclass(frozen=True)
class Stamp:
    """A named pattern at 0, 0. Texts are in English; the window translates them."""

    id: str
    name: str
    category: str
    description: str
    discoverer: str
    rule: Rule
    pattern: Pattern
    period: int | None = None
    """After how long it, or the engine of a gun or puffer, is back; None if it never is."""
    move: Cell = (0, 0)
    """How far it travels in a period."""
    claims: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The fields of the file's stamp note."""

    @property
    def periodic(self) -> bool:
        """Whether it comes back exactly, with nothing emitted or left behind."""
        return self.period is not None and "gain" not in self.claims


@cache
def builtin_stamps() -> dict[str, Stamp]:
    """The stamps that come with the game, by id, the most useful first."""
    stamps = [_builtin(path) for path in (shipped("assets") / "stamps").glob("*.rle")]
    return {stamp.id: stamp for stamp in sorted(stamps, key=lambda stamp: int(stamp.claims["rank"]))}


def own_stamps() -> list[Stamp]:
    """The player's stamps, by name. A file that cannot be read is passed over and left alone."""
    stamps = []
    with suppress(OSError):
        for path in _own_folder().iterdir():
            with suppress(OSError):
                if path.suffix.lower() in SUFFIXES and path.is_file():
                    status = path.stat()
                    stamps.append(_own(path, (status.st_mtime_ns, status.st_size)))
    return sorted(filter(None, stamps), key=lambda stamp: (stamp.name.casefold(), stamp.id))


def stamps_for(rule: Rule) -> list[Stamp]:
    """The built-in stamps that work under the rule, then those of the player's that can be drawn in it."""
    own = [
        stamp
        for stamp in (_marked_for(stamp, rule) for stamp in own_stamps())
        if stamp.pattern and stamp.rule.lattice is rule.lattice and stamp.pattern.states.max() < rule.states
    ]
    return [*_working(rule), *own]


def _marked_for(stamp: Stamp, rule: Rule) -> Stamp:
    """The stamp without its marks of History or Super, unless the rule has them all too."""
    if not isinstance(stamp.rule, MarkedRule):
        return stamp
    if isinstance(rule, MarkedRule) and stamp.pattern.states.max() < rule.states:
        return stamp
    cells = rule.lattice.cropped(stamp.rule.living(stamp.pattern))
    return replace(stamp, rule=stamp.rule.base, pattern=cells)


def builtin_stamps_for(rule: Rule) -> list[Stamp]:
    """The first part of `stamps_for`, which is quick however many stamps the player has."""
    return list(_working(rule))


def catalogue(rule: Rule) -> tuple[tuple[str, Pattern], ...]:
    """The English names and the patterns of a rule's built-in stamps, for the lens and the census."""
    return tuple((stamp.name, stamp.pattern) for stamp in _working(rule))


def search(stamps: Iterable[Stamp], query: str) -> list[Stamp]:
    """The stamps that have every word, in English or the current language; matches by name first."""
    words = query.casefold().split()

    def has_all(*texts: str) -> bool:
        text = " ".join([*texts, *map(_, texts)]).casefold()
        return all(word in text for word in words)

    found = [s for s in stamps if has_all(s.id, s.name, s.description, s.discoverer, CATEGORIES[s.category])]
    return sorted(found, key=lambda stamp: not has_all(stamp.id, stamp.name))


def save_stamp(name: str, pattern: Pattern, rule: Rule) -> Stamp:
    """Add to the player's stamps. One of the same name stays: the new one gets a file of its own."""
    if not pattern:
        raise GliderError(_("a stamp needs at least one live cell"))
    path = unused(make_folder(_own_folder()) / f"{slug(name)}.rle")
    document = Document(rule.lattice.cropped(pattern), World(rule), name=" ".join(name.split()))
    save(document, path)
    return _as_own(document, path)


def _own_folder() -> Path:
    return home() / "stamps"


def _builtin(path: Path) -> Stamp:
    with ignoring_files():
        document = load(path)
    description, note = document.comments
    claims = read_note("stamp", note) or {}
    return Stamp(
        path.stem,
        document.name,
        claims["category"],
        description,
        document.author,
        document.world.rule,
        document.pattern,
        read_count(claims["period"]) if "period" in claims else None,
        read_pair(claims.get("move", "0,0")),
        claims,
    )


@lru_cache(maxsize=16384)
def _own(path: Path, _edition: tuple[int, int]) -> Stamp | None:
    """A file's stamp, if it has one; read again only when its time or size changes."""
    try:
        document = load(path, Overrides(keep_marks=True))
        if document.guessed and _is_as_saved_here(document, path):
            document = load(path, STORED)
    except GliderError:
        return None
    return _as_own(document, path) if document.pattern else None


def _is_as_saved_here(document: Document, path: Path) -> bool:
    """Whether a stamp looks as `save_stamp` leaves it, and not like a download."""
    return path.stem.startswith(slug(document.name)) and not (document.author or document.comments)


def _as_own(document: Document, path: Path) -> Stamp:
    rule, description = document.world.rule, next(iter(document.comments), "")
    pattern = rule.lattice.cropped(document.pattern)
    return Stamp(
        f"{OWN}/{path.name}", document.name or path.stem, OWN, description, document.author, rule, pattern
    )


@lru_cache(maxsize=32)
def _working(rule: Rule) -> tuple[Stamp, ...]:
    kin = rule.uncoloured
    stamps = builtin_stamps().values()
    # Life's stamps that happen to work come after the rule's own.
    native = [stamp for stamp in stamps if stamp.rule == kin or _is_twin(stamp, kin)]
    # Where a table leaves state 1 alone, as paint or as a wall, every still life would seem to work.
    is_akin = not isinstance(kin, TableRule) or _works(builtin_stamps()["glider"], rule)
    guests = [stamp for stamp in stamps if is_akin and stamp.rule == LIFE != kin and _works(stamp, rule)]
    return tuple(replace(stamp, rule=rule) for stamp in (*native, *guests))


def _is_twin(stamp: Stamp, rule: Rule) -> bool:
    """Whether a rule from a file has the name of the stamp's built-in one, and runs it alike."""
    if (str(rule), rule.states) != (str(stamp.rule), stamp.rule.states):
        return False
    return evolved(stamp.pattern, rule, _TRIAL_PERIOD) == evolved(stamp.pattern, stamp.rule, _TRIAL_PERIOD)


def _works(stamp: Stamp, rule: Rule) -> bool:
    """Whether a small periodic stamp goes through the same phases under this rule as under its own."""
    if not stamp.periodic or rule.lattice is not stamp.rule.lattice:
        return False
    if (stamp.period or 0) > _TRIAL_PERIOD or stamp.pattern.box.area > _TRIAL_AREA:
        return False
    here = stamp.pattern
    for _generation in range(stamp.period or 0):
        expected, here = evolved(here, stamp.rule), evolved(here, rule)
        if here != expected:
            return False
    return True
