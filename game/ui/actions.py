"""The one table of actions. Keys, buttons, menus, tooltips, help and rebinding all come from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from game.base.i18n import N_, _
from game.ui.keys import chord_label


@dataclass(frozen=True)
class Action:
    """Something that the player can do, on whichever screens have a handler for it."""

    name: str
    label: str
    keys: str = ""
    """Default chords, with spaces between. No two actions share one, and the first needs no Fn key."""
    icon: str = ""
    repeats: bool = False
    """Whether holding the key does it again."""
    menus: str = ""
    """The sections of the menus that list it, with spaces between."""


@dataclass(frozen=True)
class Handler:
    """What a screen does for an action, and how its button looks just now."""

    run: Callable[[], object]
    enabled: bool = True
    on: bool = False
    label: str = ""
    """This screen's own words for the action, translated."""


Handlers = Mapping[str, Handler]

GROUPS = {
    N_("Time"): (
        Action("run", N_("Run or pause"), "enter", "play"),
        Action("step", N_("Step"), "space n", "step", repeats=True),
        Action("step_back", N_("Step back"), "backspace b", "step_back", repeats=True),
        Action("reset", N_("Back to the start"), "ctrl+r", "reset"),
        Action("slower", N_("Slower"), "-", "minus"),
        Action("faster", N_("Faster"), "+ =", "plus"),
        Action("doubling", N_("Keep doubling the speed"), "ctrl+shift+j", menus="time"),
        Action("go_to", N_("Go to generation..."), "j", menus="time"),
    ),
    N_("Edit"): (
        Action("undo", N_("Undo"), "ctrl+z", "undo", repeats=True, menus="edit"),
        Action("redo", N_("Redo"), "ctrl+y ctrl+shift+z", "redo", repeats=True, menus="edit"),
        Action("cut", N_("Cut"), "ctrl+x", "cut", menus="edit"),
        Action("copy", N_("Copy"), "ctrl+c", "copy", menus="edit"),
        Action("paste", N_("Paste"), "ctrl+v", menus="edit level"),
        Action("select_all", N_("Select all"), "ctrl+a", menus="edit"),
        Action("delete", N_("Delete"), "delete", "trash", menus="edit"),
        Action("clear", N_("Clear the board"), "ctrl+n", "trash", menus="file"),
        Action("soup", N_("New soup"), "shift+n", "dice", menus="file"),
        Action("world", N_("World: size, edges, rule..."), "shift+o f2", "world", menus="file"),
        Action("open", N_("Open..."), "ctrl+o", "folder", menus="file"),
        Action("save", N_("Save..."), "ctrl+s", "disk", menus="file"),
        Action("about_file", N_("About this pattern..."), "ctrl+shift+d", "book", menus="file"),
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
        Action("colour", N_("Next state to draw"), "z", "phase", repeats=True, menus="edit"),
        Action("colour_back", N_("Previous state to draw"), "shift+z", repeats=True),
        Action("eyedropper", N_("Pick a state from the board"), "shift+q", "eyedropper"),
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
        Action("fill", N_("Fill at random"), "shift+f", "dice", menus="edit"),
        Action("keep_stamp", N_("Save as a stamp..."), "ctrl+t", "stamp", menus="edit"),
        Action("identify", N_("Identify the selection..."), "ctrl+shift+i", "lens", menus="edit"),
        Action("copy_code", N_("Copy the apgcode"), "ctrl+shift+g", menus="edit"),
        Action("find_parent", N_("Find a parent..."), "ctrl+p", "step_back", menus="edit"),
    ),
    N_("View"): (
        Action("pan_left", N_("Pan left"), "left a"),
        Action("pan_right", N_("Pan right"), "right d"),
        Action("pan_up", N_("Pan up"), "up w"),
        Action("pan_down", N_("Pan down"), "down s"),
        Action("zoom_in", N_("Zoom in"), "]", "plus", repeats=True, menus="view"),
        Action("zoom_out", N_("Zoom out"), "[", "minus", repeats=True, menus="view"),
        Action("fit", N_("Fit to the window"), "f", "fit", menus="view"),
        Action("keep_fitted", N_("Keep the pattern fitted"), "shift+v", menus="view"),
        Action("follow", N_("Follow a ship"), "v", menus="view"),
        Action("counts", N_("Neighbour counts"), "c", "counts", menus="view"),
        Action("previous", N_("Show previous generation"), "shift+b", "past", menus="view"),
        Action("minimap", N_("Minimap"), "shift+m", menus="view"),
        Action("census", N_("Census..."), "shift+i", menus="view"),
        Action("theme", N_("Next theme"), "t", menus="window"),
    ),
    N_("Levels"): (
        Action("hint", N_("Hint"), "shift+t f3", "bulb"),
        Action("guide", N_("Field guide"), "shift+g f4", "book"),
        Action("forecast", N_("Forecast"), "shift+e f5", "eye"),
        Action("nearer", N_("Forecast less far"), ",", repeats=True),
        Action("further", N_("Forecast further"), ".", repeats=True),
        Action("much_nearer", N_("Forecast 10 less"), "shift+j pagedown", repeats=True),
        Action("much_further", N_("Forecast 10 more"), "shift+l pageup", repeats=True),
        Action("replay_best", N_("Replay my best solution"), "ctrl+b f6", menus="file"),
        Action("to_sandbox", N_("Carry into the sandbox"), "shift+s f7", menus="file"),
        Action("export_clip", N_("Export the solution as a clip"), "ctrl+shift+k shift+f9", menus="file"),
        Action("save_level", N_("Save as a level file..."), "ctrl+shift+s", menus="file"),
        Action("copy_solution", N_("Copy my solution as text"), "ctrl+shift+b", menus="file"),
        Action("hand_in", N_("Hand in..."), "ctrl+shift+h"),
        Action("arrange", N_("Arrange and export..."), "ctrl+shift+a"),
        Action("edit_level", N_("Open in the editor"), "ctrl+e"),
        Action("card", N_("Show or hide the card"), "shift+d", "book"),
        Action("what_if", N_("What if? Try some marks"), "shift+w"),
        Action("keep_what_if", N_("Keep the tried marks"), "shift+k", "tick"),
    ),
    N_("Circuits"): (
        Action("next_part", N_("Go to the next part"), "'", repeats=True),
        Action("previous_part", N_("Go to the previous part"), ";", repeats=True),
        Action("next_case", N_("Next case"), "shift+c"),
        Action("advice", N_("Next timing at the crossing"), "shift+a"),
    ),
    N_("3D Life"): (
        Action("slice_on", N_("Next slice"), "shift+up", "plus", repeats=True),
        Action("slice_back", N_("Previous slice"), "shift+down", "minus", repeats=True),
        Action("slice_axis", N_("Slice another way"), "shift+right", menus="view"),
        Action("cut_away", N_("Hide what is in front"), "shift+left", menus="view"),
        Action("spin", N_("Spin slowly"), "0", "turn", menus="view"),
        Action("cubes", N_("Cubes instead of balls"), "ctrl+shift+u", "cube", menus="view"),
        Action("tip_over", N_("Tip over"), "/", "tip_over"),
    ),
    N_("Breeder"): (
        Action("next_aim", N_("Next aim"), "shift+u"),
        Action("favour", N_("Favour this one as a parent"), "shift+y", "star"),
        Action("meteor", N_("Meteor: scramble everyone"), "shift+x", "flame"),
        Action("stop", N_("Stop and keep the best"), "ctrl+.", "stop"),
    ),
    N_("Editor"): (
        Action("next_layer", N_("Next layer"), "ctrl+l", menus="level"),
        Action("details", N_("Title, brief and hints..."), "ctrl+d", menus="level"),
        Action("supplies", N_("The player's tools..."), "ctrl+i", menus="level"),
        Action("add_goal", N_("Add a goal..."), "ctrl+g", menus="level"),
        Action("make_target", N_("Make this generation the target"), "ctrl+shift+t ctrl+m", menus="level"),
        Action("test_play", N_("Test play"), "ctrl+enter f8", menus="level"),
        Action("solve", N_("Solve..."), "ctrl+shift+enter shift+f8", menus="level"),
        Action("copy_level", N_("Copy the level as text"), "ctrl+shift+c", menus="file"),
        Action("add_port", N_("Add a port..."), "ctrl+shift+o", menus="level"),
        Action("cases", N_("The cases..."), "ctrl+shift+e", menus="level"),
        Action("make_yesterday", N_("Turn into a Yesterday puzzle..."), "ctrl+shift+y", menus="level"),
        Action("new_circuit", N_("New circuit level"), "ctrl+shift+n", menus="file"),
    ),
    N_("Window"): (
        Action("help", N_("Help"), "? f1", "help"),
        Action("settings", N_("Settings"), "ctrl+, f10", menus="window"),
        Action("hide", N_("Hide the interface"), "h", menus="window"),
        Action("full_screen", N_("Full screen"), "ctrl+shift+f f11", menus="window"),
        Action("mute", N_("Mute"), "ctrl+u", menus="window"),
        Action("record", N_("Record a clip"), "ctrl+k f9", "record", menus="capture"),
        Action("screenshot", N_("Screenshot"), "ctrl+shift+p f12", menus="capture"),
        Action("take", N_("Record a demo file"), "ctrl+j ctrl+f9", menus="capture"),
        Action("present", N_("Presentation..."), "shift+h", menus="capture"),
    ),
}

