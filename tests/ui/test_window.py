"""The real window, on a virtual X display, worked with xdotool."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.formats.reading import parse
from game.puzzles.files.reader import parse_level
from tests.driver import Driver

ROOT = Path(__file__).parents[2]
needs_x = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool", "xclip"))) and not os.environ.get("CI"),
    reason="Xvfb, xdotool and xclip are not all installed",
)


def bare_environment(**extra):
    hidden = (
        "SDL_VIDEODRIVER",
        "SDL_AUDIODRIVER",
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "PYGAME_HIDE_SUPPORT_PROMPT",
    )
    return {key: value for key, value in os.environ.items() if key not in hidden} | {"LANG": "C"} | extra


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


class Desktop:
    def __init__(self, display):
        # SDL drops a click that it reads together with the gain of focus, as it may on a busy machine.
        self.environment = bare_environment(DISPLAY=display, SDL_MOUSE_FOCUS_CLICKTHROUGH="1")
        self.process = None

    def launch(self, *python_args):
        command = [sys.executable, *(python_args or ("-m", "game"))]
        self.process = subprocess.Popen(
            command,
            cwd=ROOT,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # The tests may run under nohup.
        )
        self.do("mousemove", 3, 3)
        window = until(lambda: self.run("xdotool", "search", "--onlyvisible", "--class", "gliderworks"))
        self.do("windowmove", "--sync", window.split()[0], 0, 0)
        self.do("windowfocus", "--sync", window.split()[0])
        time.sleep(1)

    def run(self, *command):
        return subprocess.run(
            list(map(str, command)), env=self.environment, capture_output=True, text=True, timeout=60
        ).stdout

    def do(self, *words):
        self.run("xdotool", *words)
        time.sleep(0.15)

    def keys(self, *keys):
        for key in keys:
            self.do("key", key)

    def click(self, pixel):
        self.do("mousemove", *pixel)
        self.do("click", 1)

    def clipboard(self):
        return self.run("xclip", "-o", "-selection", "clipboard")

    def output(self):
        """Quit as a session manager would, and give all that was printed."""
        self.process.terminate()
        text = self.process.communicate(timeout=60)[0]
        assert self.process.returncode == 0, text
        return text


@pytest.fixture
def desktop():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        desktop = Desktop(":" + server.stdout.readline().strip())
        try:
            yield desktop
        finally:
            if desktop.process:
                desktop.process.kill()
                desktop.process.communicate()
            server.terminate()


@needs_x
def test_title_sandbox_a_won_level_and_glider_mode(desktop, home, cli):
    # A windowless twin tells where things are.
    twin = Driver()
    sandbox, play, glider = map(twin.pixel, ("sandbox", "levels", "glider"))
    twin.click("sandbox")
    gun = twin.pixel((30, 20))
    twin.keys("esc")
    twin.click("levels")
    twin.keys("enter")
    level = twin.screen.level
    winning_cell = twin.pixel(next(iter(level.united(level.solution))))
    twin.app.finish()
    shutil.rmtree(home, ignore_errors=True)

    desktop.launch()
    desktop.click(sandbox)
    desktop.keys("2")
    desktop.click(gun)
    desktop.keys("plus", "plus", "Return")

    def gun_has_fired():
        desktop.keys("ctrl+a", "Escape", "ctrl+c")
        return (text := desktop.clipboard()) and len(parse(text).pattern) > 70

    until(gun_has_fired)
    desktop.keys("Escape", "Escape")
    until((home / "autosave.json").exists)
    assert desktop.output() == ""
    (home / "autosave.json").unlink()

    desktop.launch()
    desktop.click(play)
    desktop.keys("Return")
    desktop.click(winning_cell)
    desktop.keys("Return")
    progress = home / "progress.json"
    until(
        lambda: progress.exists() and json.loads(progress.read_bytes())["levels"].get(level.id, {}).get("won")
    )

    desktop.keys(*["Escape"] * 4)
    desktop.click(glider)
    desktop.do("type", "(3, 4)")
    desktop.keys("Tab", "ctrl+c")
    until(lambda: desktop.clipboard() == cli("glider", 3, 4)[1], 10)
    assert desktop.output() == ""


@needs_x
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGKILL"])
def test_the_editors_work_outlives_the_game(desktop, home, ending):
    twin = Driver()
    editor = twin.pixel("editor")
    twin.click("editor")
    cell = twin.pixel((3, 3))

    desktop.launch()
    desktop.click(editor)
    desktop.click(cell)
    desktop.keys("ctrl+d")
    desktop.do("type", "Half typed")
    if ending == "SIGKILL":
        until(lambda: any(b"Half typed" in path.read_bytes() for path in home.glob("unsaved/*.json")), 15)
    time.sleep(1)
    desktop.process.send_signal(getattr(signal, ending))
    assert desktop.process.communicate(timeout=60)[0] == ""

    desktop.launch()
    desktop.keys("Return", "Return")
    level = parse_level(until(lambda: desktop.keys("ctrl+shift+c") or desktop.clipboard()), draft=True)
    assert (level.title, list(level.start_cells)) == ("Half typed", [(3, 3)])
    assert desktop.output() == ""


@needs_x
def test_an_unexpected_error_saves_the_board_and_writes_a_log(desktop, home):
    script = (
        "import os, sys; from game.cli.main import main; os.environ['PYGAME_HIDE_SUPPORT_PROMPT'] = '1'\n"
        "from game.screens.board.view import BoardView\n"
        "BoardView.nudge = lambda *args: 1 / 0\n"
        "sys.exit(main(['play']))"
    )
    desktop.launch("-c", script)
    desktop.click((300, 300))
    until(lambda: desktop.keys("ctrl+c") or desktop.clipboard())
    desktop.keys("Left")
    (log,) = until(lambda: list(home.glob("logs/*.log")))
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")
    assert len(parse(json.loads((home / "autosave.json").read_bytes())["rle"]).pattern) == 1
    output = desktop.output()
    assert str(log) in output
    assert "Traceback" not in output


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("args", [[], ["play"], ["glider"]])
def test_with_no_display_one_line_names_the_commands_that_need_none(args):
    done = subprocess.run(
        [sys.executable, "-m", "game", *args],
        cwd=ROOT,
        env=bare_environment(),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert all(word in done.stderr for word in ("no display", "run", "record"))


def test_the_title_is_drawn_without_numba(tmp_path):
    script = (
        "import sys; from game.cli.main import main\n"
        "main(['screenshot', 'title', '-o', sys.argv[1]]); sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "title.png"], cwd=ROOT, check=True)
    assert (tmp_path / "title.png").exists()
