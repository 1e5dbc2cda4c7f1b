"""Wins written straight into a player's progress."""

from dataclasses import replace


def win(progress, *entries, stars=1):
    """Each with its first so many stars."""
    for entry in entries:
        earned = {"won": True, "at_par": stars > 1, "unaided": stars > 2}
        progress.change(entry.level, entry.path, lambda record, earned=earned: replace(record, **earned))


def solve(progress, level, path=None):
    """As the puzzle screen records the author's solution."""
    progress.change(
        level, path, lambda record: record.tried(level.solution).after_winning(level, level.solution)
    )