ACTIONS = {action.name: action for group in GROUPS.values() for action in group}

RESERVED = ("esc", "tab", "shift+tab")
"""These keys always go back and move the focus."""


def label(name: str, handler: Handler | None = None) -> str:
    return (handler and handler.label) or _(ACTIONS[name].label).format(n=name[-1])


@cache
def menu(*sections: str) -> tuple[str, ...]:
    """The actions of a menu with these sections. A screen shows those that it has handlers for."""
    return tuple(
        name for section in sections for name, action in ACTIONS.items() if section in action.menus.split()
    )


class Bindings:
    """The default keys, with the player's changes."""

    def __init__(self, changes: Mapping[str, list[str]]) -> None:
        # A key that the player has chosen is not also some newer action's default.
        chosen = {chord for chords in changes.values() for chord in chords}
        self._keys = {
            name: changes.get(name, [chord for chord in action.keys.split() if chord not in chosen])
            for name, action in ACTIONS.items()
        }

    def action(self, chord: str, among: Iterable[str]) -> str | None:
        return next((name for name in among if chord in self._keys[name]), None)

    def shown(self, name: str, most: int = 1) -> str:
        """An action's keys as a player reads them."""
        return " ".join(map(chord_label, self._keys[name][:most]))

    def tip(self, name: str, handler: Handler | None = None) -> str:
        return f"{label(name, handler)}  [{self.shown(name)}]" if self._keys[name] else label(name, handler)

    def rebound(self, name: str, chord: str) -> dict[str, list[str]]:
        """The changes from the defaults once `chord` is this action's key and no other's."""
        keys = {other: [key for key in chords if key != chord] for other, chords in self._keys.items()}
        keys[name] = [chord]
        return {other: chords for other, chords in keys.items() if chords != ACTIONS[other].keys.split()}
