"""Every surface and every family of rule, for the engine's tests to range over."""

from game.life.pattern import Pattern
from game.life.rule import Rule
from game.life.soup import soup
from game.life.world import Edges, World

SIZES = [1, 2, 3, 63, 64, 65, 66, 128, 130]
RULES = [
    Rule.parse(spelling)
    for spelling in [
        "B3/S23",
        "B36/S0238",
        "B13/S012V",
        "B2/S34H",
        "B45X/S34YZL",
        "B2ce3-a/S1c23-q4i",
        "B2/S/C3",
        "B2/S345/C7",
        "B4/S34/C4L",
        "Immigration",
    ]
]
SURFACES = {
    "plane": lambda rule, w, h: World(rule),
    **{
        str(edges): lambda rule, w, h, edges=edges: World(rule, w, h, edges)
        for edges in (Edges.TORUS, Edges.BOUNDED, Edges.CYLINDER, Edges.MOBIUS, Edges.KLEIN, Edges.CROSS)
    },
    "sphere": lambda rule, w, h: World(rule, w, w, Edges.SPHERE),
    "torus shifted across": lambda rule, w, h: World(rule, w, h, Edges.TORUS, (w // 3 + 1, 0)),
    "torus shifted down": lambda rule, w, h: World(rule, w, h, Edges.TORUS, (0, -(h // 2) - 1)),
    "klein twisted on top": lambda rule, w, h: World(rule, w, h, Edges.KLEIN, twist_top=True),
    "klein shifted across": lambda rule, w, h: World(rule, w, h, Edges.KLEIN, (1, 0), twist_top=True),
    "klein shifted down": lambda rule, w, h: World(rule, w, h, Edges.KLEIN, (0, 1)),
    "upright tube": lambda rule, w, h: World(rule, w, 0, Edges.TORUS),
    "level tube": lambda rule, w, h: World(rule, 0, h, Edges.TORUS),
    "upright strip": lambda rule, w, h: World(rule, w, 0, Edges.BOUNDED),
    "level strip": lambda rule, w, h: World(rule, 0, h, Edges.BOUNDED),
}
GLIDER = Pattern.from_rows(".O.", "..O", "OOO")
BLOCK = Pattern.from_rows("OO", "OO")
BLINKER = Pattern.from_rows("OOO")
GUN = Pattern.from_rows(
    "........................O...........",
    "......................O.O...........",
    "............OO......OO............OO",
    "...........O...O....OO............OO",
    "OO........O.....O...OO..............",
    "OO........O...O.OO....O.O...........",
    "..........O.....O.......O...........",
    "...........O...O....................",
    "............OO......................",
)


def patch(rect, seed, rule, density=0.4):
    return Pattern.from_grid(soup(rect, density, seed, rule), rect.x, rect.y)
