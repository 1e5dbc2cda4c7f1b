"""Packs in the window: arranging one, handing in its answers, and replaying a hand-in."""
