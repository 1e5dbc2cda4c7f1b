"""Where the camera was during a take, and the cues that bring it there again."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

from game.life.analysis.behaviour import Behaviour
from game.life.world import World
from game.render.plane import ExactPoint, moved, velocity
from game.studio.demo import Framing
from game.studio.files.writing import CueValues, view_values
from game.studio.schedule import Schedule
from game.studio.takes.keyframes import Shot, moves

LAG_SECONDS = 0.25
"""How late a slow window may be in showing a change."""
_REST_SECONDS = 0.35


class _Stretch(NamedTuple):
    """A time in which the camera follows one ship, or none."""

    flight: Behaviour | None
    shots: list[Shot]
    """Each as it would be in generation 0. Timing alone could not keep up with a ship at a great speed."""


class CameraLog:
    """Takes the view of every frame, and keeps those that differ."""

    def __init__(self, world: World) -> None:
        self._world, self._stretches, self._latest = world, list[_Stretch](), 0.0

    def add(self, now: float, view: Framing, generation: int, flight: Behaviour | None) -> None:
        """`flight` is that of the ship which the camera follows."""
        view = view.drifted(self._drift(flight), -generation)
        last = self._stretches[-1] if self._stretches else None
        if last is None or last.flight != flight or (flight and not _same_place(view, last.shots[0][1])):
            self._stretches.append(_Stretch(flight, [(now if last else 0, view)]))
        else:
            since, before = last.shots[-1]
            view = view._replace(u=before.u, v=before.v) if flight else view
            # A camera that stood still did so until just now. A shorter stop is the window's stutter.
            if view != before and now - since > _REST_SECONDS:
                last.shots.append((round(max(self._latest, now - LAG_SECONDS), 3), before))
            if view != before:
                last.shots.append((now, view))
        self._latest = now

    def copy(self) -> Self:
        twin = type(self)(self._world)
        twin._stretches = [_Stretch(flight, shots.copy()) for flight, shots in self._stretches]
        return twin

    def cues(self, retimed: Callable[[float], float], schedule: Schedule) -> Iterator[CueValues]:
        """`retimed` gives the demo's time for the take's, and `schedule` the demo's generation then."""
        for flight, shots in self._stretches:
            follow = {"follow": {"move": [flight.dx, flight.dy], "period": flight.period}} if flight else {}
            for (began, _from), (ended, view), ease in [(shots[0], shots[0], ""), *moves(shots)]:
                start = retimed(began)
                view = view.drifted(self._drift(flight), schedule.position(start))
                glide = {"over": round(retimed(ended) - start, 3), "ease": ease} if ease else {}
                yield {"time": start, "view": view_values(view, self._world), **follow, **glide}

    def _drift(self, flight: Behaviour | None) -> ExactPoint:
        return velocity((flight.dx, flight.dy), flight.period, self._world.rule.lattice) if flight else (0, 0)


def _same_place(first: Framing, second: Framing) -> bool:
    return all(-0.1 < moved(a, b, -1) < 0.1 for a, b in zip(first[:2], second[:2], strict=True))
