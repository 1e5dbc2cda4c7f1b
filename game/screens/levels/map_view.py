"""The level map: floors of running machines, one above another, with a sign at each level."""

from collections.abc import Callable

from pygame import Rect

from game.base.i18n import _
from game.puzzles.campaign.chapters import Chapter, Entry
from game.puzzles.campaign.floors import HEIGHT, WIDTH, MapFloor, floors
from game.puzzles.campaign.progression import Campaign
from game.render.strokes import Pixel
from game.render.theme import mix
from game.screens.levels.floor_view import FloorView
from game.screens.levels.signs import SIGN, draw_earned, draw_heading, draw_ripple, draw_sign
from game.ui.app import App
from game.ui.frame import Spot, Ui
from game.ui.layout import GAP, ROW, inset, take_right

_LIFT = 20
_RUN_UP = 40
"""After a win the stream is shown so many generations short of the new part."""
_RIPPLE_SECONDS = 1.2


def map_width(room: Rect) -> int:
    """At the largest whole zoom that fits across and shows two floors."""
    beside = _LIFT + GAP // 2
    return WIDTH * max(2, min((room.w - beside) // WIDTH, room.h // (3 * HEIGHT))) + beside


class MapView:
    """The widget. `chosen` is where the keyboard is, and `pointed` what the mouse is over."""

    def __init__(self, app: App, campaign: Campaign, play: Callable[[Entry], object]) -> None:
        self.app, self.campaign, self._play = app, campaign, play
        self.floors = floors(tuple(campaign.chapters))
        self.chosen = self._first_choice()
        self.pointed: Entry | None = None
        self.signs: dict[Entry, Rect] = {}
        """Where the levels in view were last drawn."""
        self.running: dict[MapFloor, FloorView] = {}
        self._in_view: list[MapFloor] = []
        self._top: float | None = None
        self._wanted_top, self._reveal = 0.0, True
        self._fresh: tuple[Entry, float] | None = None

    def _first_choice(self) -> Entry:
        story = (floor.entries[0] for floor in self.floors if not floor.chapter.shared)
        return self.campaign.resumed() or next(story)

    def choose(self, entry: Entry) -> None:
        self.chosen, self._reveal = entry, True

    def light(self, entry: Entry) -> None:
        """A level has just been won: ring its part, and let the stream be seen to reach it."""
        if self.app.settings.reduced_motion:
            return
        floor = self._floor_of(entry)
        self._fresh = entry, self.app.time
        if entry in floor.entries:
            arrival = floor.plan.stations[floor.entries.index(entry)].arrival
            self.running[floor] = FloorView(floor, self._won_on(floor), max(0, arrival - _RUN_UP))

    def update(self, seconds: float) -> bool:
        if self.app.settings.reduced_motion:
            return False
        changed = any([self.running[floor].update(seconds) for floor in self._in_view])  # noqa: C419
        if self._fresh and self.app.time - self._fresh[1] > _RIPPLE_SECONDS:
            self._fresh, changed = None, True
        if self._top is not None and self._top != self._wanted_top:
            gap = (self._top - self._wanted_top) * 0.00001**seconds
            self._top, changed = self._wanted_top + (gap if abs(gap) > 1 else 0), True
        return changed or self._fresh is not None

    def _floor_of(self, entry: Entry) -> MapFloor:
        return next(floor for floor in self.floors if entry in floor.every)

    def _won_on(self, floor: MapFloor) -> frozenset[Entry] | None:
        if self.campaign.wins_lacking(floor.chapter):
            return None
        return frozenset(filter(self.campaign.won, floor.every))

    def _key(self, chord: str) -> bool:
        floor, chapters = self._floor_of(self.chosen), list(self.campaign.chapters)
        every = [entry for each in self.floors for entry in each.every]
        steps = {"left": -1, "right": 1, "home": -len(every), "end": len(every)}
        if chord in ("enter", "space"):
            self._play(self.chosen)
        elif chord in steps:
            self.choose(every[max(0, min(len(every) - 1, every.index(self.chosen) + steps[chord]))])
        elif chord in ("pageup", "pagedown"):
            number = chapters.index(floor.chapter) + (1 if chord == "pagedown" else -1)
            self.visit(chapters[number % len(chapters)])
        elif chord in ("up", "down"):
            number = self.floors.index(floor) + (1 if chord == "down" else -1)
            if not 0 <= number < len(self.floors):
                return False
            signs, x = self.floors[number].signs, floor.signs[self.chosen][0]
            self.choose(min(signs, key=lambda entry: abs(signs[entry][0] - x)))
        else:
            return False
        return True

    def visit(self, chapter: Chapter) -> None:
        self.choose(
            next((each for each in chapter.entries if not self.campaign.won(each)), chapter.entries[0])
        )

    def _press(self, at: Pixel, button: int) -> None:
        if button == 1 and (entry := self._sign_at(at)):
            self.chosen = entry
            self._play(entry)

    def _sign_at(self, at: Pixel | None) -> Entry | None:
        return next(
            (e for e, sign in self.signs.items() if at and sign.inflate(16, 28).collidepoint(at)), None
        )

    def _wheel(self, turns: float) -> None:
        self._wanted_top -= 60 * turns

    def draw(self, ui: Ui, area: Rect) -> None:
        """`area` is as wide as `map_width` says."""
        lift, zoom = take_right(area, _LIFT, GAP // 2), area.w // WIDTH
        places = self._places(zoom)
        top = self._scroll(places, area.h)
        places = {f: box.move(area.x, area.y - top) for f, box in places.items()}
        self._in_view = [floor for floor, box in places.items() if _with_heading(box).colliderect(area)]
        self.signs = {
            entry: Rect((0, 0), SIGN).move_to(center=(places[floor].x + x * zoom, places[floor].y + y * zoom))
            for floor in self._in_view
            for entry, (x, y) in floor.signs.items()
        }
        by_mouse = ui.hover == "map" and not self.app.inputs.by_keyboard
        self.pointed = self._sign_at(ui.mouse) if by_mouse else None
        ui.surface.set_clip(area)
        for floor in self._in_view:
            self._draw_floor(ui, floor, places[floor], zoom)
        ui.surface.set_clip(None)
        ui.add(Spot("map", area, press=self._press, wheel=self._wheel, key=self._key))
        self._draw_lift(ui, lift)

    def _places(self, zoom: int) -> dict[MapFloor, Rect]:
        places, y = {}, -GAP
        for floor in self.floors:
            y += ROW + GAP if _opens_chapter(floor) else 0
            places[floor] = Rect(0, y, WIDTH * zoom, HEIGHT * zoom)
            y += HEIGHT * zoom
        return places

    def _scroll(self, places: dict[MapFloor, Rect], room: int) -> int:
        """How much of the map lies above the view."""
        if self._reveal:
            box = _with_heading(places[self._floor_of(self.chosen)])
            peek = min(60, (room - box.h) // 2)
            self._wanted_top = max(min(self._wanted_top, box.y - peek), box.bottom + peek - room)
        self._wanted_top = max(0, min(self._wanted_top, places[self.floors[-1]].bottom - room))
        if self._top is None or self.app.settings.reduced_motion:
            self._top = self._wanted_top
        self._reveal = False
        return round(self._top)

    def _draw_floor(self, ui: Ui, floor: MapFloor, box: Rect, zoom: int) -> None:
        campaign, chapter, won = self.campaign, floor.chapter, self._won_on(floor)
        if floor not in self.running or self.running[floor].won != won:
            self.running[floor] = FloorView(floor, won)
        self.running[floor].draw(self.app, ui.surface, box.topleft, zoom, campaign.complete(chapter))
        ui.outline(Rect(box.x, box.y - 1, box.w, box.h + 1), ui.theme.frame)
        if _opens_chapter(floor):
            draw_heading(ui, Rect(box.x, box.y - ROW, box.w, ROW), campaign, chapter)
        opened, shown = campaign.opened(chapter), self.pointed or self.chosen
        if shown in floor.every and not campaign.won(shown):
            for x, y in floor.parts[shown]:
                ui.fill(Rect(box.x + x * zoom, box.y + y * zoom, zoom, zoom), ui.theme.zone)
        for n, entry in enumerate(floor.every):
            sign, earned = self.signs[entry], campaign.stars(entry) if entry in opened else None
            label = "+" if entry in floor.bonus else str(chapter.entries.index(entry) + 1)
            if chapter.shared and not entry.level:
                ui.icon("warning", sign.move(0, sign.h * (1 if n % 2 else -1)), ui.theme.bad)
            draw_sign(ui, sign, label, earned, entry == self.chosen, entry == self.pointed)
            if earned and earned[0]:
                bend_opens_up = n % 2 == 0 and entry in floor.entries
                draw_earned(ui, sign, earned, bend_opens_up, small=zoom == 2)
        if self._fresh and self._fresh[0] in floor.every:
            part = floor.parts[self._fresh[0]].box
            middle = box.x + (2 * part.x + part.w) * zoom // 2, box.y + (2 * part.y + part.h) * zoom // 2
            draw_ripple(ui, middle, (ui.time - self._fresh[1]) / _RIPPLE_SECONDS)

    def _draw_lift(self, ui: Ui, area: Rect) -> None:
        """The whole campaign in a column: a gauge for each chapter, which a click goes to."""
        theme, chapters = ui.theme, self.campaign.chapters
        height = area.h // len(chapters)
        for n, chapter in enumerate(chapters):
            box = Rect(area.x, area.y + n * height, area.w, max(1, height - 3))
            here = any(floor.chapter is chapter for floor in self._in_view)
            ui.fill(box, mix(theme.panel, theme.frame, 0.45) if ui.hover == f"chapter.{n}" else theme.panel)
            ui.outline(box, theme.accent if here else theme.frame)
            gauge = inset(box, 4)
            gauge.h = gauge.h * sum(map(self.campaign.won, chapter.entries)) // len(chapter.entries)
            ui.fill(gauge, theme.target if self.campaign.complete(chapter) else theme.accent)
            if self.campaign.wins_lacking(chapter):
                ui.icon("lock", box, theme.frame, 1)

            def visit(_at: Pixel, _button: int, chapter: Chapter = chapter) -> None:
                self.visit(chapter)

            ui.add(Spot(f"chapter.{n}", box, press=visit, wheel=self._wheel, tip=_(chapter.title)))


def _opens_chapter(floor: MapFloor) -> bool:
    return floor.entries[0] == floor.chapter.entries[0]


def _with_heading(box: Rect) -> Rect:
    return Rect(box.x, box.y - ROW, box.w, box.h + ROW)
