"""The swatches from which the player picks a state to draw in. Rules of two states show none."""

from pygame import Rect

from game.life.rule import Rule
from game.render.colours import luminance, state_colours
from game.render.text import LINE
from game.render.theme import Colour
from game.screens.board.ink import Ink
from game.ui.frame import Spot, Ui, text_height
from game.ui.layout import GAP, ROW, centred, inset, take_right, take_top
from game.ui.lists import Items, Scroll, item_list
from game.ui.widgets import action_button

_MOST_ROWS = 3
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)


def draw_state_picker(ui: Ui, area: Rect, ink: Ink) -> None:
    """Take the picker off the top of `area`."""
    rule = ink.rule
    states = rule.drawable
    if len(states) < 2:
        return
    colours, current = state_colours(ui.theme, rule), states.index(ink.state)

    def swatch(n: int, rect: Rect, _text: Colour) -> None:
        colour = colours[states[n]]
        ui.fill(inset(rect, 3), colour)
        ui.text(str(states[n]), rect, _BLACK if luminance(colour) > 0.18 else _WHITE, "centre")

    def pick(n: int) -> None:
        ink.choose(states[n])
        ui.memory.focus = None

    _draw_heading(ui, take_top(area, 2 * LINE, GAP // 2), rule, ink.state)
    # The keys and the eyedropper may choose a state that is scrolled out of sight.
    scroll, followed = ui.state("states", Scroll), ui.state("states.followed", Scroll)
    if followed.index != current:
        followed.index, scroll.index, scroll.reveal = current, current, True
    items = Items(len(states), swatch, pick, tip=lambda n: rule.state_name(states[n]), current=current)
    across = min(len(states), 6 if states[-1] < 100 else 5)  # Three digits need a wider swatch.
    rows = min(_MOST_ROWS, -(-len(states) // across))
    grid = take_top(area, rows * (ROW + 2) - 2, GAP)
    item_list(ui, "states", grid, items, ROW, across, gap=2)
    ui.fill(take_top(area, 1, GAP), ui.theme.frame)


def _draw_heading(ui: Ui, row: Rect, rule: Rule, state: int) -> None:
    action_button(ui, "eyedropper", centred((ROW, ROW), take_right(row, ROW, GAP // 2)), flat=True)
    name = rule.state_name(state)
    keys = "\n".join((name, ui.bindings.tip("colour"), ui.bindings.tip("colour_back")))
    ui.add(Spot("state_name", row.copy(), tip=keys))
    ui.paragraph(name, centred((row.w, text_height(name, row.w)), row), ui.theme.accent, may_cut=True)
