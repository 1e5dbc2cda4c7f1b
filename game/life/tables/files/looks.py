"""The `@COLORS` and `@NAMES` sections. As in Golly, a line that makes no sense is passed over."""

import re
from itertools import takewhile

import numpy as np

from game.life.tables.files.sections import RuleSection, is_number
from game.life.tables.rule import Rgb

_LONGEST_NAME = 60


def read_colours(section: RuleSection | None, states: int) -> dict[int, Rgb]:
    """A line is a state and its red, green and blue; or two colours, to spread over all states but 0."""
    palette: dict[int, Rgb] = {}
    lines = section.lines if section else []
    rows = [
        list(map(int, takewhile(is_number, re.split(r"[\s,]+", line.text, maxsplit=6)[:6]))) for line in lines
    ]
    last_spread = max((i for i, row in enumerate(rows) if len(row) == 6), default=None)
    for i, row in enumerate(rows):
        if i == last_spread:
            spread = np.linspace(row[:3], row[3:], states - 1).round().clip(0, 255).astype(int).tolist()
            palette |= {state: (r, g, b) for state, (r, g, b) in enumerate(spread, 1)}
        elif len(row) in (4, 5) and row[0] < states:
            palette[row[0]] = min(row[1], 255), min(row[2], 255), min(row[3], 255)
    return palette


def read_names(section: RuleSection | None, states: int) -> dict[int, str]:
    """A line is a state and what it is called."""
    names = {}
    for line in section.lines if section else []:
        state, *name = line.text.split(maxsplit=1)
        if name and is_number(state) and int(state) < states:
            printable = "".join(char if char.isprintable() else " " for char in name[0][:_LONGEST_NAME])
            names[int(state)] = printable.strip()
    return names
