"""The puzzle's side panel: the brief, the goals and the tools that are left."""

from pygame import Rect

from game.base.i18n import _
from game.life.identify import classify
from game.life.lattice import SQUARE
from game.life.pattern import Pattern
from game.play.stamps import Stamp, builtin_stamps
from game.puzzles.attempt import Attempt
from game.puzzles.goal import Status
from game.puzzles.level import Level
from game.puzzles.pieces import stamp_shape, stamp_title
from game.puzzles.progress import Record
from game.render.camera import Camera, View
from game.render.overlay import Mark, Overlay
from game.render.text import LINE, wrapped
from game.render.theme import Colour
from game.render.thumbnail import thumbnail
from game.screens.parts.palette import draw_tile, stamp_tip
from game.screens.parts.workbench import Workbench
from game.ui.frame import Spot, Ui
from game.ui.layout import GAP, take_bottom, take_left, take_right, take_top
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


def draw_brief(ui: Ui, area: Rect, level: Level, statuses: tuple[Status, ...]) -> None:
    theme = ui.theme
    for line in wrapped(_(level.title), area.w)[:2]:
        ui.text(line, take_top(area, LINE), theme.accent, bold=True)
    take_top(area, GAP // 2)
    shapes = [goal.cells(level) for goal in level.goals if goal.piece and not goal.anchored][:3]
    if shapes:
        row = take_bottom(area, _TILE + GAP, GAP // 2)
        ui.text(_("Target"), take_left(row, _TILE + GAP), theme.dim)
        for shape in shapes:
            box = take_left(row, min(2 * _TILE, (area.w - _TILE) // len(shapes) - GAP), GAP // 2)
            ui.surface.blit(thumbnail(shape, level.world.rule, box.size, theme, 12), box)
            ui.outline(box, theme.target)
    width = area.w - GAP - GAP // 2
    lines: list[_Line] = [(text, theme.text, "") for text in wrapped(_(level.brief), width)]
    lines.append(("", theme.text, ""))
    for goal, status in zip(level.goals, statuses, strict=True):
        icon = {Status.HOLDS: "tick", Status.LOST: "close"}.get(status, "box")
        colour = (
            theme.bad if status is Status.LOST else theme.accent if status is Status.HOLDS else theme.text
        )
        texts = wrapped(goal.describe(level), width - _MARK)
        lines += [(text, colour, " " if n else icon) for n, text in enumerate(texts)]
    lines += [(text, theme.dim, "") for text in wrapped(_deadline(level), width)]
    rows = take_top(area, min(area.h, len(lines) * LINE), GAP)
    item_list(ui, "brief", rows, Items(len(lines), lambda n, row, _ink: _draw_line(ui, row, lines[n])), LINE)


def draw_legend(ui: Ui, area: Rect, level: Level, counts: bool, ahead: int | None) -> None:
    """What the marks on the board mean, as far as there is room at the bottom of `area`."""
    theme, kinds = ui.theme, {goal.kind for goal in level.goals if goal.anchored}
    marks: list[tuple[object, Colour, Mark, str]] = [
        ("pattern" in kinds, theme.target, "ring", _("Target")),
        (level.build, theme.zone, "ring", _("Build zone")),
        ("avoid" in kinds, theme.danger, "cross", _("Keep out")),
        ("protect" in kinds, theme.danger, "ring", _("Protect")),
        (counts, theme.newborn, "hoop", _("Will be born")),
        (counts, theme.danger, "fill", _("Will die")),
        (ahead, theme.newborn, "dot", _("Alive in generation {n}").format(n=ahead)),
        (ahead, theme.survivor, "speck", _("Alive on the way")),
    ]
    shown = [mark[1:] for mark in marks if mark[0]][: max(0, (area.h - GAP) // LINE)]
    area = take_bottom(area, len(shown) * LINE + GAP)
    for colour, mark, text in shown:
        row = take_top(area, LINE)
        swatch = ui.surface.subsurface(take_left(row, LINE, 6))
        swatch.fill(theme.background)
        view = View(Camera(0.5, 0.5, LINE - 4), SQUARE, swatch.get_size())
        Overlay(swatch, view, level.world, theme).mark(Pattern.of([(0, 0)]), colour, mark)
        ui.text(text, row, theme.dim, may_cut=True)


def _draw_line(ui: Ui, row: Rect, line: _Line) -> None:
    text, colour, icon = line
    mark = take_left(row, _MARK - 6, 6) if icon else row
    if icon.strip():
        ui.icon(icon, mark, colour)
    ui.text(text, row, colour)


def _deadline(level: Level) -> str:
    if level.earliest == level.generations:
        text = _("In generation {last}.")
    else:
        text = _("In generations {first} to {last}.") if level.earliest > 1 else _("By generation {last}.")
    hold = " " + _("It must last {n} more.").format(n=level.hold) if level.hold else ""
    return text.format(first=level.earliest, last=level.generations) + hold


def draw_score(ui: Ui, area: Rect, attempt: Attempt, record: Record) -> None:
    """Cost and stars, taken off the bottom of `area`."""
    level, row = attempt.level, take_bottom(area, LINE, GAP // 2)
    best = _("Your best cost is {n}.").format(n=record.cost) if record.cost is not None else ""
    about = _("Cost is the cells you place. The stars are for a win, a win at par, and a win without hints.")
    ui.add(Spot("score", row.copy(), tip=f"{about} {best}"))
    stars(ui, take_right(row, 60), record.stars)
    text = _("Cost {cost}, par {par}") if level.par is not None else _("Cost {cost}")
    ui.text(text.format(cost=level.cost(attempt.placements), par=level.par), row, may_cut=True)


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
            draw_tile(ui, tile, stamp, ui.bindings.shown(f"stamp_{n + 1}") if n < 9 else "")
        else:
            ui.icon("pencil", tile.move(-4, -6), ink, 3)
        count = f"×{left.stamps[stamp.id] if stamp else left.cells}"
        badge = Rect(0, 0, min(tile.w - 2, 8 * len(count) + 4), 16).move_to(
            bottomright=(tile.right - 1, tile.bottom - 1)
        )
        ui.fill(badge, ui.theme.well)
        ui.text(count, badge, align="centre", may_cut=True)

    def pick(n: int) -> None:
        bench.choose("draw")
        bench.take(tools[n])
        ui.memory.focus = None

    def tip(n: int) -> str:
        stamp = tools[n]
        return (
            stamp_tip(stamp) if stamp else _("Single cells. Click to place one, and again to take it back.")
        )

    in_hand = bench.held.stamp if bench.held else None
    current = tools.index(in_hand) if in_hand in tools and (in_hand or bench.tool == "draw") else None
    item_list(
        ui, "tools", section, Items(len(tools), draw, pick, tip=tip, current=current), _TILE, across, gap=2
    )
