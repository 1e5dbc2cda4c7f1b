"""The screen of a Yesterday puzzle."""

from functools import partial
from pathlib import Path

from game.base.errors import GliderError
from game.base.file_watcher import FileWatcher
from game.base.i18n import _
from game.formats.document import Document
from game.life.rule import LIFE
from game.life.world import Edges, World
from game.puzzles.attempt import Pieces
from game.puzzles.campaign.chapters import overridden
from game.puzzles.files.reader import load_level
from game.puzzles.level import Level
from game.puzzles.yesterday import wording
from game.puzzles.yesterday.puzzle import squares_in
from game.puzzles.yesterday.saved_marks import SavedMarks
from game.puzzles.yesterday.session import FREE_SLIPS, YesterdaySession
from game.render.text import LINE
from game.render.theme import Colour
from game.screens.packs.handing_in import solution_handlers
from game.screens.puzzle.exporting import ask_to_save_level
from game.screens.puzzle.screen import PlayedFrom
from game.screens.sandbox.screen import SandboxScreen
from game.screens.yesterday.boards import BoardsPainter
from game.screens.yesterday.layout import BoardPlace, side_by_side
from game.screens.yesterday.marking import Marker
from game.screens.yesterday.toolbar import draw_toolbar
from game.screens.yesterday.victory import Victory
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, inset, take_bottom, take_top
from game.ui.lists import scrolling_text

_NOTES = 4 * LINE + 2 * GAP
_TEXT_WIDTH = 960
_MARGIN = 16


