"""Where a creature came from."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.base.i18n import _
from game.breeder.aims import Aim, FancyAim
from game.breeder.breeding import Creature
from game.render.text import LINE
from game.screens.breeder.portraits import draw_portrait, fitted
from game.ui.frame import Spot, Ui, text_width
from game.ui.layout import take_bottom

_LINK, _DOT = 16, 4


def draw_family_tree(
    ui: Ui,
    rect: Rect,
    aim: Aim,
    creature: Creature | None,
    watched: Creature | None,
    watch: Callable[[Creature], object],
) -> None:
    """The upper row is the mother's line, from the founder on. The lower has the fathers."""
    area = ui.panel(rect)
    ui.heading(_("Family tree"), area)
    if creature is None:
        return
    label = 0 if isinstance(aim, FancyAim) else LINE - 2
    width, height = fitted(aim, ((area.w - 2 * _LINK) // 3, (area.h - 6) // 2 - label - 2))
    size = max(width, text_width(aim.label(99_999 if aim.blocks else 999))) + 2, height + label + 2
    mothers = _mothers(creature, (area.w + _LINK) // (size[0] + _LINK))
    pitch = min(2 * size[0], (area.w - size[0]) // max(1, len(mothers) - 1))
    left = area.centerx - (pitch * (len(mothers) - 1) + size[0]) // 2
    upper = [Rect((left + n * pitch, area.y), size) for n in range(len(mothers))]

    def draw_one(id: str, one: Creature, place: Rect, kin: str) -> None:
        lit = ui.hover == id or ui.focused(id) or (watched is not None and one.number == watched.number)
        tip = _("{kin}, born in round {n:,}").format(kin=kin, n=one.born)
        ui.add(Spot(id, place.copy(), activate=partial(watch, one), tip=tip))
        if label:
            ui.text(aim.label(one.score), take_bottom(place, label), None, "centre", may_cut=True)
        ui.fill(place, ui.theme.background)
        draw_portrait(ui, place.inflate(-2, -2), aim, one)
        ui.outline(place, ui.theme.accent if lit else ui.theme.frame)

    for n, (one, place) in enumerate(zip(mothers, upper, strict=True)):
        if n:
            before, y = upper[n - 1], place.y + height // 2
            is_child = bool(one.parents) and one.parents[0].number == mothers[n - 1].number
            for x in range(before.right, place.x, _DOT):  # Dots stand for mothers that are left out.
                length = _DOT if is_child else _DOT // 2
                pygame.draw.rect(ui.surface, ui.theme.dim, (x, y, min(place.x - x, length), 2))
            if len(one.parents) > 1:
                below = Rect((before.x, area.bottom - size[1]), size)
                x, low = (before.right + place.x) // 2, below.y + height // 2
                pygame.draw.lines(ui.surface, ui.theme.dim, False, [(below.right, low), (x, low), (x, y)], 2)
                draw_one(f"father{n}", one.parents[1], below, _("Father"))
        kin = _("Founder") if one.born == 1 else _("Mother") if n == len(mothers) - 2 else _("Ancestor")
        draw_one(f"mother{n}", one, place.copy(), _("This one") if one is creature else kin)


def _mothers(creature: Creature, most: int) -> list[Creature]:
    """The creature and its mothers, the eldest first: the nearest, the founder, and a spread of the rest."""
    near = [creature]
    while near[0].parents and len(near) < max(2, most // 2):
        near.insert(0, near[0].parents[0])
    far = [one for one in creature.line if one.born < near[0].born]
    room = min(len(far), most - len(near))
    return [far[n * len(far) // room] for n in range(room)] + near
