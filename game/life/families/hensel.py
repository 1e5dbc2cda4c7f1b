"""Alan Hensel's letters for the arrangements of a cell's eight neighbours, up to symmetry."""

_COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
"""Bit i of a mask is this neighbour, as in `Neighbourhood.MOORE`."""

_EXAMPLES = {
    "1c": "NE", "1e": "N",
    "2a": "N NE", "2c": "NE SE", "2e": "N E", "2i": "N S", "2k": "N SE", "2n": "NE SW",
    "3a": "N NE E", "3c": "NE SE SW", "3e": "N E S", "3i": "NW N NE", "3j": "N NE W",
    "3k": "N E SW", "3n": "N NE SE", "3q": "N NE SW", "3r": "N NE S", "3y": "N SE SW",
    "4a": "N NE E SE", "4c": "NE SE SW NW", "4e": "N E S W", "4i": "N NE SE S", "4j": "N NE S W",
    "4k": "N NE SE W", "4n": "NW N NE SE", "4q": "N NE E SW", "4r": "N NE E S", "4t": "NW N NE S",
    "4w": "N NE SW W", "4y": "N NE SE SW", "4z": "N NE S SW",
}  # fmt: skip


def _name_every_mask() -> list[str]:
    names = ["0"] * 255 + ["8"]
    for name, example in _EXAMPLES.items():
        places = [_COMPASS.index(point) for point in example.split()]
        for turn in (0, 2, 4, 6):
            for mirror in (1, -1):
                mask = sum(1 << (mirror * place + turn) % 8 for place in places)
                names[mask] = name
                if len(places) < 4:  # Five to seven are named after their gaps.
                    names[255 - mask] = f"{8 - len(places)}{name[1]}"
    return names


ARRANGEMENTS = _name_every_mask()
"""The name, such as "2a", of each mask of live neighbours."""
