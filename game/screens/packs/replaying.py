"""Looking through a hand-in. Its replays leave no trace on the player's own progress."""

from contextlib import suppress
from functools import partial

from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Progress
from game.puzzles.attempt import Pieces
from game.puzzles.files.hand_in import HandIn
from game.puzzles.level import Level
from game.puzzles.packs.answers import legal_pieces, levels_answered
from game.puzzles.packs.marking import AnswerResult, outcome_of
from game.render.text import LINE
from game.render.theme import Colour
from game.screens.level_screens import level_screen
from game.screens.puzzle.screen import PlayedFrom
from game.ui.app import App
from game.ui.dialog import CHROME, Choice, Dialog
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, take_bottom, take_left, take_right
from game.ui.lists import Items, item_list

_MOST_ROWS = 10


def open_hand_in(app: App, hand_in: HandIn) -> None:
    """List its answers, and replay the first that can be."""
    app.open(dialog := HandInDialog(app, hand_in))
    if (first := dialog.following(-1)) is not None:
        dialog.replay(first)


class HandInDialog(Dialog):
    """Each answer of a hand-in, judged afresh."""

    def __init__(self, app: App, hand_in: HandIn) -> None:
        super().__init__(app)
        self._hand_in, self._entries = hand_in, levels_answered(hand_in)
        self.title = (
            _("Solutions by {name}").format(name=hand_in.player) if hand_in.player else _("Solutions")
        )
        self.size = 640, CHROME + min(_MOST_ROWS, len(self._entries)) * ROW + 3 * LINE + GAP
        self.outcomes: list[AnswerResult] = []
        self._index, self.memory.focus = 0, "answers"
        self._job = app.in_background(self._judge, lambda _nothing: None)

    def _judge(self, progress: Progress) -> None:
        for answer, entry in zip(self._hand_in.answers, self._entries, strict=True):
            progress(len(self.outcomes) / len(self._entries))
            missing = AnswerResult(None, _("You do not have this level."))
            self.outcomes.append(outcome_of(answer, entry) if entry else missing)

    def update(self, seconds: float) -> bool:
        return not self._job.done

    def closed(self) -> None:
        self._job.cancel()

    def _placed(self, n: int) -> tuple[Level, Pieces]:
        if (entry := self._entries[n]) is None:
            raise GliderError(_("You do not have this level."))
        return entry.playable(), legal_pieces(self._hand_in.answers[n], entry.playable())

    def following(self, after: int) -> int | None:
        """The next answer that can be put on its board."""
        for n in range(after + 1, len(self._entries)):
            with suppress(GliderError):
                self._placed(n)
                return n
        return None

    def replay(self, n: int, after: Layer | None = None) -> None:
        def onward(screen: Layer) -> Choice | None:
            following = self.following(n)
            return None if following is None else (_("Next answer"), partial(self.replay, following, screen))

        (level, pieces), self._index = self._placed(n), n
        self.app.open(screen := level_screen(self.app, level, PlayedFrom(None, onward=onward, replay=True)))
        if after:
            self.app.close(after)
        screen.show_solution(pieces, run=True)
        self.app.say(f"{self.title}: {n + 1}/{len(self._entries)}")

    def choices(self) -> list[Choice]:
        return [(_("Replay"), lambda: self.replay(self._index)), (_("Close"), self.leave)]

    def body(self, ui: Ui, area: Rect) -> None:
        why = self.outcomes[self._index].why if self._index < len(self.outcomes) else ""
        ui.paragraph(why, take_bottom(area, 3 * LINE, GAP), ui.theme.bad, may_cut=True)
        visit = partial(setattr, self, "_index")
        items = Items(
            len(self._entries), partial(self._draw_row, ui), self.replay, visit, current=self._index
        )
        item_list(ui, "answers", area, items, ROW)

    def _draw_row(self, ui: Ui, n: int, row: Rect, ink: Colour) -> None:
        entry, mark, score = self._entries[n], take_left(row, ROW), take_right(row, 216, GAP).move(-GAP, 0)
        level = entry.level if entry else None
        ui.text(_(level.title) if level else self._hand_in.answers[n].level, row, ink, may_cut=True)
        if n >= len(self.outcomes):
            return
        cost, par = self.outcomes[n].cost, level.par if level else None
        ui.icon("close" if cost is None else "tick", mark, ink)
        text = (
            _("Not won") if cost is None else _("Cost {cost}") if par is None else _("Cost {cost}, par {par}")
        )
        ui.text(text.format(cost=cost, par=par), score, ink, "right", may_cut=True)
