"""The levels on offer: the campaign's chapters, packs, and the player's own folder."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from game.base.errors import GliderError, UsageError, quoted, suggestion
from game.base.files import decode, make_folder, slug, unused, write_file
from game.base.i18n import _
from game.base.paths import home, shipped
from game.formats.placing import Overrides
from game.formats.toml.tables import read_source
from game.puzzles.campaign.field_guide import Card, parse_card
from game.puzzles.faults import require_playable
from game.puzzles.files.hand_in import is_hand_in
from game.puzzles.files.pack import MAX_LEVELS, PackHeading, parse_heading
from game.puzzles.files.pack_files import PACK_FILE, PackFiles, read_pack_files
from game.puzzles.files.reader import parse_level
from game.puzzles.level import Level

_ANY_TOML = "*.[tT][oO][mM][lL]"
_ID_LINE = re.compile(r"""(?m)^id *= *["']([^"'\n]{1,200})""")
_BONUS, _CARDS = "bonus/", "cards/"


@dataclass(frozen=True)
class Entry:
    """A level file, read when it is first needed."""

    path: Path
    """In a zip, the zip's path and then the file's."""
    id: str = ""
    """The level's, where that is known without reading it."""
    data: bytes | None = field(default=None, compare=False, repr=False)
    """The file's content, if it came with its pack."""
    fault: GliderError | None = field(default=None, compare=False)
    """What is wrong with it, whatever it holds."""

    @property
    def text(self) -> str:
        return read_source(self.path) if self.data is None else decode(self.data)

    @cached_property
    def content(self) -> Level | GliderError:
        try:
            return self.fault or parse_level(self.text, self.path)
        except GliderError as error:
            return error.detached()

    @property
    def level(self) -> Level | None:
        return self.content if isinstance(self.content, Level) else None

    def playable(self) -> Level:
        """The level, or its error raised."""
        if isinstance(self.content, GliderError):
            raise self.content.detached()
        return self.content

    @property
    def name(self) -> str:
        """What a pack calls it: its `id`, else its file's stem."""
        return self.id or level_name((self.level.id if self.level else self._written_id()) or self.path.stem)

    def _written_id(self) -> str:
        """A broken level's, so that it keeps its place in the order."""
        found = _ID_LINE.search((self.data or b"").decode("utf-8", "replace"))
        return found[1] if found else ""

    @cached_property
    def key(self) -> str:
        """What its progress is kept under, in the campaign or in a kept pack."""
        return self.id or pack_scope(self.path) + self.name


@dataclass(frozen=True, eq=False)
class Chapter:
    """A pack's levels in order, under its heading."""

    root: Path
    """Its folder or zip."""
    heading: PackHeading
    entries: tuple[Entry, ...]
    bonus: tuple[Entry, ...] = ()
    """Levels that stars open, and that the chapter is complete without."""
    files: PackFiles = field(default_factory=dict, repr=False)
    shared: bool = False
    """Whether it is somebody's pack, and no part of the campaign."""

    @property
    def title(self) -> str:
        return self.heading.title or self.root.name

    @property
    def blurb(self) -> str:
        return self.heading.blurb

    @property
    def every(self) -> tuple[Entry, ...]:
        return self.entries + self.bonus

    @cached_property
    def by_name(self) -> Mapping[str, Entry]:
        found: dict[str, Entry] = {}
        for entry in self.every:
            found.setdefault(entry.name, entry)
        return found

    @property
    def card_files(self) -> PackFiles:
        return {name: data for name, data in self.files.items() if name.lower().startswith(_CARDS)}

    @cached_property
    def _read_cards(self) -> list[Card | GliderError]:
        found: list[Card | GliderError] = []
        for name, data in self.card_files.items():
            try:
                found.append(parse_card(decode(data), self.root / name))
            except GliderError as error:
                found.append(error.detached())
        return found

    @property
    def cards(self) -> dict[str, Card]:
        """Those that it brings, by id."""
        return {card.id: card for card in self._read_cards if isinstance(card, Card)}

    @property
    def card_faults(self) -> list[GliderError]:
        return [fault for fault in self._read_cards if isinstance(fault, GliderError)]


def level_name(text: str) -> str:
    """One spelling of a name, whichever system typed its accents."""
    return unicodedata.normalize("NFC", text)


def load_chapter(root: Path) -> Chapter:
    return chapter_of(root, read_pack_files(root))


def chapter_of(root: Path, files: PackFiles) -> Chapter:
    """The pack that these files make, or a `GliderError`. A broken level does not stop it."""
    heading = parse_heading(decode(files[PACK_FILE]), root / PACK_FILE)
    levels = {
        name: Entry(root / name, data=data) for name, data in files.items() if is_level_file(name, data)
    }
    if not levels:
        raise GliderError(_("there are no level files (*.toml) in this pack"), root)
    if len(levels) > MAX_LEVELS:
        raise GliderError(_("the pack has more levels than the limit of {n}").format(n=MAX_LEVELS), root)
    _check_order(heading.order, list(levels.values()), root / PACK_FILE)
    bonus = [entry for name, entry in levels.items() if name.lower().startswith(_BONUS)]
    main = (entry for entry in levels.values() if entry not in bonus)
    return Chapter(root, heading, in_order(main, heading.order), in_order(bonus, heading.order), files)


def is_level_file(name: str, data: bytes) -> bool:
    """Whether one of a pack's files is meant as a level. A teacher may keep hand-ins beside them."""
    other = name.lower().startswith(_CARDS) or name.lower().split("/")[-1] == PACK_FILE
    return not other and not is_hand_in(data.decode("utf-8", "replace"))


def _spellings(entry: Entry) -> tuple[str, ...]:
    """How an order may name a level."""
    return entry.name, entry.path.stem, entry.path.name


def _check_order(order: Sequence[str], entries: Sequence[Entry], file: Path) -> None:
    # The id of a broken level may not be legible, so any name may be that one's.
    if not order or not all(entry.level for entry in entries):
        return
    known = [name for entry in entries for name in _spellings(entry)]
    if unknown := next((name for name in order if level_name(name) not in known), None):
        message = _("the order names {name}, but no level has that id or file name")
        raise GliderError(message.format(name=quoted(unknown)) + suggestion(unknown, known), file)


def in_order(entries: Iterable[Entry], order: Sequence[str]) -> tuple[Entry, ...]:
    """Those that the order names come first. The others follow by file name, with 2 before 10."""
    places = {level_name(name): n for n, name in reversed(list(enumerate(order)))}

    def place(entry: Entry) -> tuple[int, str]:
        named = (places[name] for name in (_spellings(entry) if places else ()) if name in places)
        return next(named, len(order)), re.sub("[0-9]+", lambda n: n[0].zfill(20), str(entry.path).casefold())

    return tuple(sorted(entries, key=place))


@cache
def chapters() -> tuple[Chapter, ...]:
    """The campaign, in the order in which its chapters open."""
    packs = (load_chapter(file.parent) for file in sorted(shipped("levels").glob(f"*/{PACK_FILE}")))
    found = (replace(pack, entries=_named(pack.entries), bonus=_named(pack.bonus)) for pack in packs)
    return tuple(sorted(found, key=lambda chapter: chapter.heading.opens_at))


def _named(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """The campaign's files are named `NN-ID.toml`, so that the map opens without reading them all."""
    return tuple(replace(entry, id=entry.path.stem.partition("-")[2]) for entry in entries)


def impersonates(level: Level) -> bool:
    """Whether a level bears the id of one in the campaign, but is not that level."""
    original = _campaign_levels().get(level.id)
    return original is not None and original.level is not level and original.level != level


@cache
def _campaign_levels() -> dict[str, Entry]:
    return {entry.id: entry for chapter in chapters() for entry in chapter.every}


def is_toml(text: str) -> bool:
    """Whether a text is meant as a level or a demo rather than a pattern, even if it is broken."""
    return bool(re.search(r"(?m)^[ \t]*(format[ \t]*=|generations[ \t]*=|\[\[[a-z]+\]\])", text[:100_000]))


def script_text(path: Path) -> str | None:
    """The text of a level or a demo; None for anything else, which may be a pattern."""
    with suppress(GliderError):
        text = read_source(path)
        if is_toml(text) or path.suffix.lower() == ".toml":
            return text
    return None


def overridden(level: Level, overrides: Overrides) -> Level:
    """The level in the world that the command line's flags choose."""
    world = overrides.world(level.world)
    if world == level.world:
        return level
    if world.rule.states > 2 or not world.finite:
        raise UsageError(_("A level has a finite size and a two-state rule."))
    level = replace(level, world=world)  # Nothing is cut: a piece over the wall is an error.
    require_playable(level)
    return level


def own_folder() -> Path:
    return home() / "levels"


def own_levels() -> tuple[Entry, ...]:
    with suppress(OSError):
        paths = sorted(own_folder().rglob(_ANY_TOML))
        return tuple(Entry(path) for path in paths if path.is_file() and path.name.lower() != PACK_FILE)
    return ()


def pack_shelves() -> tuple[Path, Path]:
    """The folders whose packs are on the map. An opened pack is copied to the first."""
    return home() / "packs", own_folder()


def is_kept_pack(path: Path) -> bool:
    """Whether something that lies on a shelf is a pack."""
    packed = path.suffix.lower() == ".zip" or os.path.isfile(path / PACK_FILE)  # noqa: PTH113 (never raises)
    return packed and not path.name.startswith(".")


def pack_holding(path: Path) -> Path | None:
    """The kept pack that a level's file is in."""
    path = path.absolute()
    for shelf in pack_shelves():
        if shelf.absolute() in path.parent.parents:
            root = shelf / path.relative_to(shelf.absolute()).parts[0]
            return root if is_kept_pack(root) else None
    return None


def pack_scope(path: Path | None) -> str:
    """What goes before the name of a level in a kept pack, so that its progress is that pack's alone."""
    root = path and pack_holding(path)
    return f"pack:{root.name}/" if root else ""


def adopt(text: str, name: str) -> Path:
    """Keep a level among the player's own, unless the very same text is there already."""
    for entry in own_levels():
        with suppress(GliderError):
            if read_source(entry.path) == text:
                return entry.path
    path = unused(make_folder(own_folder()) / f"{slug(name)}.toml")
    write_file(path, text)
    return path
