"""A seeded random player. For a long run: `python -m tests.monkey EVENTS [SEED]`."""

import collections
import ctypes
import gc
import os
import random
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from game.base.i18n import _
from game.base.paths import shipped
from game.puzzles.campaign.chapters import chapters
from game.puzzles.campaign.progress import PlayerProgress
from game.screens.dialogs import file_browser
from game.screens.editor.screen import editor_for
from game.screens.laboratory.screen import EXHIBITS, LaboratoryScreen
from game.screens.level_screens import level_screen
from game.screens.levels.ending import EndingScreen
from game.screens.puzzle.screen import PlayedFrom, PuzzleScreen
from game.screens.title.screen import TitleScreen
from game.ui.actions import ACTIONS
from game.ui.dialog import Working
from tests.driver import Driver, key_events

PATIENCE = 120
"""Seconds in which to get back to the title. Leaving may wait for a save, or for compiling."""
PLAIN_KEYS = [
    "enter",
    "space",
    "tab",
    "shift+tab",
    "left",
    "right",
    "up",
    "down",
    "home",
    "end",
    "delete",
    "backspace",
    "pagedown",
]
TEXTS = [
    "3 4",
    "0",
    "1",
    "7",
    "64",
    "65",
    "200",
    "-5",
    "99999999999999999999",
    "B2/S3H",
    "B3/S27L",
    "/2/3",
    "Immigration",
    "B3/S23:T20+3,9",
    "B3/S23:T0,8",
    "B0/S",
    "3D4,5/5",
    "3D0..6/1,3F",
    "100",
    "gun",
    "ёж",
    "\0",
    "\ud800",
    "e\u0301\u200b",
    "😀",
    " ",
    "x" * 500,
]
PASTES = [
    "bo$2bo$3o!",
    "x = 3, y = 1, rule = B2/S\n3o!",
    "x = 2, y = 1, rule = /2/3\nAB!",
    "300o!",
    "999999999999o!",
    "!",
    "hello",
    ".O.\n..O\nOOO",
    "format = 1\nsize = [",
    "|_|*|\n|*|*|",
    "3D size=9 pos=3,3,3\nx=2 y=3 z=4 rule=3D4,5/5\n$2o/bo2$2o/bo2$2o/$2o!",
    "3D size=3 gen=99999999999999999999 edges=bounded\n# \u0451\nx=3 y=1 z=1 rule=3D0..8/1C\n3o",
    "x=1 y=1 z=1\no!",
    "3D size=101\nx=1 y=1 z=1\no!",
]
SIZES = [(800, 600), (800, 540), (1280, 720), (801, 777), (1000, 541), (640, 400), (1921, 1081)]
HOMES = (
    ["levels"] * 3
    + ["sandbox"] * 4
    + ["editor"] * 3
    + ["laboratory"] * 4
    + ["glider", "settings", "open", "continue", "daily"]
)


