"""Wolfram's one-dimensional rules, `W0` to `W254`, drawn down the plane: each row begets the one below."""

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.families.lookup import LookupRule
from game.life.rule import Neighbourhood, Rule


class WolframRule(LookupRule):
    """A one-dimensional rule."""


def parse(text: str) -> Rule:
    number = int(text.lower().lstrip("wrule"))
    if number > 255:
        raise GliderError(_("one-dimensional rules go from W0 to W254"))
    if number % 2:
        message = _("W{n} would fill all of empty space at once; only even numbers can run, as in Golly")
        raise GliderError(message.format(n=number))
    masks = np.arange(256)
    left, middle, right = (masks >> Neighbourhood.MOORE.offsets.index((dx, -1)) & 1 for dx in (-1, 0, 1))
    table = np.ones((2, 256), np.uint8)  # Nothing dies, so the rows above stay as a record.
    table[0] = number >> (4 * left + 2 * middle + right) & 1
    return WolframRule(spelling=f"W{number}", verdicts=table.tobytes())
