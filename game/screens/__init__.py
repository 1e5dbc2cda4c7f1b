"""The screens: each wires input to a model and a painter."""

import game.render  # noqa: F401 (it refuses the classic pygame, before a screen trips over it)
