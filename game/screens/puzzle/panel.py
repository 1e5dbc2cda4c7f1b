"""The puzzle's side panel: the brief, the goals and the tools that are left."""

from pygame import Rect

from game.base.i18n import _
from game.life.analysis.identify import classify
from game.play.pieces import stamp_shape, stamp_title
from game.play.stamps import Stamp, builtin_stamps
from game.puzzles.attempt import Attempt
from game.puzzles.deadline import deadline_text
from game.puzzles.judging.goal import GoalStatus
from game.puzzles.level import Level
from game.puzzles.session import Session
from game.render.text import LINE, wrapped
from game.render.theme import Colour
from game.render.thumbnail import thumbnail
from game.screens.board.palette import draw_tile, stamp_tip
from game.screens.board.workbench import Workbench
from game.ui.frame import Spot, Ui
from game.ui.layout import GAP, columns, take_bottom, take_left, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import stars

_TILE = 54
_MARK = 24
_Line = tuple[str, Colour, str]
"""A text, its colour and the icon before it."""


def level_stamps(level: Level) -> list[Stamp]:
    """The level's tools as stamps to take in hand."""

    def stamp(name: str) -> Stamp:
        rule, shape = level.world.rule, stamp_shape(name, level.shapes)
        known = None if name in level.shapes else builtin_stamps()[name]
        if known and known.rule == rule:
            return known
        behaviour = classify(shape, rule) if shape.box.area <= 2500 else None
        move = (behaviour.dx, behaviour.dy) if behaviour else (0, 0)
        return Stamp(name, stamp_title(name, level.shapes), "", "", "", rule, shape, level.phases(name), move)

    return [stamp(name) for name, count in level.tools.stamps.items() if count]


def draw_brief(ui: Ui, area: Rect, session: Session) -> None:
    """The title and all that there is to read, taken off the top of `area`."""
    theme, level = ui.theme, session.level
    for line in wrapped(_(level.title), area.w)[:2]:
        ui.text(line, take_top(area, LINE), theme.accent, bold=True)
    take_top(area, GAP // 2)
    _draw_shapes(ui, area, level)
    lines: list[_Line] = []

    def add(text: str, colour: Colour, icon: str = "") -> None:
        width = area.w - GAP - GAP // 2 - (_MARK if icon else 0)
        lines.extend((row, colour, " " if n and icon else icon) for n, row in enumerate(wrapped(text, width)))

    if session.miss:
        add(session.miss.reason.replace(". ", ".\n") + "\n", theme.bad)
    add(_(level.brief) + "\n", theme.text)
    for text, goals in _goal_lines(level).items():
        statuses = [session.statuses[n] for n in goals]
        icon = {GoalStatus.HOLDS: "tick", GoalStatus.LOST: "close"}.get(min(statuses), "box")
        colour = {GoalStatus.HOLDS: theme.accent, GoalStatus.LOST: theme.bad}.get(min(statuses), theme.text)
        add(f"{text} ({sum(map(session.in_place, goals))}/{len(goals)})" if goals[1:] else text, colour, icon)
    add(deadline_text(level), theme.dim)
    for hint in level.hints[: session.record.hints]:
        add("", theme.text)
        add(_(hint), theme.text, "bulb")
    rows = take_top(area, min(area.h, len(lines) * LINE), GAP)
    item_list(ui, "brief", rows, Items(len(lines), lambda n, row, _ink: _draw_line(ui, row, lines[n])), LINE)


def _goal_lines(level: Level) -> dict[str, list[int]]:
    """Goals that read alike share a line. They are given by their indices."""
    found: dict[str, list[int]] = {}
    for n, goal in enumerate(level.goals):
        found.setdefault(goal.describe(level), []).append(n)
    return found


def _draw_shapes(ui: Ui, area: Rect, level: Level) -> None:
    """The targets that have no place on the board."""
    shapes = [goal.cells(level) for goal in level.goals if goal.piece and not goal.anchored][:3]
    if shapes:
        row = take_bottom(area, _TILE, GAP // 2)
        ui.text(_("Anywhere"), take_left(row, 72, GAP), ui.theme.dim)
        for shape, box in zip(shapes, columns(row, len(shapes), GAP // 2), strict=True):
            ui.surface.blit(thumbnail(shape, level.world.rule, box.size, ui.theme, 12), box)
            ui.outline(box, ui.theme.target)


def _draw_line(ui: Ui, row: Rect, line: _Line) -> None:
    text, colour, icon = line
    mark = take_left(row, _MARK - 6, 6) if icon else row
    if icon.strip():
        ui.icon(icon, mark, colour)
    ui.text(text, row, colour)


def draw_score(ui: Ui, area: Rect, session: Session, most_stars: int) -> None:
    """Cost and stars, taken off the bottom of `area`."""
    level, record, row = session.level, session.record, take_bottom(area, LINE, GAP // 2)
    best = _("Your best cost is {n}.").format(n=record.cost) if record.cost is not None else ""
    about = _("Cost is the cells you place. The stars are for a win, a win at par, and a win without hints.")
    ui.add(Spot("score", row.copy(), tip=f"{about} {best}"))
    stars(ui, take_right(row, 60), record.stars[:most_stars])
    text = _("Cost {cost}, par {par}") if level.par is not None else _("Cost {cost}")
    ui.text(text.format(cost=session.verdict.cost, par=level.par), row, may_cut=True)


def draw_tools(ui: Ui, area: Rect, attempt: Attempt, bench: Workbench, stamps: list[Stamp]) -> None:
    """A tile for each tool with how many are left, taken off the bottom of `area`."""
    level, left = attempt.level, attempt.level.left(attempt.placements)
    tools: list[Stamp | None] = [*stamps, *([None] if level.tools.cells else [])]
    across = area.w // (_TILE + 2)
    section = take_bottom(area, LINE + GAP // 2 + min(2, -(-len(tools) // across)) * (_TILE + 2), GAP // 2)
    ui.heading(_("Tools left"), section)

    def draw(n: int, tile: Rect, ink: Colour) -> None:
        stamp = tools[n]
        if stamp:
            draw_tile(
                ui,
                Rect(tile.topleft, (tile.w, tile.h - 12)),
                stamp,
                ui.bindings.shown(f"stamp_{n + 1}") if n < 9 else "",
                bench.posable,
            )
        else:
            ui.icon("pencil", tile.move(0, -6), ink, 3)
        count = f"×{left.stamps[stamp.id] if stamp else left.cells}"
        badge = Rect(0, 0, tile.w - 2, 14).move_to(bottomright=(tile.right - 1, tile.bottom - 1))
        ui.fill(badge, ui.theme.well)
        ui.text(count, badge, align="centre", may_cut=True)

    def pick(n: int) -> None:
        bench.choose("draw")
        bench.take(tools[n])
        ui.memory.focus = None

    def tip(n: int) -> str:
        stamp = tools[n]
        return (
            stamp_tip(stamp)
            if stamp
            else _("Single cells. Click to place one and again to take it back, or drag it.")
        )

    in_hand = bench.held.stamp if bench.held else None
    current = tools.index(in_hand) if in_hand in tools and (in_hand or bench.tool == "draw") else None
    item_list(
        ui, "tools", section, Items(len(tools), draw, pick, tip=tip, current=current), _TILE, across, gap=2
    )
