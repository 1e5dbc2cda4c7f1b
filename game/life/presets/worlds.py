"""Worlds worth a visit, each with a way to start it that shows it off."""

from dataclasses import dataclass
from functools import partial

from game.base.i18n import N_
from game.life.presets.seedings import Seeding, circuit, even, scattered
from game.life.rule import Rule
from game.life.world import Edges, World

_USUAL_SPEED = 15


@dataclass(frozen=True)
class Preset:
    """`name` and `blurb` are translated where they are shown."""

    name: str
    blurb: str
    spelling: str
    """As `str` gives it. The rule is made only when it is wanted, since a table takes time."""
    seeding: Seeding = even
    size: tuple[int, int] = 256, 160
    speed: int = _USUAL_SPEED
    """Generations a second."""

    @property
    def world(self) -> World:
        return World(Rule.parse(self.spelling), *self.size, Edges.TORUS)


PRESETS = (
    Preset(N_("Life"), N_("Conway's own rule: gliders, guns and endless surprises."), "B3/S23"),
    Preset(N_("HighLife"), N_("Much like Life, with a small pattern that copies itself."), "B36/S23"),
    Preset(
        N_("Seeds"), N_("No cell lives twice in a row, yet a speck explodes."), "B2/S", partial(even, side=8)
    ),
    Preset(
        N_("Day & Night"),
        N_("Living and dead obey the same law, and gather into continents."),
        "B3678/S34678",
        partial(even, density=0.5),
    ),
    Preset(
        N_("Maze"),
        N_("A speck grows into a labyrinth of corridors."),
        "B3/S12345",
        partial(even, density=0.4, side=16),
    ),
    Preset(
        N_("Brian's Brain"),
        N_("Cells fire, rest and are ready again. Almost everything flies."),
        "/2/3",
        partial(even, density=0.2),
    ),
    Preset(
        N_("Spirals"), N_("Noise winds itself up into spiral waves."), "2/234/5", partial(even, density=0.3)
    ),
    Preset(
        N_("Immigration"),
        N_("Life in two colours: a newborn takes after most of its parents."),
        "Immigration",
    ),
    Preset(
        N_("Fredkin's copier"),
        N_("With four neighbours and an odd rule, any shape makes copies of itself."),
        "B13/S13V",
        partial(even, density=0.5, side=6),
    ),
    Preset(
        N_("Just Friends"),
        N_("Where the neighbours stand matters: two parents must not be side by side."),
        "B2-a/S12",
        partial(even, density=0.3),
    ),
    Preset(
        N_("Hex"),
        N_("Six neighbours each. Ten cells soon fade, or find a small oscillator."),
        "B2/S3H",
        partial(scattered, cells=10, side=5),
        size=(40, 40),
    ),
    Preset(
        N_("Triangles"),
        N_("Twelve neighbours each. The soup burns off and leaves gliders flying six ways."),
        "B3/S27L",
        partial(even, density=0.2),
        size=(256, 96),
    ),
    Preset(
        N_("Bugs"),
        N_("Each cell sees 120 others. Blobs boil and split, and bugs crawl out of them."),
        "R5,C0,M1,S34..58,B34..45,NM",
        partial(even, density=0.47),
        size=(480, 300),
    ),
    Preset(
        N_("WireWorld"),
        N_("Electrons run along the wires that you draw. Whole computers have been built in it."),
        "WireWorld",
        circuit,
        size=(128, 80),
    ),
    Preset(
        N_("Langton's ant"),
        N_("An ant turns, flips its square and steps on. After 10,000 aimless steps it builds a road."),
        "Langtons-Ant",
        partial(scattered, cells=3, side=128, states=range(2, 6)),
        speed=250,
    ),
)


def preset_of(rule: Rule) -> Preset | None:
    return next((preset for preset in PRESETS if preset.spelling == str(rule)), None)


def speed_for(rule: Rule) -> int:
    preset = preset_of(rule)
    return preset.speed if preset else _USUAL_SPEED
