"""A level on A4 paper, to be worked with a pencil, and its answer sheet."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from game.base.errors import GliderError
from game.base.i18n import _
from game.circuits.contract import Contract
from game.life.pattern import Cell, Pattern, Rect
from game.life.rule import LIFE
from game.life.world import Edges, World
from game.play.pieces import stamp_shape, stamp_title
from game.puzzles.deadline import deadline_text
from game.puzzles.judging.judge import Verdict, judge
from game.puzzles.level import Level
from game.puzzles.yesterday.puzzle import YesterdayPuzzle, puzzle_of
from game.render.text import CHAR, LINE, cut
from game.studio.printing.diagram import Diagram
from game.studio.printing.sheet import PALE, WHITE, Sheet, oblong, oval

_WIDTH, _HEIGHT = 793, 1122
_MARGIN, _GAP = 56, 12
_AXES = 28
"""The room for the numbers above and beside a board."""
_CELL = Pattern.of([(0, 0)])

_Mark = Callable[[Diagram, Pattern], None]


def worksheet(level: Level) -> Sheet:
    return _Page(level, None).sheet


def answer_sheet(level: Level) -> Sheet:
    """The worksheet with the level's own solution filled in."""
    verdict = judge(level, level.solution)
    if not verdict.won:
        raise GliderError(_("the solution does not win. {why}").format(why=verdict.explanation))
    return _Page(level, verdict).sheet


