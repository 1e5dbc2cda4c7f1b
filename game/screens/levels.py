"""Level select: the chapter map, endless puzzles and the player's own levels."""

from functools import partial

from pygame import Rect

from game.base.i18n import _
from game.puzzles.campaign import Chapter, Entry, adopt, chapters, next_unsolved, own_folder, own_levels
from game.puzzles.level import Level
from game.puzzles.progress import Progress
from game.puzzles.reader import parse_level
from game.puzzles.source import tidied
from game.render.level_marks import level_thumbnail
from game.render.text import LINE, wrapped
from game.render.theme import Colour
from game.screens.dialogs.guide import GuideDialog
from game.screens.editor import EditorScreen
from game.screens.ending import EndingScreen
from game.screens.parts.endless_page import EndlessPage
from game.screens.parts.menu_screen import page
from game.screens.puzzle import PuzzleScreen, Setting
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Choice
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, inset, take_bottom, take_left, take_right, take_top
from game.ui.lists import Items, Scroll, item_list
from game.ui.widgets import action_button, button, button_width, faded, stars


class LevelsScreen(Layer):
    def __init__(self, app: App, own: bool = False) -> None:
        super().__init__(app)
        self.progress = Progress(app.warn)
        self._endless = EndlessPage(app, self.progress)
        self._own = own_levels()
        unfinished = (n for n, chapter in enumerate(chapters()) if self._won(chapter) < len(chapter.entries))
        self.page = len(chapters()) + 1 if own else next(unfinished, 0)
        """A chapter's number from 0; after them come Endless and My Levels."""
        self._pointed: Entry | None = None
        self._aim()
        self.memory.focus = "cards"

    def _won(self, chapter: Chapter) -> int:
        return sum(entry.stars(self.progress)[0] for entry in chapter.entries)

    @property
    def _chapter(self) -> Chapter | None:
        return chapters()[self.page] if self.page < len(chapters()) else None

    @property
    def _entries(self) -> tuple[Entry, ...]:
        return self._chapter.entries if self._chapter else self._own if self.page > len(chapters()) else ()

    def _aim(self) -> None:
        """Put the keyboard on the first level still to be won."""
        first = next((n for n, entry in enumerate(self._entries) if not entry.stars(self.progress)[0]), 0)
        self.memory.states["cards"] = Scroll(first)
        self._pointed = self._entries[first] if self._entries else None

    def _turn_to(self, page_number: int) -> None:
        self.page = page_number
        self._aim()

    def uncovered(self) -> None:
        self.progress.refresh()
        self._own = own_levels()
        self._aim()

    def handlers(self) -> dict[str, Handler]:
        pointed = self._pointed
        return {
            "guide": Handler(lambda: self.app.open(GuideDialog(self.app))),
            "paste": Handler(self._paste),
            "edit_level": Handler(
                lambda: self._edit(pointed) if pointed else None, pointed is not None and not self._chapter
            ),
        }

    def _paste(self) -> None:
        text = tidied(clipboard.paste())
        adopt(text, parse_level(text).title)
        self._own = own_levels()
        self._turn_to(len(chapters()) + 1)

    def _edit(self, entry: Entry) -> None:
        self.app.open(EditorScreen.of_file(self.app, entry.path))

    def _screen_for(self, entry: Entry) -> PuzzleScreen:
        if not isinstance(entry.content, Level):
            raise entry.content
        return PuzzleScreen(
            self.app, entry.content, Setting(self.progress, entry.path, partial(self._onward, entry))
        )

    def _play(self, n: int) -> None:
        entry = self._entries[n]
        if self._chapter and entry not in self._chapter.unlocked(self.progress):
            self.app.warn(_("Win another level of this chapter to open this one."))
        else:
            self.app.open(self._screen_for(entry))

    def _onward(self, entry: Entry, screen: PuzzleScreen) -> Choice | None:
        campaign = [each for chapter in chapters() for each in chapter.entries]
        if entry not in campaign:
            return None
        opened = [each for chapter in chapters() for each in chapter.unlocked(self.progress)]
        following = next_unsolved(opened, entry, self.progress)
        if following is None:
            return _("The end"), lambda: self.app.swap(screen, EndingScreen(self.app, *self._stars()))

        def go() -> None:
            left = next(chapter for chapter in chapters() if entry in chapter.entries)
            self.page = next(n for n, chapter in enumerate(chapters()) if following in chapter.entries)
            if following not in left.entries and self._won(left) == len(left.entries):
                news = _("Chapter complete: {done}. Next: {next}.")
                self.app.say(news.format(done=_(left.title), next=_(chapters()[self.page].title)))
            self.app.swap(screen, self._screen_for(following))

        return _("Next level"), go

    def _stars(self) -> tuple[int, int]:
        every = [
            star for chapter in chapters() for entry in chapter.entries for star in entry.stars(self.progress)
        ]
        return sum(every), len(every)

    def draw(self, ui: Ui) -> None:
        bar, area = page(ui, self, _("Levels"))
        action_button(ui, "guide", take_right(bar, button_width(_("Field guide"), "book"), 2 * GAP), None)
        ui.text("{}/{}".format(*self._stars()), take_right(bar, 64, GAP // 2))
        stars(ui, take_right(bar, 20), [True])
        self._draw_pages(ui, ui.panel(take_left(area, 192, GAP), GAP // 2))
        area = ui.panel(area, GAP + GAP // 2)
        if self.page == len(chapters()):
            self._endless.draw(ui, area)
            return
        if self._chapter:
            ui.text(_(self._chapter.blurb), take_top(area, ROW, GAP // 2), ui.theme.accent)
        else:
            self._draw_own_buttons(ui, take_top(area, ROW, GAP))
        self._draw_cards(ui, area)

    def _draw_pages(self, ui: Ui, area: Rect) -> None:
        def draw(n: int, row: Rect, ink: Colour) -> None:
            row = row.inflate(-2 * GAP, 0)
            if n >= len(chapters()):
                ui.text(_("Endless") if n == len(chapters()) else _("My Levels"), row, ink)
                return
            chapter, row = chapters()[n], row.inflate(0, 2 * LINE - row.h)
            ui.text(f"{n + 1} {_(chapter.title)}", take_top(row, LINE), ink)
            take_left(row, 2 * GAP)
            for entry in chapter.entries:
                pip = inset(take_left(row, LINE), 4)
                ui.outline(pip, ink, 0 if entry.stars(self.progress)[0] else 1)

        count = len(chapters()) + 2
        items = Items(count, draw, self._enter_page, self._turn_to, current=self.page)
        item_list(ui, "pages", area, items, min(60, area.h // count))

    def _enter_page(self, n: int) -> None:
        self._turn_to(n)
        self.memory.focus = "daily" if n == len(chapters()) else "cards"

    def _draw_own_buttons(self, ui: Ui, row: Rect) -> None:
        new = _("New level")
        button(
            ui,
            "new",
            take_left(row, button_width(new), GAP),
            new,
            lambda: self.app.open(EditorScreen(self.app)),
        )
        action_button(ui, "paste", take_left(row, button_width(_("Paste")), GAP), _("Paste"))

    def _draw_cards(self, ui: Ui, area: Rect) -> None:
        entries, footer = self._entries, take_bottom(area, 4 * LINE, GAP)
        if not entries:
            text = _("Make a level in the editor, drop a level file on this window, or put one in {folder}")
            ui.paragraph(text.format(folder=own_folder()), area, ui.theme.dim, may_cut=True)
            return
        opened = self._chapter.unlocked(self.progress) if self._chapter else entries

        corners: dict[int, Rect] = {}

        def draw(n: int, card: Rect, ink: Colour) -> None:
            corners[n] = Rect(card.right - ROW - 4, card.y + 4, ROW, ROW)
            self._draw_card(ui, inset(card, 5), entries[n], entries[n] in opened, ink)

        pointed = item_list(
            ui, "cards", area, Items(len(entries), draw, self._play), (area.h - GAP) // 2, 4, GAP
        )
        for n, corner in () if self._chapter else corners.items():
            edit, tip = partial(self._edit, entries[n]), ui.bindings.tip("edit_level")
            button(ui, f"edit.{n}", corner, "", edit, icon="pencil", tip=tip)
        self._pointed = self._pointed if pointed is None else entries[pointed]
        if self._pointed:
            content = self._pointed.content
            if isinstance(content, Level):
                ui.text(_(content.title), take_top(footer, LINE), ui.theme.accent, bold=True, may_cut=True)
                ui.paragraph(_(content.brief), footer, may_cut=True)
            else:
                ui.paragraph(content.brief, footer, ui.theme.bad, may_cut=True)

    def _draw_card(self, ui: Ui, card: Rect, entry: Entry, is_open: bool, ink: Colour) -> None:
        level, score, caption = entry.level, take_bottom(card, LINE + 2), take_bottom(card, 2 * LINE, 2)
        title = _(level.title) if level else entry.path.name
        caption = caption.move(0, LINE // 2) if len(wrapped(title, caption.w)) < 2 else caption
        ui.paragraph(title, caption, ink if is_open else faded(ui), "centre", may_cut=True)
        if level is None:
            ui.icon("warning", card, ui.theme.bad, 4)
            return
        picture = level_thumbnail(level, card.size, ui.theme)
        picture.set_alpha(255 if is_open else 70)
        ui.surface.blit(picture, card)
        if not is_open:
            ui.icon("lock", score, ui.theme.dim)
            return
        record = self.progress.record(level, entry.path)
        if record.cost is not None:
            cost = f"{record.cost}/{level.par}" if level.par is not None else str(record.cost)
            ui.text(cost, take_right(score, score.w - 64), ui.theme.dim, "right", may_cut=True)
        stars(ui, score, record.stars)
