"""The system clipboard, with its failures turned into messages."""

import pygame

from game.base.errors import GliderError
from game.base.i18n import _


def copy(text: str) -> None:
    try:
        pygame.scrap.put_text(text.replace("\0", "").encode("utf-8", "replace").decode("utf-8"))
    except pygame.error as error:
        raise GliderError(_("The clipboard cannot be used: {cause}").format(cause=error)) from error


def paste() -> str:
    try:
        text = pygame.scrap.get_text()
    except (pygame.error, UnicodeError, SystemError) as error:
        raise GliderError(_("The clipboard does not hold readable text.")) from error
    if not text.strip():
        # X11 gives nothing for more than about a megabyte.
        raise GliderError(_("The clipboard is empty, or holds too much. Open a large pattern as a file."))
    return text