class Monkey:
    def __init__(self, seed, folder):
        self.random, self.driver = random.Random(seed), Driver((800, 600))
        self.app, self.events, self.seen = self.driver.app, 0, collections.Counter()
        levels = sorted(shipped("levels").rglob("*.toml"))
        self.pastes = [*PASTES, *(path.read_text(encoding="utf-8") for path in levels[::9])]
        self.files = [
            *levels,
            *sorted(shipped("assets").glob("demos/*")),
            *sorted(shipped("assets").glob("stamps/*"))[::6],
        ]
        self.files += [folder, folder / "missing.rle"]
        for n, text in enumerate(PASTES):
            self.files.append(folder / f"{n}.{'toml' if 'format' in text else 'rle'}")
            self.files[-1].write_text(text, encoding="utf-8")
        # Copies, as the random player may save over whatever it has opened.
        for n, path in enumerate(self.files):
            if path.is_file() and folder not in path.parents:
                self.files[n] = folder / path.name
                self.files[n].write_bytes(path.read_bytes())

    def place(self):
        spots = self.app.inputs.spots
        rect = (
            self.random.choice(spots).rect
            if spots and self.random.random() < 0.7
            else self.app.surface.get_rect()
        )
        x, y = (
            self.random.randint(low, high) for low, high in ((rect.left, rect.right), (rect.top, rect.bottom))
        )
        return x * self.app.scale, y * self.app.scale

    def gesture(self):
        pick, event = self.random.choice, pygame.Event
        kind = self.random.choices(
            ["click", "drag", "move", "wheel", "action", "key", "text", "paste", "drop", "resize", "esc"],
            [22, 8, 6, 5, 26, 18, 6, 2, 1, 0.5, 2.5],
        )[0]
        at, button = self.place(), pick([1] * 8 + [2, 3, 4])
        down = [event(pygame.MOUSEMOTION, pos=at), event(pygame.MOUSEBUTTONDOWN, pos=at, button=button)]
        if kind == "click":
            return [*down, event(pygame.MOUSEBUTTONUP, pos=at, button=button)]
        if kind == "drag":
            to = pick([self.place(), self.place(), (-50, 3000)])
            meanwhile = self.gesture() if self.random.random() < 0.2 else []
            return [
                *down,
                event(pygame.MOUSEMOTION, pos=to),
                *meanwhile,
                event(pygame.MOUSEBUTTONUP, pos=to, button=button),
            ]
        if kind in ("move", "wheel"):
            return down[:1] + [event(pygame.MOUSEWHEEL, x=pick([0, 0, 0, 3]), y=pick([1, -1, 0, -9, 40]))] * (
                kind == "wheel"
            )
        if kind == "action":
            names = list(self.app.top.handlers() if self.random.random() < 0.95 else self.app.handlers())
            return key_events(
                pick(ACTIONS[pick(names)].keys.split()) if names else pick([*PLAIN_KEYS, "esc", "enter"])
            )
        if kind == "text":
            return [*key_events("z")[:1], event(pygame.TEXTINPUT, text=pick(TEXTS)), *key_events("z")[2:]]
        if kind == "paste":
            pygame.scrap.put_text(pick(self.pastes))
            return key_events("ctrl+v")
        if kind == "drop":
            return [event(pygame.DROPFILE, file=str(pick(self.files)))]
        if kind == "resize":
            self.app.surface = pygame.Surface(pick(SIZES))
            return [event(pygame.WINDOWSIZECHANGED)]
        return key_events("esc" if kind == "esc" else pick(PLAIN_KEYS))

    def play(self, events):
        app, goal = self.app, self.events + events
        while self.events < goal:
            if not app.stack:
                app.open(TitleScreen(app))
            for event in self.gesture():
                app.handle(event)
                self.events += 1
            app.update(self.random.choice([0.016, 0.016, 0.2, 2]))
            if app.stack:
                self.seen[type(app.top).__name__] += 1
                if app.dirty:
                    app.draw()
                if isinstance(app.top, Working) and self.random.random() < 0.5:
                    time.sleep(0.02)
            if app.stack and isinstance(app.top, PuzzleScreen) and self.random.random() < 0.01:
                self.get_lucky(app.top)
            if app.stack and isinstance(app.top, LaboratoryScreen) and self.random.random() < 0.2:
                self.random.choice(EXHIBITS)(app).enter()
            if len(app.stack) == 1 and self.random.random() < 0.1:
                self.open_any_level()
            if self.random.random() < (0.2 if len(app.stack) == 1 else 0.008):
                self.go_home()
                homes = [id for id in HOMES if any(spot.id == id for spot in app.inputs.spots)]
                app.top.memory.focus = self.random.choice(homes)
                for event in key_events("enter"):
                    app.handle(event)

    def open_any_level(self):
        """The map would keep chance in the first chapter."""
        level = self.random.choice(self.random.choice(chapters()).every).playable()
        if self.random.random() < 0.2:
            self.app.open(editor_for(self.app, level))
        else:
            self.app.open(level_screen(self.app, level, PlayedFrom(PlayerProgress(self.app.warn))))

    def get_lucky(self, puzzle):
        """Chance alone would never reach a win or the ending."""
        if self.random.random() < 0.2:
            self.app.open(EndingScreen(self.app, 100, 129))
        elif puzzle.level.solution:
            with self.app.telling_errors():
                puzzle.session.place(puzzle.level.solution)
            puzzle.clock.run(True)
            for _frame in range(30):
                self.app.update(2)

    def go_home(self):
        """No dead end: Esc, and Discard where it is offered, always lead to the title."""
        app = self.app
        app.change_settings(keys={})
        if app.capture.recorder:
            app.capture.toggle()
        at_first, deadline = list(app.stack), time.monotonic() + PATIENCE
        while len(app.stack) > 1 and time.monotonic() < deadline:
            app.draw()
            answers = [text for text, _run in getattr(app.top, "answers", ())]
            if answers and answers[-1] in (_("Discard"), _("Leave it unsaved")):
                app.top.memory.focus, events = f"choice.{len(answers) - 1}", key_events("space")
            elif isinstance(app.top, Working) and app.top not in at_first:
                events = []  # Esc would cancel the saving that leaving waits for.
                time.sleep(0.01)
            else:
                events = key_events("esc")
            for event in events:
                app.handle(event)
            app.update(0.016)
        if not app.stack:
            app.open(TitleScreen(app))
        assert [type(layer) for layer in app.stack] == [TitleScreen], app.stack
        app.draw()


def confine(folder, patch=setattr):
    """Keep the file browser inside a folder: the random player would wander the whole disk."""
    enter, use = file_browser._Browser._enter, file_browser.SaveDialog.use

    def inside(path):
        return Path(os.path.realpath(str(path).replace("\0", ""))).is_relative_to(folder)

    patch(
        file_browser._Browser,
        "_enter",
        lambda dialog, to: enter(dialog, to if to is None or inside(to) else folder),
    )
    patch(
        file_browser.SaveDialog,
        "use",
        lambda dialog, to: use(dialog, to if inside(to) else folder / "elsewhere"),
    )


def held_megabytes():
    """Resident memory once background work has ended, less what the C library keeps though it is free."""
    import psutil

    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join(60)
    gc.collect()
    with suppress(AttributeError, OSError, TypeError):  # Only glibc has this.
        ctypes.CDLL(None).malloc_trim(0)
    return round(psutil.Process().memory_info().rss / 1e6)


def main(events, seed=0):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        os.environ["GLIDERWORKS_HOME"] = str(folder / "home")
        confine(folder)
        monkey = Monkey(seed, folder)
        for _tenth in range(10):
            monkey.play(events // 10)
            monkey.go_home()
            monkey.app.settle()
            monkey.app.park(None)  # The sandbox kept for Continue is as large as its last board.
            megabytes = held_megabytes()
            print(f"{monkey.events} events, {megabytes} MB, {len(gc.get_objects())} objects", flush=True)
        monkey.app.finish()
        print(dict(monkey.seen))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