class YesterdayScreen(Layer):
    """Yesterday and today side by side, with a few lines of words below."""

    def __init__(self, app: App, level: Level, played_from: PlayedFrom) -> None:
        super().__init__(app)
        self.played_from = played_from
        self._saved = SavedMarks(app.warn) if played_from.progress else None
        self._watch = FileWatcher(played_from.path) if played_from.path else None
        self._counts = True
        self.places: tuple[BoardPlace, ...] = ()
        self._begin(level)

    def _begin(self, level: Level) -> None:
        self.session = YesterdaySession(level, self.played_from.progress, self.played_from.path, self._saved)
        self.marker = Marker(self.app, self.session)
        self.victory: Victory | None = None
        self.file_error = ""
        self._warned = False
        """Whether the player has just been told what a hint costs."""
        self.memory.focus, self.arrows_move_focus = None, False

    @property
    def level(self) -> Level:
        return self.session.level

    def handlers(self) -> dict[str, Handler]:
        session, marker = self.session, self.marker
        playing, tried = not session.won, session.marks.tried
        markable = session.hint and session.hint.found.squares
        mine = session.puzzle.pieces(session.marks.all.alive) or session.record.best
        return solution_handlers(self.app, self.level, self.played_from.path, mine, self.show_solution) | {
            "draw": Handler(
                partial(setattr, marker, "alive", True), playing, marker.alive, _("Clicks mark alive")
            ),
            "erase": Handler(
                partial(setattr, marker, "alive", False), playing, not marker.alive, _("Clicks mark dead")
            ),
            "what_if": Handler(
                session.suppose if tried is None else session.take_back, playing, tried is not None
            ),
            "keep_what_if": Handler(session.keep_tried, playing and tried is not None),
            "undo": Handler(session.undo, playing and session.history.can_undo),
            "redo": Handler(session.redo, playing and session.history.can_redo),
            "clear": Handler(session.clear, playing and bool(session.marks.all.squares)),
            "hint": Handler(self._hint, playing and tried is None, label=_("Mark it") if markable else ""),
            "counts": Handler(partial(setattr, self, "_counts", not self._counts), playing, self._counts),
            "to_sandbox": Handler(self._to_sandbox, session.won),
            "save_level": Handler(lambda: ask_to_save_level(self.app, self.level)),
        }

    def show_solution(self, pieces: Pieces, run: bool = False) -> None:
        """There is nothing to run: the marks are judged as they are made."""
        self.session.mark_only(self.session.puzzle.bits(self.level.united(pieces)))

    def help_lines(self) -> list[str]:
        return [
            _("Click or Space marks a square alive; right click or X marks it dead. Again rubs it out."),
            _("A number on today's board counts that square's live neighbours yesterday, so far."),
        ]

    def _hint(self) -> None:
        self._warned = self.session.hint_costs_a_star and not self._warned
        if not self._warned:
            self.session.take_hint(self.marker.square)
            # The cursor lights a square and has a caption, which must be about the same place.
            if (hint := self.session.hint) and (about := hint.clues or hint.found.squares):
                self.marker.cursor = self.session.puzzle.cell(next(iter(squares_in(about))))

    def _to_sandbox(self) -> None:
        """Set the answer running, with room round it."""
        puzzle = self.session.puzzle
        world = World(LIFE, puzzle.width + 2 * _MARGIN, puzzle.height + 2 * _MARGIN, Edges.TORUS)
        cells = puzzle.pattern(self.session.known.alive).moved(_MARGIN, _MARGIN)
        self.app.open(sandbox := SandboxScreen(self.app, Document(cells, world, name=_(self.level.title))))
        sandbox.clock.run(True)

    def key(self, chord: str) -> bool:
        return not self.session.won and self.marker.key(chord)

    def escape(self) -> None:
        if self.session.won or not (
            self.session.hint or self._warned or self.session.marks.tried is not None
        ):
            self.leave()
        else:
            self.session.hint, self._warned = None, False
            self.session.take_back()

    def update(self, seconds: float) -> bool:
        if self._watch and self._watch.saved(seconds):
            self._reload(self._watch.path)
            return True
        if self.session.won and not self.victory:
            self._celebrate()
        return bool(self.victory and self.victory.update(seconds))

    def _celebrate(self) -> None:
        self.session.save()
        self.app.inputs.let_go()
        choices = [
            self.played_from.onward(self) or (_("Back"), self.leave),
            (_("Watch it live"), self._to_sandbox),
            (_("Try again"), lambda: self._begin(self.level)),
        ]
        # Someone's solution tells neither of their slips nor of their hints.
        earned = self.session.record.stars[: 1 if self.played_from.replay else None]
        self.victory = Victory(self.app, self.session.famous_name, earned, choices)
        self.memory.focus, self.arrows_move_focus = "choice.0", True

    def _reload(self, path: Path) -> None:
        self.session.save()
        try:
            self._begin(overridden(load_level(path), self.played_from.overrides))
        except GliderError as error:
            self.file_error = error.brief
        else:
            self.app.say(_("Reloaded {file}").format(file=path.name))

    def settle(self) -> None:
        if self.victory:
            self.victory.finish()

    def keep(self) -> None:
        self.session.save()

    def closed(self) -> None:
        self.session.save()

    def draw(self, ui: Ui) -> None:
        area, session = ui.area, self.session
        ui.fill(area, ui.theme.well)
        draw_toolbar(ui, ui.panel(take_top(area, ROW + 2 * GAP)), self, session)
        notes = ui.panel(take_bottom(area, _NOTES))
        notes = centred((_TEXT_WIDTH, notes.h), notes)
        caption = inset(take_bottom(area, 2 * LINE + GAP), GAP // 2)
        self.places = yesterday, today = side_by_side(session.puzzle, inset(area, GAP))
        pointed = self._pointed(ui)
        revealed = self.victory.revealed if self.victory else 0.0
        BoardsPainter(ui, session, yesterday, today, pointed, self._counts, revealed).paint()
        if self.victory:
            ui.text(
                self.victory.caption if revealed == 1 else "", caption, ui.theme.accent, "centre", bold=True
            )
            self.victory.draw(ui, notes, yesterday.rect)
            return
        ui.add(self.marker.spot("yesterday", yesterday))
        ui.add(self.marker.spot("today", today))
        if pointed is None:
            ui.paragraph(
                _("Click marks alive, right click marks dead.\nOr use the arrows, Space and X."),
                caption,
                ui.theme.dim,
                "centre",
            )
        else:
            ui.paragraph(wording.demand(session.puzzle, session.known, pointed), caption, None, "centre")
            ui.paragraph(
                wording.so_far(session.puzzle, session.known, pointed), caption, ui.theme.dim, "centre"
            )
        scrolling_text(ui, "notes", notes, *self._notes(ui))

    def _pointed(self, ui: Ui) -> int | None:
        """The square under the mouse on either board or, after a key, under the cursor."""
        if self.session.won:
            return None
        by_mouse = (self.marker.point(place, ui.mouse) for place in self.places if ui.mouse)
        return self.marker.square if self.app.inputs.by_keyboard or any(by_mouse) else None

    def _notes(self, ui: Ui) -> tuple[str, Colour]:
        """The one thing that most needs saying."""
        session, theme = self.session, ui.theme
        if self.file_error:
            return self.file_error, theme.bad
        if session.hint:
            return session.hint.text, theme.text
        if self._warned:
            return _("A hint gives up the star for winning without one. Ask again to take it."), theme.accent
        if session.broken:
            supposing = session.marks.tried is not None
            text = wording.contradiction(session.puzzle, session.broken, supposing)
            return text if supposing or session.record.at_par else f"{text}\n{self._slips()}", theme.bad
        if session.marks.tried is not None:
            return _(
                "What if? Suppose one square alive or dead, and mark what follows. "
                "If that leads to a contradiction, take it back: the opposite is true."
            ), theme.accent
        return _(self.level.brief), theme.text

    def _slips(self) -> str:
        if self.session.slips > FREE_SLIPS:
            return _("That is too many slips for the second star. Another try can still earn it.")
        text = _("Slips: {n}. The second star allows {most}.")
        return text.format(n=self.session.slips, most=FREE_SLIPS)
