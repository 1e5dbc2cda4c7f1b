"""What is written on the map: chapters' headings, levels' numbers and stars."""

import math

import pygame
from pygame import Rect

from game.base.i18n import _, ngettext
from game.puzzles.campaign.chapters import Chapter
from game.puzzles.campaign.progress import Stars
from game.puzzles.campaign.progression import Campaign
from game.render.strokes import Pixel
from game.render.theme import mix
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP, take_left, take_right
from game.ui.widgets import faded, stars

SIGN = 26, 20


def draw_heading(ui: Ui, row: Rect, campaign: Campaign, chapter: Chapter) -> None:
    theme, lacking = ui.theme, campaign.wins_lacking(chapter)
    ui.fill(row, theme.panel)
    ui.outline(row, theme.frame)
    row = row.inflate(-2 * GAP, 0)
    complete, title = campaign.complete(chapter), _(chapter.title)
    ink = theme.dim if lacking else theme.target if complete else theme.accent
    if lacking or complete:
        ui.icon("lock" if lacking else "tick", take_left(row, 18, GAP), ink)
    ui.text(title, take_left(row, min(text_width(title), row.w // 2), 2 * GAP), ink, bold=True, may_cut=True)
    if lacking:
        text = ngettext("Opens after {n} more win", "Opens after {n} more wins", lacking).format(n=lacking)
        ui.text(text, row, theme.dim)
        return
    star_count(ui, row, campaign.star_totals(chapter.every))
    author = chapter.heading.author
    ui.text(
        _("by {author}").format(author=author) if author else _(chapter.blurb), row, theme.dim, may_cut=True
    )


def star_count(ui: Ui, row: Rect, totals: tuple[int, int]) -> None:
    """Stars earned out of so many, taken off the right of a row."""
    text = "{}/{}".format(*totals)
    ui.text(text, take_right(row, text_width(text), GAP // 2))
    stars(ui, take_right(row, 20, GAP), [True])


def draw_sign(ui: Ui, box: Rect, label: str, earned: Stars | None, chosen: bool, pointed: bool) -> None:
    """A level's number: faint while locked (no `earned`), framed while open, and plain once won."""
    theme = ui.theme
    ink = faded(ui) if earned is None else theme.text if earned[0] else theme.accent
    if chosen:
        ui.fill(box, theme.frame if earned is None else theme.accent)
        ui.outline(box.inflate(4, 4), theme.text, 1 + ui.focused("map"))
        ink = theme.text if earned is None else theme.panel
    elif pointed:
        ui.fill(box, mix(theme.panel, theme.frame, 0.6))
        ui.outline(box, theme.text)
        ink = theme.text
    elif earned and not earned[0]:
        ui.fill(box, theme.well)
        ui.outline(box, theme.accent)
    ui.text(label, box, ink, "centre", bold=earned is not None)


def draw_earned(ui: Ui, sign: Rect, earned: Stars, above: bool, small: bool) -> None:
    """A level's stars by its sign; `small` where whole ones would be taken for parts of the machine."""
    row = sign.inflate(4, 0).move(0, (-1 if above else 1) * (14 if small else 17))
    if not small:
        stars(ui, row, earned, 1)
        return
    for n, has in enumerate(earned):
        ui.icon("spark" if has else "no_spark", row.move(6 * (n - 1), 0), ui.theme.dim, 1)


def draw_ripple(ui: Ui, middle: Pixel, share: float) -> None:
    """A ring of stars that spreads from a part as it comes alive."""
    reach = 12 + 70 * (1 - (1 - share) ** 3)
    colour = mix(ui.theme.target, ui.theme.background, min(1.0, share**2))
    pygame.draw.circle(ui.surface, colour, middle, reach * 0.7, 2)
    for n in range(10):
        angle = n * math.tau / 10 + share
        place = Rect(middle[0] + reach * math.cos(angle), middle[1] + reach * math.sin(angle), 0, 0)
        ui.icon("star", place, colour, 1 + n % 2)
