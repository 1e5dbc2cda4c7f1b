"""A player's answers leaving the game, and other people's finding their levels in it."""

from collections.abc import Sequence
from pathlib import Path

from game.base.errors import GliderError, quoted
from game.base.files import slug
from game.base.i18n import _
from game.formats.toml.editing import Values
from game.puzzles.attempt import Pieces
from game.puzzles.campaign.chapters import Chapter, Entry, chapters, level_name, pack_holding
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.files.hand_in import (
    HandedAnswer,
    HandIn,
    answer_values,
    hand_in_text,
    is_hand_in,
    parse_hand_in,
)
from game.puzzles.level import Level
from game.puzzles.packs.arranging import own_chapter
from game.puzzles.packs.shelf import kept_packs


def best_answers(pack: Chapter, progress: PlayerProgress) -> list[Values]:
    """The player's cheapest win in each level that they have won, for a hand-in."""
    levels = ((entry, entry.level) for entry in pack.every if entry.level)
    records = ((entry.name, level, progress.record(level, entry.path)) for entry, level in levels)
    return [
        answer_values(name, level, record.best) for name, level, record in records if record.cost is not None
    ]


def solution_text(level: Level, path: Path | None, pieces: Pieces) -> str:
    """One solution as a hand-in of a few lines."""
    root = path and pack_holding(path)
    title = next((pack.title for pack in kept_packs() if pack.root == root), "") if root else ""
    return hand_in_text([answer_values(_name(level, path), level, pieces)], pack=title)


def pasted_solution(text: str, level: Level, path: Path | None) -> Pieces:
    """The answer to this level in a text, if it is legal; else a `GliderError`."""
    if not is_hand_in(text):
        raise GliderError(_("The clipboard does not hold a solution."))
    answers = parse_hand_in(text).answers
    own = [answer for answer in answers if answer.level == _name(level, path)]
    # A level without an id goes by its file's name, which may differ on another machine.
    if not own and (level.id or len(answers) != 1):
        names = ", ".join(quoted(answer.level) for answer in answers[:3])
        raise GliderError(_("That solution is for another level: {names}.").format(names=names))
    return legal_pieces((own or answers)[0], level)


def legal_pieces(answer: HandedAnswer, level: Level) -> Pieces:
    pieces = answer.pieces(level)
    if refusal := level.refusal(pieces):
        raise GliderError(_("That solution cannot be placed. {why}").format(why=refusal.reason))
    return pieces


def _name(level: Level, path: Path | None) -> str:
    return level_name(level.id or (path.stem if path else slug(level.title)))


def levels_answered(hand_in: HandIn) -> Sequence[Entry | None]:
    """The level of each answer: in the pack that the hand-in names, else where most of them are."""
    wanted = {answer.level for answer in hand_in.answers}
    places = [(pack, pack.by_name) for pack in (*kept_packs(), own_chapter(), *chapters())]
    places.sort(key=lambda place: -len(wanted & place[1].keys()))
    named = [levels for pack, levels in places if pack.title == hand_in.pack and wanted & levels.keys()]
    ranked = named if hand_in.pack else [levels for _pack, levels in places]
    if not any(wanted & levels.keys() for levels in ranked):
        if hand_in.pack and hand_in.answers:
            message = _("These answers are for the pack {title}. Open that pack first.")
            raise GliderError(message.format(title=quoted(hand_in.pack)))
        raise GliderError(_("This hand-in answers no level that you have. Open its pack first."))
    return [
        next((levels[answer.level] for levels in ranked if answer.level in levels), None)
        for answer in hand_in.answers
    ]
