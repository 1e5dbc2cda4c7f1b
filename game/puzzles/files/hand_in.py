"""Hand-ins: a player's answers, as a file or as short text. Nothing in one is taken on trust."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats import rle
from game.formats.document import Document
from game.formats.toml.editing import Values, written
from game.formats.toml.tables import File, TomlFile, TomlTable, read_source
from game.life.lattice import SQUARE
from game.play.piece_text import PIECE_KEYS, piece_values, read_piece
from game.play.pieces import Piece
from game.puzzles.attempt import Pieces
from game.puzzles.faults import oversteps_with
from game.puzzles.files.pack import MAX_LEVELS, MAX_TEXT
from game.puzzles.level import Level
from game.puzzles.limits import MAX_PIECES

FORMAT = 2

_CLAIMS = ("won", "cost", "par")
"""Keys that a hopeful player may add. They are passed over."""
_FENCE = re.compile(r"(?m)^```\w*[ \t]*$")
"""A chat puts these round a solution."""
_MARK = re.compile(r"(?m)^[ \t]*(\[\[?[ \t]*answers?[ \t]*\]|(answer|player)[ \t]*=)")


@dataclass(frozen=True)
class HandedAnswer:
    """The answer to one level. Its pieces can be read only beside that level, whose stamps they name."""

    level: str
    table: TomlTable

    def pieces(self, level: Level) -> Pieces:
        """They are within the limits, but need not be legal. Raises `GliderError`."""
        table = TomlTable(self.table.source.afresh(), self.table.path, self.table.values)
        shapes = (
            {id: part.cells for id, part in level.contract.kit.items()} if level.contract else level.shapes
        )
        pieces = []
        for entry in table.tables("pieces", MAX_PIECES):
            entry.allow(PIECE_KEYS)
            if level.contract:
                entry.require("stamp", 'stamp = "snark"')
            if piece := read_piece(entry, SQUARE if level.contract else level.world.rule.lattice, shapes):
                pieces.append(piece)
        table.source.finish()
        if excess := oversteps_with(level, tuple(pieces)):
            raise GliderError(excess, table.source.file, table.line())
        return tuple(pieces)


@dataclass(frozen=True)
class HandIn:
    """What a hand-in says. `pack` is the title of the pack that it answers, if it tells."""

    player: str
    pack: str
    answers: tuple[HandedAnswer, ...]


def is_hand_in(text: str) -> bool:
    """Whether a text is meant as a hand-in, even if it is broken."""
    return bool(_MARK.search(text)) and not re.search(r"(?m)^[ \t]*size[ \t]*=", text)


def load_hand_in(path: Path) -> HandIn:
    return parse_hand_in(read_source(path), path)


def parse_hand_in(text: str, file: File = None) -> HandIn:
    """The hand-in in a text, or a `GliderError`. One with no `player` goes by its file's name."""
    source = TomlFile(_FENCE.sub("", text), file, FORMAT)
    root = source.root
    if not is_hand_in(text):
        raise GliderError(_("this is not a hand-in: it has no player and no [[answer]]"), file)
    root.allow(("format", "player", "pack", "answer"))
    player = (root.text("player", MAX_TEXT) or "").strip() or Path(file or "").stem
    answers = tuple(map(_answer, root.tables("answer", MAX_LEVELS)))
    hand_in = HandIn(player, root.text("pack", MAX_TEXT) or "", answers)
    source.finish()
    return hand_in


def _answer(table: TomlTable) -> HandedAnswer:
    table.values = {key: value for key, value in table.values.items() if key not in _CLAIMS}
    table.allow(("level", "pieces"), ("player", "pack"))
    table.require("level", 'level = "clean-catch"')
    table.require("pieces", 'pieces = [{ stamp = "eater", at = [12, 12] }]')
    return HandedAnswer(unicodedata.normalize("NFC", table.text("level", MAX_TEXT) or ""), table)


def answer_values(name: str, level: Level, pieces: Pieces) -> Values:
    """An `[[answer]]`, kept short: all the loose cells are one piece, in RLE."""
    values = [piece_values(piece) for piece in pieces if piece.stamp is not None]
    if drawn := level.united(piece for piece in pieces if piece.stamp is None):
        lines = rle.write(Document(drawn.cropped())).splitlines()
        runs = "".join(line for line in lines if not line.startswith(("#", "x")))
        values.append(piece_values(Piece.of(drawn)) | {"cells": runs})
    return {"level": name, "pieces": values}


def hand_in_text(answers: list[Values], player: str = "", pack: str = "") -> str:
    values = {"format": FORMAT, "player": player, "pack": pack, "answer": answers}
    return written({key: value for key, value in values.items() if value})
