"""The end of a chapter: its whole machine starts up, and the camera flies with the first glider."""

from pygame import Rect

from game.base.i18n import _, ngettext
from game.puzzles.campaign.chapters import Chapter
from game.puzzles.campaign.floors import HEIGHT, WIDTH, floors
from game.puzzles.campaign.progression import Campaign
from game.render.text import LINE
from game.screens.levels.ending import EndingScreen
from game.screens.levels.floor_view import SPEED, FloorView
from game.screens.puzzle.win import draw_burst
from game.ui.app import App
from game.ui.frame import Ui, text_width
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, take_bottom, take_top
from game.ui.widgets import button, stars

_FLIGHT_SECONDS, _BURST_SECONDS = 6.0, 2.5


class ChapterEndScreen(Layer):
    """Shown once, when a chapter's last level is won."""

    def __init__(self, app: App, campaign: Campaign, chapter: Chapter) -> None:
        super().__init__(app)
        self.campaign, self.chapter = campaign, chapter
        floor = [floor for floor in floors(tuple(campaign.chapters)) if floor.chapter is chapter][-1]
        won = frozenset(filter(campaign.won, floor.every))
        self._view = FloorView(floor, won, None if app.settings.reduced_motion else 0)
        self._arrived_at: float | None = -_BURST_SECONDS if app.settings.reduced_motion else None
        self.memory.focus = "onward"
        app.sound("run")

    @property
    def _flown(self) -> float:
        """The share of its way that the first glider has come."""
        return min(1.0, self._view.machine.generation / self._view.full_at)

    def update(self, seconds: float) -> bool:
        if self.app.settings.reduced_motion:
            return False
        passed = self._passed()
        self._view.update(seconds, self._view.full_at / _FLIGHT_SECONDS if self._flown < 1 else SPEED)
        if self._flown == 1 and self._arrived_at is None:
            self._arrived_at = self.app.time
            self.app.sound("win")
        elif self._passed() > passed:
            self.app.sound("star")
        return True

    def _passed(self) -> int:
        now = self._view.machine.generation
        return sum(station.arrival <= now for station in self._view.floor.plan.stations)

    def escape(self) -> None:
        if self.campaign.finished() and not self.chapter.shared:
            self.app.swap(self, EndingScreen(self.app, *self.campaign.star_totals()))
        else:
            self.leave()

    def draw(self, ui: Ui) -> None:
        theme = ui.theme
        ui.fill(ui.area, theme.well)
        zoom = max(4, (ui.area.h - 330) // HEIGHT)
        area = centred((ui.area.w, HEIGHT * zoom + 280), ui.area)
        ui.text(_("Chapter complete"), take_top(area, 2 * LINE, GAP), theme.text, "centre", scale=2)
        scale = max(2, min(4, area.w // max(1, text_width(_(self.chapter.title)))))
        ui.text(
            _(self.chapter.title),
            take_top(area, 4 * LINE, GAP),
            theme.target,
            "centre",
            scale=scale,
            may_cut=True,
        )
        stage = take_top(area, HEIGHT * zoom, GAP)
        self._draw_machine(ui, stage, zoom)
        onward = centred((240, ROW + GAP), take_bottom(area, ROW + GAP, GAP))
        button(ui, "onward", onward, _("Continue"), self.escape, on=True)
        earned, total = self.campaign.star_totals(self.chapter.every)
        score = _("{n} of {total} stars").format(n=round(earned * self._flown), total=total)
        ui.text(score, take_top(area, 2 * LINE + GAP), theme.accent, "centre", scale=2)
        ui.paragraph(self._outlook(), area.inflate(-4 * GAP, 0), align="centre")
        if self._arrived_at is not None and (age := ui.time - self._arrived_at) < _BURST_SECONDS:
            draw_burst(ui, stage.center, age / _BURST_SECONDS)

    def _draw_machine(self, ui: Ui, stage: Rect, zoom: int) -> None:
        floor = self._view.floor
        length = min(WIDTH, floor.lamp.box.right + 12) * zoom
        left = max(0, min(length - stage.w, round(length * self._flown) - stage.w // 2))
        ui.fill(stage, ui.theme.background)
        self._view.draw(self.app, ui.surface, (-left, stage.y), zoom, gold=self._flown == 1)
        for entry in floor.entries[: self._passed()]:
            x, y = floor.signs[entry]
            sign = Rect(0, 0, 60, ROW).move_to(center=(x * zoom - left, stage.y + y * zoom))
            stars(ui, sign, self.campaign.stars(entry))
        ui.outline(stage.inflate(2, 0), ui.theme.frame)

    def _outlook(self) -> str:
        campaign, lines = self.campaign, []
        if self.chapter.shared:
            lines.append(_('"Hand in" on the map saves your solutions, for you to send.'))
        elif not campaign.finished() and (following := campaign.following(self.chapter.entries[-1])):
            chapter = campaign.chapter_of(following)
            lines.append(_("Next: {title}").format(title=_(chapter.title)) + f". {_(chapter.blurb)}")
        if bonus := [entry for entry in self.chapter.bonus if not campaign.won(entry)]:
            waiting = ngettext("{n} bonus level is waiting.", "{n} bonus levels are waiting.", len(bonus))
            lines.append(f"{waiting.format(n=len(bonus))} {campaign.why_locked(bonus[0])}".strip())
        return "\n".join(lines)
