"""The campaign's screen: the map, and what is said of the level under the cursor."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.base.i18n import _
from game.puzzles.campaign.chapters import Chapter, Entry, chapters
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.campaign.progression import Campaign
from game.puzzles.level import Level
from game.puzzles.packs.shelf import kept_packs
from game.puzzles.yesterday.reasoning import is_yesterday
from game.render.text import LINE
from game.screens.level_screens import level_screen
from game.screens.levels.chapter_end import ChapterEndScreen
from game.screens.levels.endless_screen import EndlessScreen
from game.screens.levels.level_picture import level_picture
from game.screens.levels.map_view import MapView, map_width
from game.screens.levels.own_screen import OwnLevelsScreen, paste_text
from game.screens.levels.pack_bar import PACK_BAR, draw_pack_bar, pack_handlers
from game.screens.levels.signs import star_count
from game.screens.page import page
from game.screens.puzzle.field_guide import GuideDialog
from game.screens.puzzle.screen import PlayedFrom
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Choice
from game.ui.frame import Ui, text_width
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, take_bottom, take_left, take_right, take_top
from game.ui.widgets import action_button, button, button_width, stars

_PANEL = 5 * LINE + 3 * GAP


class LevelsScreen(Layer):
    """Levels are played from here, and each win comes back here to be seen."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._lay_out((*kept_packs(), *chapters()), PlayerProgress(app.warn))
        self.news = ""
        """What the last win opened."""
        self._played: Entry | None = None
        self._returned = False
        self.memory.focus = "map"

    def _lay_out(self, every: Sequence[Chapter], progress: PlayerProgress) -> None:
        self.campaign = Campaign(every, progress)
        self.map = MapView(self.app, self.campaign, self._play)
        self._wins, self._closed = self.campaign.wins(), self.campaign.closed()

    def _take_in_packs(self) -> None:
        """A pack may have been added, changed or removed."""
        every, chosen = (*kept_packs(), *chapters()), self.map.chosen
        if every != self.campaign.chapters:
            self._lay_out(every, self.campaign.progress)
            self._played = None
            self.map.choose(next((e for each in every for e in each.every if e == chosen), self.map.chosen))

    def show_pack(self, pack: Chapter) -> None:
        self._take_in_packs()
        self.map.visit(next(chapter for chapter in self.campaign.chapters if chapter.root == pack.root))

    @property
    def _chapter(self) -> Chapter:
        return self.campaign.chapter_of(self.map.chosen)

    def handlers(self) -> dict[str, Handler]:
        return pack_handlers(self.app, self._chapter, self.campaign.progress, self._take_in_packs) | {
            "guide": Handler(lambda: self.app.open(GuideDialog(self.app))),
            "paste": Handler(self._paste),
        }

    def help_lines(self) -> Sequence[str]:
        return (
            _("Click a level's number, or go to it with the arrows and press Enter."),
            _("The wheel, Page Up and Page Down go from chapter to chapter."),
        )

    def _paste(self) -> None:
        if paste_text(self.app):
            self._own_levels()

    def _own_levels(self) -> None:
        self.app.open(OwnLevelsScreen(self.app, self.campaign.progress))

    def _play(self, entry: Entry) -> None:
        if self.campaign.why_locked(entry):
            self.app.sound("refuse")
            return
        cards = self.campaign.chapter_of(entry).cards
        setting = PlayedFrom(self.campaign.progress, entry.path, partial(self._onward, entry), cards=cards)
        self.app.open(level_screen(self.app, entry.playable(), setting))
        self._played = entry

    def _onward(self, won: Entry, screen: Layer) -> Choice:
        """The campaign comes back to the map after every win. A pack goes straight on."""
        following = self.campaign.following(won) if self.campaign.chapter_of(won).shared else None
        if following is None or following == won:
            return _("Continue"), screen.leave

        def go_on() -> None:
            self.map.choose(following)
            self._play(following)
            self.app.close(screen)

        return _("Next level"), go_on

    def uncovered(self) -> None:
        self.campaign.progress.refresh()
        self._take_in_packs()
        self.memory.focus, self._returned = "map", True

    def update(self, seconds: float) -> bool:
        if self._returned:
            self._returned = False
            self._show_what_was_earned()
        return self.map.update(seconds)

    def _show_what_was_earned(self) -> None:
        campaign, entry, self._played = self.campaign, self._played, None
        wins, closed = campaign.wins(), campaign.closed()
        if entry:
            names = [name for key, name in self._closed.items() if key not in closed]
            self.news = _("Now open: {names}").format(names=", ".join(names)) if names else ""
        if entry and entry in wins - self._wins:
            self.map.light(entry)
            self.map.choose(campaign.following(entry) or entry)
            chapter = campaign.chapter_of(entry)
            if entry in chapter.entries and campaign.complete(chapter):
                self.app.open(ChapterEndScreen(self.app, campaign, chapter))
            else:
                self.app.sound("star")
        self._wins, self._closed = wins, closed

    def draw(self, ui: Ui) -> None:
        bar, area = page(ui, self, _("Levels"), ui.area.size)
        self._draw_bar(ui, bar)
        area = centred((map_width(area), area.h), area)
        panel = take_bottom(area, _PANEL, GAP)
        if self._chapter.shared:
            draw_pack_bar(self.app, ui, take_bottom(area, PACK_BAR, GAP // 2), self._chapter)
        self.map.draw(ui, area.copy())
        if self.news:
            width = min(area.w, text_width(self.news) + 4 * GAP)
            strip = Rect(0, 0, width, ROW).move_to(midbottom=area.midbottom).move(0, GAP + 1)
            ui.fill(strip, ui.theme.target)
            ui.text(self.news, strip, ui.theme.background, "centre", bold=True, may_cut=True)
        self._draw_level(ui, ui.panel(panel), self.map.pointed or self.map.chosen)

    def _draw_bar(self, ui: Ui, bar: Rect) -> None:
        star_count(ui, take_left(bar, 88), self.campaign.star_totals())
        action_button(ui, "guide", take_right(bar, button_width(_("Field guide"), "book"), GAP), None)
        own, endless = _("My Levels"), _("Endless")
        tip = _("Levels that you have made or been sent")
        button(ui, "own", take_right(bar, button_width(own), GAP), own, self._own_levels, tip=tip)
        button(
            ui,
            "endless",
            take_right(bar, button_width(endless), GAP),
            endless,
            lambda: self.app.open(EndlessScreen(self.app, self.campaign.progress)),
            tip=_("As many new puzzles as you like"),
        )

    def _draw_level(self, ui: Ui, area: Rect, entry: Entry) -> None:
        theme, level, locked = ui.theme, entry.content, self.campaign.why_locked(entry)
        picture, side = take_left(area, area.h * 4 // 3, 2 * GAP), take_right(area, 168, GAP)
        play = take_bottom(side, ROW + GAP)
        ready = isinstance(level, Level) and not locked
        button(ui, "play", play, _("Play"), partial(self._play, entry), icon="play", on=True, enabled=ready)
        if not isinstance(level, Level):
            ui.icon("warning", picture, theme.bad, 4)
            ui.paragraph(level.brief, area, theme.bad, may_cut=True)
            return
        title = _(level.title)
        if entry in self.campaign.chapter_of(entry).bonus:
            title = _("Bonus: {title}").format(title=title)
        ui.text(title, take_top(area, LINE, GAP // 2), theme.accent, bold=True, may_cut=True)
        ui.paragraph(locked or _(level.brief), area, theme.target if locked else None, may_cut=True)
        if locked:
            ui.fill(picture, theme.well)
            ui.icon("lock", picture, theme.dim, 4)
            return
        record = self.campaign.progress.record(level, entry.path)
        ui.surface.blit(level_picture(level, record.won, picture.size, theme), picture)
        stars(ui, take_top(side, ROW), record.stars, 3)
        if record.cost is not None and level.par is not None and not is_yesterday(level):
            score = _("Cost {cost}, par {par}").format(cost=record.cost, par=level.par)
            ui.text(score, side, theme.dim, "centre", may_cut=True)
