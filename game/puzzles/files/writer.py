"""Levels to tidy files, and changes to existing files that leave the author's own text alone."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.base.errors import GliderError
from game.formats.toml.editing import Values, revised, written
from game.formats.toml.key_lines import headers
from game.formats.toml.tables import read_source, tidied, write_source
from game.life.rule import LIFE
from game.life.world import Edges
from game.play.piece_text import picture_text, piece_values
from game.puzzles.files.circuit_writer import circuit_values
from game.puzzles.files.reader import parse_level
from game.puzzles.judging.goal import Goal
from game.puzzles.level import FORMAT, TRANSFORMS, Level


def level_text(level: Level, original_text: str | None = None) -> str:
    """The level's file, finished or not. Given the file it came from, only what changed is rewritten."""
    original = tidied(original_text or "")
    # Tables within entries, such as [case.inputs], cannot be revised in place.
    if all(len(header.path) <= 2 for header in headers(original)):
        with suppress(GliderError):
            return revised(original, level_values(parse_level(original, draft=True)), level_values(level))
    # Nothing of a broken file can be trusted, but its comments may still be wanted.
    notes = "".join(line.strip() + "\n" for line in original.split("\n") if line.lstrip().startswith("#"))
    return "".join(char for char in notes if char.isprintable() or char == "\n") + written(
        level_values(level)
    )


def save_level(level: Level, path: Path) -> Path | None:
    """Write the level, keeping what is unchanged in its file. Gives the result of `write_source`."""
    original = read_source(path) if os.path.isfile(path) else None  # noqa: PTH113 (never raises)
    return write_source(path, level_text(level, original))


def level_values(level: Level) -> Values:
    """The level's keys in the order of a tidy file, defaults left out."""
    par = None if level.solution else level.stated_par
    words = {
        "format": FORMAT if level.contract or level.rewards or par is not None else 1,
        "id": level.id or None,
        "title": level.title,
        "brief": level.brief or None,
        "hints": list(level.hints) or None,
        "cards": list(level.cards) or None,
        "rewards": list(level.rewards) or None,
        "par": par,
    }
    return _given(words) | (
        circuit_values(level, level.contract) if level.contract else _puzzle_values(level)
    )


def _puzzle_values(level: Level) -> Values:
    world, tools = level.world, level.tools
    transforms = [name for name in TRANSFORMS if name in tools.transforms]
    return _given(
        {
            "lesson": level.lesson or None,
            "size": [world.width, world.height],
            "edges": None if world.edges is Edges.BOUNDED else world.edges.value,
            "rule": None if world.rule == LIFE else str(world.rule),
            "generations": level.generations,
            "earliest": None if level.earliest == 1 else level.earliest,
            "hold": level.hold or None,
            "shapes": {name: picture_text(shape) for name, shape in level.shapes.items()} or None,
            "start": [piece_values(piece) for piece in level.start] or None,
            "build": [piece_values(piece) for piece in level.build] or None,
            "tools": _given(
                {
                    "cells": tools.cells or None,
                    "stamps": dict(tools.stamps) or None,
                    "transforms": None if len(transforms) == len(TRANSFORMS) else transforms,
                }
            )
            or None,
            "goal": [_goal_values(goal) for goal in level.goals] or None,
            "solution": [piece_values(piece) for piece in level.solution] or None,
        }
    )


def _goal_values(goal: Goal) -> Values:
    numbers = {key: getattr(goal, key) for key in goal.numbers}
    flags = {key: getattr(goal, key) or None for key in goal.flags}
    return _given({"kind": goal.kind, **(piece_values(goal.piece) if goal.piece else {}), **numbers, **flags})


def _given(values: dict[str, Any]) -> Values:
    return {key: value for key, value in values.items() if value is not None}
