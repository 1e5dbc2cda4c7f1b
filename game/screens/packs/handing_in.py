"""The player's own solutions leaving the game, as a hand-in or as text, and text coming back."""

from collections.abc import Callable
from pathlib import Path

from pygame import Rect

from game.base.errors import GliderError
from game.base.files import slug, tidied, write_file
from game.base.i18n import _
from game.puzzles.attempt import Pieces
from game.puzzles.campaign.chapters import Chapter
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.files.hand_in import hand_in_text
from game.puzzles.level import Level
from game.puzzles.packs.answers import best_answers, pasted_solution, solution_text
from game.puzzles.packs.shelf import sending_folder
from game.render.text import LINE
from game.screens.dialogs.file_browser import SaveDialog
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import CHROME, Form
from game.ui.field import text_field
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_left, take_top


class HandInForm(Form):
    """Asks for the player's name, and then where to save their best solutions."""

    size = 520, CHROME + ROW + 5 * LINE + 2 * GAP

    def __init__(self, app: App, pack: Chapter, progress: PlayerProgress) -> None:
        super().__init__(app)
        self.title, self._pack, self._name = _("Hand in"), pack, app.settings.player
        self._answers = best_answers(pack, progress)
        if not self._answers:
            raise GliderError(_("Win a level first: a hand-in holds your best solutions."))
        self.memory.focus = "player"

    def fields(self, ui: Ui, area: Rect) -> None:
        text = _(
            "Levels won: {n} of {total}. Your best solution to each goes into one file, for you to send."
        )
        counted = text.format(n=len(self._answers), total=len(self._pack.every))
        ui.paragraph(counted, take_top(area, 3 * LINE, GAP))
        row = take_top(area, ROW)
        ui.text(_("Your name"), take_left(row, 96), ui.theme.dim)
        text_field(ui, "player", row, self._name, lambda name: setattr(self, "_name", name), most=60)

    def submit(self) -> None:
        app, pack, name = self.app, self._pack, self._name.strip()
        if not name:
            raise GliderError(_("Type your name."))
        app.change_settings(player=name)
        # Whoever gets the answers to loose levels has them under some other title.
        text = hand_in_text(self._answers, name, pack.title if pack.shared else "")

        def write(path: Path) -> None:
            write_file(path, text)
            app.say(_("Saved {file}").format(file=path))

        suggested = sending_folder() / f"{slug(pack.title)}-{slug(name)}.toml"
        app.open(SaveDialog(app, suggested, {".toml": "TOML"}, write))


def solution_handlers(
    app: App, level: Level, path: Path | None, mine: Pieces, show: Callable[[Pieces], object]
) -> dict[str, Handler]:
    """For any level's screen: copying the player's solution as text, and pasting one to `show`."""

    def copy() -> None:
        clipboard.copy(solution_text(level, path, mine))
        app.say(_("Copied your solution as text."))

    def paste() -> None:
        show(pasted_solution(tidied(clipboard.paste()), level, path))

    return {"copy_solution": Handler(copy, bool(mine)), "paste": Handler(paste, label=_("Paste a solution"))}
