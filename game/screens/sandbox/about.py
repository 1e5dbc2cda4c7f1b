"""What a pattern's file says about it: its name, its author and its comments."""

import re
import textwrap
from collections.abc import Sequence

from pygame import Rect

from game.base.errors import sentence
from game.base.i18n import _
from game.formats.document import Document
from game.play.sandbox import SandboxStatus
from game.render.glyphs import glyph_warning
from game.render.text import CHAR, LINE, cut
from game.render.theme import Colour
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import CHROME, Choice, Dialog
from game.ui.frame import Ui
from game.ui.layout import GAP
from game.ui.lists import Items, item_list

_WIDTH, _MOST_LINES = 760, 22
_TEXT_WIDTH = _WIDTH - 7 * GAP
_MOST_CHARACTERS = 100_000
"""More would take the window too long to lay out. Copy takes all of it."""
_OUR_NOTE = re.compile(r"Gliderworks [a-z]+ [0-9]+:")


def about_handlers(app: App, status: SandboxStatus | None) -> dict[str, Handler]:
    source = status.script.source if status else None

    def show() -> None:
        if source:
            app.open(AboutDialog(app, source.credits, source.path.name if source.path else ""))

    has_words = source and (source.credits.name or source.credits.author or source.credits.comments)
    return {"about_file": Handler(show, bool(has_words))}


class AboutDialog(Dialog):
    """A pattern's name and author, over its comments."""

    def __init__(self, app: App, credits: Document, file: str) -> None:
        super().__init__(app)
        self.title = credits.name or file or _("About this pattern")
        # A name too long for the title bar is given again in full.
        name = self.title if cut(self.title, _TEXT_WIDTH) != self.title else ""
        byline = " · ".join(filter(None, (credits.author, file if credits.name else "")))
        comments = "\n".join(line for line in credits.comments if not _OUR_NOTE.match(line)).strip("\n")
        self._text = "\n".join(filter(None, (self.title, byline, comments)))
        lacking = glyph_warning([self._text[:_MOST_CHARACTERS]])
        shown = comments[:_MOST_CHARACTERS].expandtabs() or _("The file has no comments.")
        is_whole = len(comments) <= _MOST_CHARACTERS and not lacking
        notes = sentence(lacking) if lacking else "", "" if is_whole else _("Copy takes the whole text.")
        blocks = [(f"{name}\n{byline}".strip(), "accent"), (shown, "text"), (" ".join(notes).strip(), "dim")]
        self.lines = [(line, ink) for text, ink in blocks if text for line in (*_lines(text), "")][:-1]
        """Each with the name of its colour in the theme."""
        self.size = _WIDTH, CHROME + min(_MOST_LINES, len(self.lines)) * LINE
        self.memory.focus = "comments"

    def body(self, ui: Ui, area: Rect) -> None:
        def draw(n: int, row: Rect, _ink: Colour) -> None:
            line, ink = self.lines[n]
            ui.text(line, row.inflate(-GAP, 0), getattr(ui.theme, ink), may_cut=True)

        item_list(ui, "comments", area, Items(len(self.lines), draw), LINE)

    def choices(self) -> Sequence[Choice]:
        return [*super().choices(), (_("Copy"), lambda: clipboard.copy(self._text))]


def _lines(text: str) -> list[str]:
    """Wrapped, with the spacing kept: comments hold tables and pictures."""
    return [line for row in text.split("\n") for line in textwrap.wrap(row, _TEXT_WIDTH // CHAR) or [""]]
