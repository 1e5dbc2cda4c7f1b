"""Building a pack for players: every level checked, and its answers taken out."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from game.base.errors import GliderError, quoted, suggestion
from game.base.files import decode
from game.base.i18n import _
from game.base.jobs import Progress, unwatched
from game.formats.toml.tables import TomlError, problems_of
from game.puzzles.campaign.chapters import Chapter, Entry
from game.puzzles.campaign.field_guide import cards
from game.puzzles.check import check
from game.puzzles.circuit_levels import author_records
from game.puzzles.files.pack import heading_text
from game.puzzles.files.pack_files import PACK_FILE, zipped
from game.puzzles.files.writer import level_text
from game.puzzles.level import Level


class BuiltPack(NamedTuple):
    """A zip's bytes, and what its author should know about it."""

    data: bytes
    warnings: list[GliderError]


def build_pack(pack: Chapter, keep_solutions: bool = False, progress: Progress = unwatched) -> BuiltPack:
    """Raises a `TomlError` with every problem of every level and card."""
    problems = list(pack.card_faults)
    for done, entry in enumerate(pack.every):
        progress(done / len(pack.every))
        problems += _problems(entry, pack)
    if problems:
        raise TomlError(problems)
    names = [entry.name for entry in pack.every]
    files = {PACK_FILE: heading_text(replace(pack.heading, order=tuple(names)))}
    files |= {name: decode(data) for name, data in pack.card_files.items()}
    for entry in pack.every:
        # Written afresh, since the author's comments may well give the answer.
        text = entry.text if keep_solutions else level_text(without_answers(entry.playable(), names))
        files[entry.path.relative_to(pack.root).as_posix()] = text
    warnings = [] if keep_solutions else [each for entry in pack.every for each in _given_away(entry, names)]
    return BuiltPack(
        zipped({name: text.encode("utf-8", "replace") for name, text in files.items()}), warnings
    )


def _problems(entry: Entry, pack: Chapter) -> Iterator[GliderError]:
    level = entry.content
    if isinstance(level, GliderError):
        yield from problems_of(level)
        return
    yield from (GliderError(found.message, entry.path, found.line or 1) for found in check(level).findings)
    known = [*pack.cards, *cards()]
    for key, ids in (("cards", level.cards), ("rewards", level.rewards)):
        for id in (id for id in ids if id not in known and not pack.card_faults):
            message = _("there is no card {name} in the pack or in the field guide").format(name=quoted(id))
            yield GliderError(message + suggestion(id, known), entry.path, level.lines.get((key,)))


def without_answers(level: Level, secret: Collection[str] = ()) -> Level:
    """The level with its par and records in place of its answers.

    The machines of the `secret` levels are answers too. Where one is offered as a part, only its ports stay,
    and the player fills it by winning that level.
    """
    bare = replace(level, solution=(), machines=(), stated_par=level.par)
    if contract := level.contract:
        given = {piece.stamp for piece in contract.fixed}
        blueprints = tuple(
            replace(each, pieces=()) if each.id in secret and each.id not in given else each
            for each in contract.blueprints
        )
        return replace(bare, contract=replace(contract, blueprints=blueprints), records=author_records(level))
    pieces = (*level.start, *level.build, *(goal.piece for goal in level.goals))
    used = {*level.tools.stamps, *(piece.stamp for piece in pieces if piece)}
    return replace(bare, shapes={name: shape for name, shape in level.shapes.items() if name in used})


def _given_away(entry: Entry, names: Collection[str]) -> Iterator[GliderError]:
    contract = entry.playable().contract
    for id in sorted({piece.stamp or "" for piece in contract.fixed} & set(names) if contract else ()):
        message = _("this level starts with the machine of {name} on its board, which shows that answer")
        yield GliderError(message.format(name=quoted(id)), entry.path)
