"""Pictures of boards. Uses pygame, and takes no input."""

import pygame

from game.base.errors import GliderError

if not getattr(pygame, "IS_CE", False):
    raise GliderError(
        "the classic pygame is installed in place of pygame-ce; "
        "run `pip uninstall -y pygame pygame-ce`, then `pip install pygame-ce`"
    )
