"""From a sample every frame to the few keyframes that say the same."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np

from game.render.camera import Camera
from game.studio.demo import EASES, Framing

LATENESS = 0.06
"""The seconds by which a generation may come early or late."""
STRAY = 0.03
"""The share of the view by which the camera may be off its path."""

Shot = tuple[float, Framing]


def _kept(count: int, worst: Callable[[int, int], int | None], forced: Iterable[int] = ()) -> list[int]:
    """Douglas and Peucker's method: split a stretch at its `worst` sample until it has none."""
    kept = {0, count - 1, *forced}
    stretches = list(pairwise(sorted(kept)))
    while stretches:
        first, last = stretches.pop()
        if last - first > 1 and (at := worst(first, last)) is not None:
            kept.add(at := min(max(at, first + 1), last - 1))
            stretches += [(first, at), (at, last)]
    return sorted(kept)


def speeds(changes: Sequence[tuple[float, int]], forced: Iterable[int]) -> dict[int, float]:
    """Given when each generation came, the changes to keep, each with the steady speed to the next."""
    times, generations = np.array(changes, np.float64).T

    def speed(first: int, last: int) -> float:
        seconds = times[last] - times[first]
        return float((generations[last] - generations[first]) / seconds) if seconds else 0.0

    def worst(first: int, last: int) -> int | None:
        if not (rate := speed(first, last)):
            return (first + last) // 2
        due = times[first] + (generations[first:last] - generations[first]) / rate
        left_early = times[first + 1 : last + 1] - (due + 1 / abs(rate))
        errors = np.maximum(np.abs(due - times[first:last]), left_early)
        return first + int(errors.argmax()) if errors.max() > LATENESS else None

    kept = _kept(len(changes), worst, forced)
    return {
        first: speed(first, last) if last - first > 1 else 0.0 for first, last in pairwise([*kept, kept[-1]])
    }


def moves(shots: Sequence[Shot]) -> list[tuple[Shot, Shot, str]]:
    """The camera's moves: from where, to where, and with which ease."""
    cameras = [Camera(view.u, view.v, 1 / math.sqrt(view.w) / math.sqrt(view.h)) for _time, view in shots]

    def stray(first: int, last: int, ease: str) -> tuple[float, int]:
        start, seconds = shots[first][0], shots[last][0] - shots[first][0] or 1

        def error(n: int) -> float:
            guess = cameras[first].toward(cameras[last], EASES[ease]((shots[n][0] - start) / seconds))
            true = cameras[n]
            return math.hypot(*true.offset((guess.u, guess.v))) + abs(guess.zoom / true.zoom - 1) / 2

        return max((error(n), n) for n in range(first, last))

    def fitting(first: int, last: int) -> str | None:
        return next(
            (ease for ease in ("linear", "smooth", "out") if stray(first, last, ease)[0] <= STRAY), None
        )

    rests = [
        n + side
        for n in range(len(shots) - 1)
        if shots[n][1] == shots[n + 1][1] and shots[n + 1][0] - shots[n][0] > 0.3
        for side in (0, 1)
    ]
    kept = _kept(len(shots), lambda a, b: None if fitting(a, b) else stray(a, b, "linear")[1], rests)
    return [
        (shots[a], shots[b], fitting(a, b) or "linear")
        for a, b in pairwise(kept)
        if shots[a][1] != shots[b][1]
    ]
