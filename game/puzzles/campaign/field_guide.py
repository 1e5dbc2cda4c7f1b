"""The field guide: short looping animations, each of which shows one rule or reaction."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from game.base.paths import shipped
from game.formats.toml.tables import TomlFile, TomlTable, read_source
from game.life.pattern import Pattern
from game.life.world import World
from game.play.piece_text import PIECE_KEYS, read_piece, read_shapes
from game.play.pieces import stamp_name
from game.puzzles.files.reader import read_world
from game.puzzles.limits import MAX_GENERATIONS, MAX_PIECES

FORMAT = 2
"""A card has the same keys in both formats."""
MAX_TITLE = 24
MAX_TEXT = 220
DEFAULT_SPEED = 8.0

_REQUIRED = {"title": '"Birth"', "text": '"What it shows."', "size": "[9, 7]", "generations": "4"}
_SETTINGS = ("format", *_REQUIRED, "edges", "rule", "speed", "counts")


@dataclass(frozen=True)
class Card:
    """A pattern to run for `generations`, over and over. Texts are in English; the window translates them."""

    id: str
    title: str
    text: str
    world: World
    pattern: Pattern
    generations: int
    speed: float = DEFAULT_SPEED
    """Generations a second."""
    counts: bool = False
    """Whether to show neighbour counts, and which cells will be born or die."""
    objects: tuple[tuple[str, Pattern], ...] = field(default=(), compare=False)
    """The pattern piece by piece, each stamp with its name."""


@cache
def cards() -> dict[str, Card]:
    """The guide's cards by id, in the order of their files' numbers."""
    loaded = map(load_card, sorted((shipped("assets") / "guide").glob("*.toml")))
    return {card.id: card for card in loaded}


def load_card(path: Path) -> Card:
    return parse_card(read_source(path), path)


def parse_card(text: str, path: Path) -> Card:
    """The card in a file named `ID.toml` or `NN-ID.toml`, or a `GliderError`."""
    source = TomlFile(text, path, FORMAT)
    root = source.root
    root.allow((*_SETTINGS, "shapes", "start"))
    for key, example in _REQUIRED.items():
        root.require(key, f"{key} = {example}")
    world, world_known = read_world(root)
    objects = _start(root, world) if world_known else ()
    card = Card(
        re.sub(r"^[0-9]+-(?=.)", "", path.stem),
        root.text("title", MAX_TITLE) or "",
        root.text("text", MAX_TEXT) or "",
        world,
        Pattern.united(cells for _name, cells in objects),
        root.integer("generations", 1, MAX_GENERATIONS) or 1,
        root.number("speed", 0.1, 1000) or DEFAULT_SPEED,
        root.flag("counts"),
        objects,
    )
    source.finish()
    return card


def _start(root: TomlTable, world: World) -> tuple[tuple[str, Pattern], ...]:
    shapes, parts = read_shapes(root), []
    for table in root.tables("start", MAX_PIECES):
        table.allow(PIECE_KEYS, _SETTINGS)
        if piece := read_piece(table, world.rule.lattice, shapes):
            with table.reporting("at"):
                cells = piece.on(world, shapes)
                parts.append((stamp_name(piece.stamp, shapes) if piece.stamp else "", cells))
    return tuple(parts)
