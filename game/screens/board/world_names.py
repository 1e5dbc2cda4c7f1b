"""What worlds are called on screen."""

from game.base.i18n import N_, _
from game.life.world import Edges, World

EDGES = {
    Edges.TORUS: (N_("Torus"), N_("Left joins right, top joins bottom.")),
    Edges.BOUNDED: (N_("Bounded"), N_("Walls all round. Nothing lives beyond them.")),
    Edges.INFINITE: (N_("Infinite plane"), N_("No edges at all.")),
    Edges.CYLINDER: (N_("Cylinder"), N_("Left joins right. Walls above and below.")),
    Edges.MOBIUS: (N_("Möbius strip"), N_("Left joins right upside down. Walls above and below.")),
    Edges.KLEIN: (N_("Klein bottle"), N_("Like a torus, but one seam turns things over.")),
    Edges.CROSS: (N_("Cross-surface"), N_("Both seams turn things over.")),
    Edges.SPHERE: (N_("Sphere"), N_("Top joins left, bottom joins right.")),
}


def world_label(world: World) -> str:
    name = _(EDGES[world.edges][0])
    sides = zip((world.width, world.height), world.shift, strict=True)
    width, height = (f"{side or '∞'}{f'{shift:+}' if shift else ''}" for side, shift in sides)
    return name if world.edges is Edges.INFINITE else f"{name} {width}×{height}"
