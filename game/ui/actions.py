"""The one table of actions. Keys, buttons, menus, tooltips, help and rebinding all come from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from game.base.i18n import N_, _
from game.ui.keys import chord_label


@dataclass(frozen=True)
class Action:
    name: str
    label: str
    keys: str = ""
    """Default chords, with spaces between. No two actions share one."""
    icon: str = ""
    repeats: bool = False
    """Whether holding the key does it again."""


@dataclass(frozen=True)
class Handler:
    """What a screen does for an action, and how its button looks just now."""

    run: Callable[[], object]
    enabled: bool = True
    on: bool = False


Handlers = Mapping[str, Handler]

GROUPS = {
    N_("Time"): (
        Action("run", N_("Run or pause"), "enter", "play"),
        Action("step", N_("Step"), "space n", "step", repeats=True),
        Action("step_back", N_("Step back"), "backspace b", "step_back", repeats=True),
        Action("reset", N_("Back to the start"), "ctrl+r", "reset"),
        Action("slower", N_("Slower"), "-", "minus"),
        Action("faster", N_("Faster"), "+ =", "plus"),
        Action("go_to", N_("Go to generation..."), "j"),
    ),
    N_("Tools"): (
        Action("draw", N_("Draw"), "q", "pencil"),
        Action("erase", N_("Erase"), "e", "eraser"),
        Action("line", N_("Line"), "l", "line"),
        Action("box", N_("Rectangle"), "o", "box"),
        Action("select", N_("Select and move"), "m", "select"),
        Action("hand", N_("Hand: drag to pan"), "g", "hand"),
        Action("lens", N_("Lens: name an object"), "i", "lens"),
        Action("mirror", N_("Mirror drawing"), "u", "mirror"),
        Action("colour", N_("Other colour"), "z", "phase"),
        Action("cursor", N_("Keyboard cursor"), "k", "cursor"),
    ),
    N_("Stamps and selections"): (
        *(Action(f"stamp_{n}", N_("Stamp {n}"), str(n)) for n in range(1, 10)),
        Action("turn", N_("Turn clockwise"), "r >", "turn"),
        Action("turn_back", N_("Turn anticlockwise"), "< shift+r", "turn_back"),
        Action("flip_x", N_("Flip left to right"), "x", "mirror"),
        Action("flip_y", N_("Flip top to bottom"), "y", "flip_y"),
        Action("phase", N_("Next phase"), "p", "phase", repeats=True),
        Action("phase_back", N_("Previous phase"), "shift+p", repeats=True),
        Action("search", N_("Search stamps"), "ctrl+f"),
        Action("fill", N_("Fill at random"), "shift+f", "dice"),
        Action("keep_stamp", N_("Save as a stamp..."), "ctrl+t", "stamp"),
        Action("find_parent", N_("Find a parent..."), "ctrl+p", "step_back"),
    ),
    N_("Edit"): (
        Action("undo", N_("Undo"), "ctrl+z", "undo", repeats=True),
        Action("redo", N_("Redo"), "ctrl+y ctrl+shift+z", "redo", repeats=True),
        Action("cut", N_("Cut"), "ctrl+x", "cut"),
        Action("copy", N_("Copy"), "ctrl+c", "copy"),
        Action("paste", N_("Paste"), "ctrl+v"),
        Action("select_all", N_("Select all"), "ctrl+a"),
        Action("delete", N_("Delete"), "delete", "trash"),
        Action("clear", N_("Clear the board"), "ctrl+n", "trash"),
        Action("soup", N_("New soup"), "shift+n", "dice"),
        Action("world", N_("World: size, edges, rule..."), "f2", "world"),
        Action("open", N_("Open..."), "ctrl+o", "folder"),
        Action("save", N_("Save..."), "ctrl+s", "disk"),
    ),
    N_("View"): (
        Action("pan_left", N_("Pan left"), "left a"),
        Action("pan_right", N_("Pan right"), "right d"),
        Action("pan_up", N_("Pan up"), "up w"),
        Action("pan_down", N_("Pan down"), "down s"),
        Action("zoom_in", N_("Zoom in"), "]", "plus", repeats=True),
        Action("zoom_out", N_("Zoom out"), "[", "minus", repeats=True),
        Action("fit", N_("Fit to the window"), "f", "fit"),
        Action("keep_fitted", N_("Keep the pattern fitted"), "shift+v"),
        Action("follow", N_("Follow a ship"), "v"),
        Action("counts", N_("Neighbour counts"), "c", "counts"),
        Action("previous", N_("Show previous generation"), "shift+b", "past"),
        Action("minimap", N_("Minimap"), "shift+m"),
        Action("census", N_("Census..."), "shift+i"),
        Action("theme", N_("Next theme"), "t"),
    ),
    N_("Levels"): (
        Action("hint", N_("Hint"), "f3", "bulb"),
        Action("guide", N_("Field guide"), "f4", "book"),
        Action("forecast", N_("Forecast"), "f5", "eye"),
        Action("nearer", N_("Forecast less far"), ",", repeats=True),
        Action("further", N_("Forecast further"), ".", repeats=True),
        Action("much_nearer", N_("Forecast 10 less"), "pagedown", repeats=True),
        Action("much_further", N_("Forecast 10 more"), "pageup", repeats=True),
        Action("replay_best", N_("Replay my best solution"), "f6"),
        Action("to_sandbox", N_("Carry into the sandbox"), "f7"),
        Action("export_clip", N_("Export the solution as a clip"), "shift+f9"),
        Action("save_level", N_("Save as a level file..."), "ctrl+shift+s"),
        Action("edit_level", N_("Open in the editor"), "ctrl+e"),
    ),
    N_("Editor"): (
        Action("next_layer", N_("Next layer"), "ctrl+l"),
        Action("details", N_("Title, brief and hints..."), "ctrl+d"),
        Action("supplies", N_("The player's tools..."), "ctrl+i"),
        Action("add_goal", N_("Add a goal..."), "ctrl+g"),
        Action("make_target", N_("Make this generation the target"), "ctrl+m"),
        Action("test_play", N_("Test play"), "f8"),
        Action("solve", N_("Solve..."), "shift+f8"),
        Action("copy_level", N_("Copy the level as text"), "ctrl+shift+c"),
    ),
    N_("Window"): (
        Action("help", N_("Help"), "f1 ?", "help"),
        Action("settings", N_("Settings"), "f10"),
        Action("hide", N_("Hide the interface"), "h"),
        Action("full_screen", N_("Full screen"), "f11"),
        Action("mute", N_("Mute"), "ctrl+u"),
        Action("record", N_("Record a clip"), "f9", "record"),
        Action("screenshot", N_("Screenshot"), "f12"),
        Action("take", N_("Record a demo file"), "ctrl+f9"),
        Action("present", N_("Presentation..."), "shift+h"),
    ),
}

ACTIONS = {action.name: action for group in GROUPS.values() for action in group}

RESERVED = ("esc", "tab", "shift+tab")
"""These keys always go back and move the focus."""


def label(name: str) -> str:
    return _(ACTIONS[name].label).format(n=name[-1])


class Bindings:
    """The default keys, with the player's changes."""

    def __init__(self, changes: Mapping[str, list[str]]) -> None:
        self._keys = {name: changes.get(name, action.keys.split()) for name, action in ACTIONS.items()}

    def action(self, chord: str, among: Iterable[str]) -> str | None:
        return next((name for name in among if chord in self._keys[name]), None)

    def shown(self, name: str, most: int = 1) -> str:
        """An action's keys as a player reads them."""
        return " ".join(map(chord_label, self._keys[name][:most]))

    def tip(self, name: str) -> str:
        return f"{label(name)}  [{self.shown(name)}]" if self._keys[name] else label(name)

    def rebound(self, name: str, chord: str) -> dict[str, list[str]]:
        """The changes from the defaults once `chord` is this action's key and no other's."""
        keys = {other: [key for key in chords if key != chord] for other, chords in self._keys.items()}
        keys[name] = [chord]
        return {other: chords for other, chords in keys.items() if chords != ACTIONS[other].keys.split()}
