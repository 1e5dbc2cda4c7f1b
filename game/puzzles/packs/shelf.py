"""The packs that the player has, and the levels of their own that are in none."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import platformdirs

from game.base.errors import GliderError, quoted
from game.base.files import cause, make_folder, slug, unused, write_file
from game.base.i18n import _, translating
from game.base.paths import home
from game.puzzles.campaign.chapters import (
    Chapter,
    Entry,
    chapter_of,
    is_kept_pack,
    own_levels,
    pack_holding,
    pack_shelves,
)
from game.puzzles.campaign.floors import MOST_BONUS
from game.puzzles.campaign.progress import fingerprint
from game.puzzles.files.pack_files import PackFiles, pack_root, read_pack_files, zipped


def load_pack(path: Path) -> Chapter:
    """The pack in a folder or a zip, or a `GliderError`. A broken level does not stop it."""
    root = pack_root(path)
    return _pack(root, tuple(read_pack_files(root).items()), translating())


@lru_cache(maxsize=64)
def _pack(root: Path, files: tuple[tuple[str, bytes], ...], _translated: bool) -> Chapter:
    """Remembered, so that an unchanged pack is read once. Its errors are in the language of the moment."""
    chapter, names = chapter_of(root, dict(files)), dict[str, Entry]()

    def distinct(entry: Entry) -> Entry:
        first = names.setdefault(entry.name, entry)
        if first is entry:
            return entry
        message = _('{file} is also called {name}; give one of them another "id"')
        fault = GliderError(message.format(file=first.path.name, name=quoted(entry.name)), entry.path)
        return replace(entry, fault=fault)

    main, bonus = tuple(map(distinct, chapter.entries)), tuple(map(distinct, chapter.bonus))
    if len(bonus) > MOST_BONUS * len(main):  # The map has no room for so many.
        main, bonus = main + bonus, ()
    return replace(chapter, entries=main, bonus=bonus, shared=True)


def _shelved() -> list[Chapter | Entry]:
    """Each kept pack, or an entry with its error."""
    found: list[Chapter | Entry] = []
    for shelf in pack_shelves():
        with suppress(OSError):
            for path in sorted(filter(is_kept_pack, shelf.iterdir())):
                try:
                    found.append(load_pack(path))
                except GliderError as error:
                    found.append(Entry(path, fault=error.detached()))
    return found


def kept_packs() -> tuple[Chapter, ...]:
    return tuple(pack for pack in _shelved() if isinstance(pack, Chapter))


def unpacked_levels() -> tuple[Entry, ...]:
    """The player's own levels that are in no pack."""
    return tuple(entry for entry in own_levels() if not pack_holding(entry.path))


def loose_levels() -> tuple[Entry, ...]:
    """What My Levels lists: the levels in no pack, and any pack that cannot be read."""
    return (*unpacked_levels(), *(pack for pack in _shelved() if isinstance(pack, Entry)))


def keep_pack(pack: Chapter) -> Chapter:
    """Copy a pack to the player's folder, in place of an earlier edition, whose progress it then has."""
    kept = kept_packs()
    if same := next((each for each in kept if each.root.resolve() == pack.root.resolve()), None):
        return same
    copies = (each for each in kept if is_our_copy(each))
    earlier = next((each.root for each in copies if _is_edition(pack, each)), None)
    # Progress goes by this name, so a pack that is removed and opened again finds its stars.
    digest = hashlib.sha256(repr((pack.heading.author, sorted(_puzzles(pack)))).encode()).hexdigest()[:6]
    path = earlier or unused(make_folder(pack_shelves()[0]) / f"{slug(pack.title)}-kept-{digest}.zip")
    return rewrite_pack(path, pack.files)


def is_our_copy(pack: Chapter) -> bool:
    """Only what `keep_pack` wrote may be replaced or removed: any other file may be somebody's only one."""
    return pack.root.parent == pack_shelves()[0] and bool(
        re.search(r"-kept-[0-9a-f]{6}(-[0-9]+)?\.zip$", pack.root.name)
    )


def rewrite_pack(path: Path, files: PackFiles) -> Chapter:
    write_file(path, zipped(files))
    return load_pack(path)


def _puzzles(pack: Chapter) -> set[tuple[str, str]]:
    return {(entry.name, fingerprint(entry.level) if entry.level else "") for entry in pack.every}


def _is_edition(new: Chapter, old: Chapter) -> bool:
    """A title alone is not enough: next week's "Homework" must not take the place of this week's."""
    before, signed = _puzzles(old), (new.title, new.heading.author) == (old.title, old.heading.author)
    return signed and 2 * len(before & _puzzles(new)) >= len(before)


def remove_pack(pack: Chapter) -> None:
    """Delete a kept zip. Its progress stays."""
    try:
        pack.root.unlink(missing_ok=True)
    except OSError as error:
        raise GliderError(_("cannot remove it: {cause}").format(cause=cause(error)), pack.root) from error


def sending_folder() -> Path:
    """Where exported packs and hand-ins are offered a place."""
    return home() if os.environ.get("GLIDERWORKS_HOME") else platformdirs.user_documents_path()
