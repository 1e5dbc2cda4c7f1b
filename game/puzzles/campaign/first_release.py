"""What release 1.0 had open, so that new levels and gates take nothing from its players."""

from collections.abc import Container

_CHAPTERS = (
    "three-is-company last-one-standing four-is-a-crowd quarter-turn hold-still crystal-ball table-manners",
    "sow-four-reap-six green-light yesterday burn-both-ends spare-parts swarm shared-custody",
    "special-delivery mind-the-gap on-the-dot crash-landing the-long-way-round dead-heat jaywalker",
    "pond-life evil-twin knight-moves return-to-sender burn-your-boats two-birds-one-stone shipyard",
    "open-wide under-siege the-beekeeper parts-not-included merry-go-round anyone-for-tennis just-say-not "
    "the-works",
    "half-a-loaf looking-glass second-time-lucky six-of-one copycat honeycomb four-by-four",
)


def open_in_first_release(won: Container[str]) -> frozenset[str]:
    """The ids of the first three unsolved levels of each of its chapters."""
    unsolved = ([id for id in chapter.split() if id not in won] for chapter in _CHAPTERS)
    return frozenset(id for ids in unsolved for id in ids[:3])