class _Page:
    """Laid out from the top down: the sheet's height is how far it has got."""

    def __init__(self, level: Level, answer: Verdict | None) -> None:
        self.sheet, self._level, self._answer = Sheet(_WIDTH, _MARGIN), level, answer
        self._placed = level.united(level.solution) if answer else Pattern()
        self._key: list[tuple[_Mark, str]] = []
        self._heading()
        if puzzle := puzzle_of(level):
            self._yesterday(puzzle)
        elif level.contract:
            self._circuit(level.contract)
        else:
            self._puzzle()
        self._write_key()
        self.sheet.height = max(_HEIGHT, self.sheet.height + _MARGIN)

    def _say(self, text: str, bold: bool = False) -> None:
        self.sheet.paragraph(text, _MARGIN, bold=bold)
        self.sheet.height += _GAP // 2 * bool(text)

    def _heading(self) -> None:
        sheet = self.sheet
        corner = _("Answer sheet") if self._answer else _("Name:") + " " + "_" * 28
        sheet.write(corner, (_WIDTH - _MARGIN, _MARGIN - LINE / 2), anchor="end", bold=bool(self._answer))
        sheet.height += _GAP
        sheet.paragraph(_(self._level.title), _MARGIN, 2, bold=True)
        sheet.stroke([[(_MARGIN, sheet.height + 4), (_WIDTH - _MARGIN, sheet.height + 4)]], 2)
        sheet.height += _GAP + 4
        self._say(_(self._level.brief))

    def _yesterday(self, puzzle: YesterdayPuzzle) -> None:
        self._say(_("Shade the blank squares that were alive yesterday, so that today follows."), bold=True)
        self._say(self._rule())
        yesterday, today = self._boards([_("Yesterday"), _("Today")], lettered=True)
        self._mark(yesterday, puzzle.pattern(puzzle.given.alive), Diagram.live, _("Alive"))
        dead = puzzle.pattern(puzzle.given.dead)
        self._mark(yesterday, dead, Diagram.crosses, _("Known to have been dead"))
        self._mark(yesterday, self._placed, Diagram.discs, _("The answer"))
        today.live(puzzle.pattern(puzzle.today))

    def _puzzle(self) -> None:
        level, answer = self._level, self._answer
        self._say(self._rule())
        for n, goal in enumerate(level.goals, 1):
            self._say(f"{n}. {goal.describe(level)}", bold=True)
            if goal.piece and not goal.anchored:
                self._shapes([("", goal.cells(level))])
        self._say(deadline_text(level))
        self._tools()
        titles = [_("Generation {n:,}").format(n=n) for n in ((0, answer.won_at) if answer else (0,))]
        boards = self._boards(titles, barred=Pattern.filled(level.world.rect) - level.zone)
        self._mark(boards[0], level.start_cells, Diagram.live, _("Alive"))
        self._mark(boards[0], self._placed, Diagram.discs, _("The answer"))
        if answer:
            boards[1].live(answer.trace[answer.won_at or 0].cells)
            self._say(f"{answer.explanation} {_('Cost {cost}').format(cost=answer.cost)}.", bold=True)
        self._goals(boards[0])

    def _circuit(self, contract: Contract) -> None:
        for n, case in enumerate(contract.cases, 1):
            given, wanted = (
                ", ".join(map(" = ".join, tapes.items())) for tapes in (case.inputs, case.outputs)
            )
            self.sheet.paragraph(f"{n}. {given} -> {wanted}", _MARGIN)
        self.sheet.height += _GAP // 2
        names = ", ".join(_(contract.kit[part].name) for part in contract.parts)
        self._say(_("You may place: {tools}.").format(tools=names))
        (board,) = self._boards([""])
        board.live(self._level.start_cells | self._placed)
        for part in contract.machine(self._level.solution if self._answer else ()):
            x, y = board.at((part.rect.x - 1, part.rect.y - 1))
            self.sheet.stroke(
                [oblong(x, y, (part.rect.w + 2) * board.pitch, (part.rect.h + 2) * board.pitch)]
            )
        for port in (*contract.floor.inputs, *contract.floor.outputs):
            (x, y), (dx, dy) = board.centre(port.centre), port.lane.heading
            self.sheet.arrow((x - 12 * dx, y - 12 * dy), (x + 12 * dx, y + 12 * dy), 2)
            self._tag(port.name, (x - 20 * dx, y - 20 * dy))

    def _rule(self) -> str:
        world = self._level.world
        life = _("A cell is born with 3 neighbours, and lives on with 2 or 3.")
        rule = life if world.rule == LIFE else _("The rule is {rule}.").format(rule=world.rule)
        return " ".join([rule, *_edges(world)])

    def _tools(self) -> None:
        level = self._level
        stamps = [
            (f"{stamp_title(name, level.shapes)} × {n}", stamp_shape(name, level.shapes))
            for name, n in level.tools.stamps.items()
            if n
        ]
        cells = [(f"{_('Single cells')} × {level.tools.cells}", _CELL)] * bool(level.tools.cells)
        self._say(_("You may place:"))
        self._shapes(cells + stamps)
        self._say(" ".join(_restrictions(level)) if stamps else "")

    def _shapes(self, shapes: list[tuple[str, Pattern]]) -> None:
        """Small pictures in rows, each with its name beside it."""
        sheet, x, tallest = self.sheet, _MARGIN + 3.0 * CHAR, 0.0
        for name, shape in shapes:
            picture = Diagram(sheet, self._level.world.rule.lattice, shape.box, (200, 96), 12)
            width = picture.width + (len(name) + 4) * CHAR
            if x + width > _WIDTH - _MARGIN and tallest:
                x, sheet.height, tallest = _MARGIN + 3 * CHAR, sheet.height + tallest + _GAP, 0
            picture.corner = x, sheet.height
            picture.grid()
            picture.live(shape)
            sheet.write(name, (x + picture.width + CHAR, sheet.height + min(LINE, picture.height) / 2))
            x, tallest = x + math.ceil(width), max(tallest, math.ceil(picture.height))
        sheet.height += tallest + _GAP

    def _boards(
        self, titles: list[str], lettered: bool = False, barred: Pattern | None = None
    ) -> list[Diagram]:
        """Empty boards side by side, as large as the rest of the page allows."""
        sheet, world, boards = self.sheet, self._level.world, []
        top, share = sheet.height + _GAP + LINE + _AXES, (_WIDTH - 2 * _MARGIN) // len(titles)
        room = share - _AXES - _GAP, max(360, _HEIGHT - top - _MARGIN - 4 * LINE)
        for n, title in enumerate(titles):
            boards.append(board := Diagram(sheet, world.rule.lattice, world.rect, room, 44))
            board.corner = _MARGIN + n * share + (share + _AXES - board.width) // 2, top
            middle = board.corner[0] + board.width / 2
            sheet.write(title, (middle, top - _AXES - LINE / 2), anchor="middle", bold=True)
            if barred and not n:
                self._mark(board, barred, partial(Diagram.shade, ink=PALE), _("No building here"))
            board.grid()
            board.axes(lettered)
        sheet.height = top + math.ceil(boards[0].height) + 2 * _GAP
        return boards

    def _goals(self, board: Diagram) -> None:
        numbers: dict[Cell, list[str]] = {}
        for n, goal in enumerate(self._level.goals, 1):
            if goal.anchored and (cells := goal.cells(self._level)):
                if goal.kind == "pattern":
                    board.discs(cells & (self._level.start_cells | self._placed), 0.5, WHITE)
                    self._mark(board, cells, Diagram.rings, _("To be made"))
                else:
                    board.border(cells, dashed=goal.kind != "protect")
                if goal.kind == "avoid":
                    self._mark(board, cells, Diagram.crosses, _("Keep out"))
                numbers.setdefault(next(iter(cells)), []).append(str(n))
        for cell, shared in numbers.items():
            x, y = board.centre(cell)
            self._tag(",".join(shared), (x - board.pitch / 2 - 7, y - board.pitch / 2 - 7))

    def _tag(self, text: str, at: tuple[float, float]) -> None:
        text = cut(text, 12 * CHAR)
        rim = [oval(at, len(text) * CHAR / 2 + 5, 9)]
        self.sheet.fill(rim, WHITE)
        self.sheet.stroke(rim)
        self.sheet.write(text, at, anchor="middle", bold=True)

    def _mark(self, board: Diagram, cells: Pattern, mark: _Mark, meaning: str) -> None:
        """Draw a mark, and put it in the key."""
        mark(board, cells)
        if cells and meaning not in (known for _mark, known in self._key):
            self._key.append((mark, meaning))

    def _write_key(self) -> None:
        sheet, x = self.sheet, _MARGIN
        for mark, meaning in self._key:
            if x + (len(meaning) + 3) * CHAR > _WIDTH - _MARGIN:
                x, sheet.height = _MARGIN, sheet.height + LINE + _GAP
            sample = Diagram(sheet, self._level.world.rule.lattice, Rect(0, 0, 1, 1), (LINE, LINE))
            sample.corner = x, sheet.height
            mark(sample, _CELL)
            sample.grid()
            sheet.write(meaning, (x + 3 * CHAR, sheet.height + LINE / 2))
            x += (len(meaning) + 6) * CHAR
        sheet.height += LINE


def _edges(world: World) -> Iterator[str]:
    if world.edges is Edges.SPHERE:
        yield _("The top edge joins the left one, and the bottom edge joins the right one.")
        return
    pairs = _("The left and right edges are joined"), _("The top and bottom edges are joined")
    for text, joined, twisted in zip(pairs, world.joins, world.twists, strict=True):
        if joined:
            yield text + (_(", with a twist.") if twisted else ".")
    if not all(world.joins):
        yield _("Nothing lives beyond the wall.")


def _restrictions(level: Level) -> Iterator[str]:
    for transform, text in (
        ("rotate", _("Stamps may not be turned in this level.")),
        ("flip", _("Stamps may not be flipped in this level.")),
        ("phase", _("Stamps may not change phase in this level.")),
    ):
        if transform not in level.tools.transforms:
            yield text
