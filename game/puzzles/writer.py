"""Levels to tidy files, and changes to existing files that leave the author's own text alone."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from game.base.errors import GliderError
from game.base.files import decode, read_bytes, write_file
from game.life.rule import LIFE
from game.life.world import Edges
from game.puzzles.goal import Goal
from game.puzzles.level import FORMAT, TRANSFORMS, Level
from game.puzzles.piece_text import picture_text, piece_values
from game.puzzles.reader import parse_level
from game.puzzles.source import MAX_BYTES, tidied
from game.puzzles.toml_text import Values, revised, written


def level_text(level: Level, original_text: str | None = None) -> str:
    """The level's file, finished or not. Given the file it came from, only what changed is rewritten."""
    original = tidied(original_text or "")
    try:
        before = level_values(parse_level(original, draft=True))
    except GliderError:
        # Nothing of a broken file can be trusted, but its comments may still be wanted.
        notes = "".join(line.strip() + "\n" for line in original.split("\n") if line.lstrip().startswith("#"))
        return "".join(char for char in notes if char.isprintable() or char == "\n") + written(
            level_values(level)
        )
    return revised(original, before, level_values(level))


def save_level(level: Level, path: Path) -> None:
    """Write the level, keeping the comments, unchanged parts and line ends of a file already there."""
    data = read_bytes(path, MAX_BYTES) if os.path.isfile(path) else b""  # noqa: PTH113 (never raises)
    text = level_text(level, decode(data))
    write_file(path, text.replace("\n", "\r\n") if b"\r\n" in data else text)


def level_values(level: Level) -> Values:
    """The level's keys in the order of a tidy file, defaults left out."""
    world, tools = level.world, level.tools
    transforms = [name for name in TRANSFORMS if name in tools.transforms]
    return _given(
        {
            "format": FORMAT,
            "id": level.id or None,
            "title": level.title,
            "brief": level.brief or None,
            "hints": list(level.hints) or None,
            "cards": list(level.cards) or None,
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
