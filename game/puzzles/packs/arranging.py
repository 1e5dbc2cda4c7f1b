"""Choosing and ordering the levels of a pack, and naming it."""

from contextlib import suppress
from dataclasses import replace

from game.base.errors import GliderError, quoted
from game.base.files import decode, make_folder
from game.base.i18n import _
from game.formats.toml.tables import read_source, write_source
from game.puzzles.campaign.chapters import Chapter, Entry, in_order, own_folder
from game.puzzles.files.pack import PackHeading, heading_text, parse_heading
from game.puzzles.files.pack_files import PACK_FILE
from game.puzzles.packs.shelf import is_our_copy, rewrite_pack, unpacked_levels


def own_chapter() -> Chapter:
    """My Levels as a pack. A `pack.toml` among them remembers how they were last arranged."""
    file, heading, files = own_folder() / PACK_FILE, PackHeading(_("My Levels")), {}
    with suppress(GliderError):
        text = read_source(file)
        heading, files = parse_heading(text, file), {PACK_FILE: text.encode()}
    return Chapter(own_folder(), heading, in_order(unpacked_levels(), heading.order), files=files)


class Arrangement:
    """A pack's heading and levels as the author is changing them."""

    def __init__(self, pack: Chapter) -> None:
        self._pack = pack
        self.title, self.author, self.blurb = pack.title, pack.heading.author, pack.blurb
        self.entries = list(pack.every)
        # Of My Levels, only some belong in a pack: those that its order names.
        last_time = () if pack.shared else pack.heading.order
        self.left_out = {entry for entry in self.entries if last_time and entry.name not in last_time}
        self._saved = self._heading()

    @property
    def chosen(self) -> list[Entry]:
        return [entry for entry in self.entries if entry not in self.left_out]

    def toggle(self, n: int) -> None:
        self.left_out ^= {self.entries[n]}

    def move(self, n: int, by: int) -> int:
        """Gives the level's new place."""
        place = max(0, min(len(self.entries) - 1, n + by))
        self.entries.insert(place, self.entries.pop(n))
        return place

    def reread(self, entry: Entry) -> None:
        """Take in a level's file again, after it has been in the editor."""
        self.entries[self.entries.index(entry)] = Entry(entry.path)

    def _heading(self) -> PackHeading:
        order = self.entries if self._pack.shared else self.chosen
        return replace(
            self._pack.heading,
            title=self.title.strip() or self._pack.title,
            author=self.author.strip(),
            blurb=self.blurb.strip(),
            order=tuple(entry.name for entry in order),
        )

    def save(self) -> None:
        """Keep the heading and the order. No level's file is touched, and no zip but our own."""
        pack, heading = self._pack, self._heading()
        if heading == self._saved:
            return
        text = heading_text(heading, decode(pack.files.get(PACK_FILE, b"")))
        if is_our_copy(pack):
            rewrite_pack(pack.root, {**pack.files, PACK_FILE: text.encode("utf-8", "replace")})
        elif not pack.root.is_file():
            write_source(make_folder(pack.root) / PACK_FILE, text)
        self._saved = heading

    def pack(self) -> Chapter:
        """The chosen levels as a pack to build, or a `GliderError`."""
        chosen, names = self.chosen, [entry.name for entry in self.chosen]
        if not chosen:
            raise GliderError(_("Tick at least one level."))
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise GliderError(_("Two of these levels are called {name}.").format(name=quoted(twice)))
        bonus = tuple(entry for entry in chosen if entry in self._pack.bonus)
        main = tuple(entry for entry in chosen if entry not in bonus)
        return replace(self._pack, heading=self._heading(), entries=main, bonus=bonus)
