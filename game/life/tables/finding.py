"""Finding a rule by its name: in a file near the pattern, in a folder of rules, or built in.

A name is only ever compared with those that a place lists, so it cannot lead out of the place.
"""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from game.base.errors import GliderError, quoted
from game.base.files import decode, make_folder, read_bytes, unused, write_file
from game.base.i18n import _
from game.base.paths import home
from game.life.rule import Rule
from game.life.rule_names import is_classic, misspelt_name
from game.life.tables.built_in import BUILT_IN, built_in
from game.life.tables.files.reader import no_transitions, parse_rule_file, rule_file_text, with_looks
from game.life.tables.files.sections import MAX_BYTES, sections_of
from game.life.tables.rule import TableRule

SUFFIX = ".rule"
NAME = re.compile(r"\w[\w+.()-]{0,119}")


class RuleFile(NamedTuple):
    """A rule file that has not been read yet."""

    name: str
    read: Callable[[], str]
    path: Path | None = None
    """For messages. None for a rule that is written in the pattern's own text."""
    is_players: bool = False


Place = Callable[[], Iterable[RuleFile]]


class _Places(NamedTuple):
    beside: tuple[Place, ...] = ()
    carried: tuple[RuleFile, ...] = ()
    ignored: bool = False


_places: ContextVar[_Places] = ContextVar("places", default=_Places())  # noqa: B039 (it cannot change)
_given: list[Path] = []


def rules_folder() -> Path:
    return home() / "rules"


def use_folders(folders: Iterable[Path]) -> None:
    """Look in these too from now on, in every thread."""
    _given[:] = folders


@contextmanager
def _looking(places: _Places) -> Iterator[None]:
    token = _places.set(places)
    try:
        yield
    finally:
        _places.reset(token)


def looking_in(*places: Place) -> AbstractContextManager[None]:
    """Within the block, these places come before all others."""
    return _looking(_places.get()._replace(beside=(*places, *_places.get().beside)))


def looking_beside(*paths: Path) -> AbstractContextManager[None]:
    folders = dict.fromkeys(path.parent for path in paths)
    return looking_in(*(partial(_files_in, folder) for folder in folders))


def knowing(rule: Rule | None) -> AbstractContextManager[None]:
    """Within the block, a board's rule is known by its name, wherever its file was."""
    if not (isinstance(rule, TableRule) and rule.source):
        return carrying([])
    return carrying([RuleFile(str(rule), partial(rule_file_text, rule), None, rule.is_players)])


def carrying(files: Iterable[RuleFile]) -> AbstractContextManager[None]:
    """Within the block, these rules are known: those that a pattern or a demo has in its own text."""
    return _looking(_places.get()._replace(carried=(*files, *_places.get().carried)))


def ignoring_files() -> AbstractContextManager[None]:
    """For the game's own patterns, which no file of the player's may change or break."""
    return _looking(_Places(ignored=True))


def parse(text: str) -> Rule | None:
    """The rule of this name, or an error that says where to put its file. None if this is no name."""
    if not NAME.fullmatch(text):
        return built_in(text)
    dressings: list[RuleFile] = []
    for file in _files_called(text):
        if rule := _read(file):
            # Golly keeps the colours of Worm-1 and Worm-2 in Worm-shared.
            family = "" if rule.palette else text.rpartition("-")[0]
            return _dressed(rule, [*dressings, *(_files_called(f"{family}-shared") if family else ())])
        dressings.append(file)
    if known := built_in(text):
        return _dressed(known, dressings)
    if dressings:
        raise no_transitions().located(dressings[0].path)
    raise _missing(text)


def namesake(name: str) -> Rule | None:
    """The rule of a file that is called as a well-known rule is."""
    files = (file for file in _files_called(name) if not (file.is_players and is_classic(name)))
    file = None if name.lower() == "life" else next(files, None)
    return _read(file) if file else None


def rule_in(file: RuleFile) -> TableRule:
    """The rule in this very file."""
    if not NAME.fullmatch(file.name):
        message = _("{name} cannot name a rule; use letters, digits and hyphens, with no spaces")
        raise GliderError(message.format(name=quoted(file.name)), file.path, 1)
    if rule := _read(file):
        return rule
    raise no_transitions().located(file.path)


def _read(file: RuleFile) -> TableRule | None:
    with _blaming(file):
        rule = parse_rule_file(file.name, file.read())
    return rule and replace(rule, is_players=file.is_players)


def _dressed(rule: TableRule, files: list[RuleFile]) -> TableRule:
    """With the colours of the first of these files."""
    for file in files[:1]:
        with _blaming(file):
            return with_looks(rule, sections_of(file.read()))
    return rule


@contextmanager
def _blaming(file: RuleFile) -> Iterator[None]:
    try:
        yield
    except GliderError as error:
        error.located(file.path, 1)
        raise


def _files_called(name: str) -> Iterator[RuleFile]:
    """The best first. A carried copy of the player's rule gives way to the original, which may be newer."""
    beside, carried, ignored = _places.get()
    places: list[Place] = [
        *beside,
        *(partial(_files_in, folder) for folder in _given),
        lambda: [file for file in carried if not file.is_players],
        lambda: _files_in(rules_folder()),
        lambda: [file for file in carried if file.is_players],
    ]
    for place in [] if ignored else places:
        alike = [file for file in place() if _key(file.name) == _key(name)]
        yield from sorted(alike, key=lambda file: file.name != name)


def _key(name: str) -> str:
    """The same on every system, whatever its files do about capitals and accents."""
    return unicodedata.normalize("NFC", name).casefold()


def _files_in(folder: Path) -> list[RuleFile]:
    with suppress(OSError, ValueError):
        return [
            rule_file_at(path) for path in sorted(folder.iterdir()) if is_rule_file(path) and path.is_file()
        ]
    return []


def is_rule_file(path: PurePath) -> bool:
    """By its name. Notepad adds `.txt` to it."""
    return path.name.lower().endswith((SUFFIX, f"{SUFFIX}.txt"))


def rule_name(path: PurePath) -> str:
    return path.name[: path.name.lower().rindex(SUFFIX)]


def rule_file_at(path: Path) -> RuleFile:
    def read() -> str:
        return decode(read_bytes(path, MAX_BYTES))

    return RuleFile(rule_name(path), read, path, path.parent == rules_folder())


def keep_rule(path: Path) -> Path | None:
    """Copy a rule file among the player's. Gives the new name of another that was in its way."""
    data, kept = read_bytes(path, MAX_BYTES), make_folder(rules_folder()) / (rule_name(path) + SUFFIX)
    aside = None
    if os.path.isfile(kept) and (earlier := read_bytes(kept, MAX_BYTES)) != data:  # noqa: PTH113 (never raises)
        write_file(aside := unused(kept), earlier)
    write_file(kept, data)
    return aside


def rule_names() -> list[str]:
    """The rules in the folders that are always searched."""
    names = {file.name for folder in (*_given, rules_folder()) for file in _files_in(folder)}
    return sorted((name for name in names if NAME.fullmatch(name) and not name.endswith("-shared")), key=_key)


def _missing(name: str) -> GliderError:
    message = _(
        "the rule {rule} is not supported without its file; put {file} beside the pattern or in {folder}"
    )
    near = get_close_matches(name, [*BUILT_IN, *rule_names()], n=1, cutoff=0.88)
    meant = misspelt_name(name) or next(iter(near), None)
    hint = _('; did you mean "{word}"?').format(word=meant) if meant else ""
    return GliderError(message.format(rule=quoted(name), file=name + SUFFIX, folder=rules_folder()) + hint)
