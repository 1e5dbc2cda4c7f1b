"""Paul Callahan's letters for the arrangements of a hexagon's six neighbours: ortho, meta and para."""

from game.life.families.conditions import Lettering

_EXAMPLES = {
    "2o": (0, 1), "2m": (0, 2), "2p": (0, 3),
    "3o": (0, 1, 2), "3m": (0, 1, 3), "3p": (0, 2, 4),
    "4o": (0, 1, 2, 3), "4m": (0, 1, 2, 4), "4p": (0, 1, 3, 4),
}  # fmt: skip
"""Places round the cell, as in `Neighbourhood.HEXAGONAL`."""


def _name_every_mask() -> list[str]:
    names = [str(mask.bit_count()) for mask in range(64)]
    for name, places in _EXAMPLES.items():
        for turn in range(6):
            for mirror in (1, -1):
                names[sum(1 << (mirror * place + turn) % 6 for place in places)] = name
    return names


HEX_LETTERS = Lettering(_name_every_mask())
