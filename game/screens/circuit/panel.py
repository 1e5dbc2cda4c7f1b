"""The circuit's side panel: the brief, the contract and the scores."""

from pygame import Rect

from game.base.i18n import N_, _
from game.circuits.parts import Machine
from game.circuits.scores import SCORE_NAMES, area
from game.puzzles.circuit_session import CircuitSession
from game.render.text import LINE, wrapped
from game.screens.circuit.waves import contract_height, draw_contract
from game.ui.frame import Spot, Ui, text_height
from game.ui.layout import GAP, columns, take_bottom, take_left, take_top
from game.ui.lists import scrolling_text

_MEANINGS = {
    "cost": N_("Cost is the price of the parts."),
    "area": N_("Area is the cells of the box round the parts."),
    "time": N_("Time is the generations from a bit going in to its answer coming out."),
}
_NAME_WIDTH = 64
_LEAST_BRIEF = 3 * LINE


def draw_panel(ui: Ui, room: Rect, session: CircuitSession, machine: Machine, scored: bool) -> None:
    """`machine` includes what is in the hand, so that cost and area follow a drag."""
    level = session.level
    if scored:
        _draw_scores(ui, take_bottom(room, 4 * LINE, GAP), session, machine)
    for line in wrapped(_(level.title), room.w)[:2]:
        ui.text(line, take_top(room, LINE), ui.theme.accent, bold=True)
    take_top(room, GAP // 2)
    text = "\n\n".join(
        [_(level.brief), *(f"{_('Hint')}: {_(hint)}" for hint in level.hints[: session.record.hints])]
    )
    spare = room.h - contract_height(session, room.w) - LINE - 2 * GAP
    height = min(text_height(text, room.w), max(_LEAST_BRIEF, spare // LINE * LINE))
    scrolling_text(ui, "brief", take_top(room, height, GAP), text)
    ui.heading(_("Cases"), room)
    draw_contract(ui, room, session)


def _draw_scores(ui: Ui, room: Rect, session: CircuitSession, machine: Machine) -> None:
    theme, judged = ui.theme, session.clock.verdict and session.clock.verdict.scores
    now = session.contract.cost(machine), area(machine), judged.time if judged else None
    head = take_top(room, LINE)
    take_left(head, _NAME_WIDTH)
    for title, place in zip((_("Now"), _("Best"), _("Author")), columns(head, 3, 0), strict=True):
        ui.text(title, place, theme.dim, "right")
    for n, (score, name) in enumerate(SCORE_NAMES.items()):
        row = take_top(room, LINE)
        ui.add(Spot(f"score:{score}", row.copy(), tip=f"{_(_MEANINGS[score])} {_('Lower is better.')}"))
        ui.text(_(name), take_left(row, _NAME_WIDTH), theme.dim)
        values = now[n], *(scores and scores[n] for scores in (session.page.bests, session.records))
        for value, place, colour in zip(
            values, columns(row, 3, 0), (theme.text, theme.dim, theme.dim), strict=True
        ):
            ui.text("-" if value is None else str(value), place, colour, "right", may_cut=True)
