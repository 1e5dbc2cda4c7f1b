"""Judging hand-ins afresh, and writing the marks for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from game.base.errors import GliderError, quoted, suggestion
from game.base.i18n import _
from game.puzzles.campaign.chapters import Chapter, Entry
from game.puzzles.files.hand_in import HandedAnswer, HandIn
from game.puzzles.judging.judge import judge

COLUMNS = ("file", "player", "level", "won", "cost", "par")

# A spreadsheet set up for Russian or German starts a new cell at a semicolon too.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-+=@])")


class AnswerResult(NamedTuple):
    """What an answer cost if it won, and otherwise why it did not."""

    cost: int | None
    why: str = ""


class MarkRow(NamedTuple):
    """How one hand-in did in one level."""

    file: str
    player: str
    level: str
    won: bool | None
    """None if the hand-in cannot be read."""
    cost: int | None
    par: int | None
    why: str


def outcome_of(answer: HandedAnswer, entry: Entry) -> AnswerResult:
    try:
        level = entry.playable()
        verdict = judge(level, answer.pieces(level))
    except GliderError as error:
        return AnswerResult(None, error.brief)
    return AnswerResult(verdict.cost) if verdict.won else AnswerResult(None, verdict.explanation)


def marks(pack: Chapter, hand_in: HandIn, file: str) -> Iterator[MarkRow]:
    """A row for every level, answered or not. Of several answers to one, the cheapest win counts."""
    for name, entry in pack.by_name.items():
        outcomes = [outcome_of(answer, entry) for answer in hand_in.answers if answer.level == name]
        cost, why = min(
            outcomes,
            key=lambda each: (each.cost is None, each.cost),
            default=AnswerResult(None, _("No answer.")),
        )
        yield MarkRow(file, hand_in.player, name, cost is not None, cost, _par(entry), why)


def unmarked(pack: Chapter, path: Path) -> Iterator[MarkRow]:
    """The rows of a hand-in that cannot be read, so that its player is neither missed nor failed."""
    for name, entry in pack.by_name.items():
        yield MarkRow(str(path), path.stem, name, None, None, _par(entry), "The file cannot be read.")


def _par(entry: Entry) -> int | None:
    return entry.level.par if entry.level else None


def strays(pack: Chapter, hand_in: HandIn) -> Iterator[GliderError]:
    """A warning for each answer to a level that the pack lacks."""
    for answer in hand_in.answers:
        if answer.level not in pack.by_name:
            message = _("the pack has no level {name}").format(name=quoted(answer.level))
            table = answer.table
            yield GliderError(
                message + suggestion(answer.level, pack.by_name), table.source.file, table.line("level")
            )


def marks_csv(rows: Iterable[MarkRow]) -> bytes:
    """UTF-8 with the byte order mark by which Excel knows it."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for row in rows:
        words = (_FORMULA.sub(r"\1'", word) for word in (row.file, row.player, row.level))
        writer.writerow((*words, "" if row.won is None else str(row.won).lower(), row.cost, row.par))
    return text.getvalue().encode("utf-8-sig", "replace")
