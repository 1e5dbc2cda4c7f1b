"""MAP rules: a whole table in base 64, with `/states` after it for a Generations rule."""

import re
from base64 import b64decode, b64encode

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.families.b0 import emulated
from game.life.rule import Neighbourhood, Rule

_NEIGHBOURHOODS = {86: Neighbourhood.MOORE, 22: Neighbourhood.HEXAGONAL, 6: Neighbourhood.VON_NEUMANN}
"""By the length of the code."""
_CODES = "|".join(f"[A-Za-z0-9+/]{{{length}}}" for length in _NEIGHBOURHOODS)
_SPELLING = re.compile(rf"(?i:map)({_CODES})(?:==)?(?:/([0-9]{{1,4}}))?")


def parse(text: str) -> Rule | None:
    found = _SPELLING.fullmatch("".join(text.split()))
    if found is None and not text.startswith("MAP"):
        return None  # Perhaps the name of a rule file.
    if found is None:
        raise GliderError(_("MAP is followed by 86, 22 or 6 characters of base 64"))
    neighbourhood, states = _NEIGHBOURHOODS[len(found[1])], int(found[2] or 2)
    code = b64decode(found[1] + "==")
    spelling = "MAP" + b64encode(code).decode().rstrip("=") + (f"/{states}" if found[2] else "")
    # The code's bits are numbered by the cells in reading order, the first being the highest digit.
    cells = [*neighbourhood.offsets, (0, 0)]
    order = sorted(cells, key=lambda cell: cell[::-1], reverse=True)
    if neighbourhood is Neighbourhood.HEXAGONAL and not found[2]:
        # Golly's two-state algorithms take a hexagon's rows from the bottom up; its Generations does not.
        order.sort(key=lambda cell: cell[1])
    alive = np.arange(1 << len(cells))[:, None] >> np.arange(len(cells)) & 1
    numbers = alive @ [1 << order.index(cell) for cell in cells]
    table = np.unpackbits(np.frombuffer(code, np.uint8))[numbers].reshape(2, -1)
    return emulated(spelling, table, neighbourhood, states)
