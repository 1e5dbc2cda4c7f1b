"""A clock for boards small enough to work out on the spot."""

from game.play.runner import FLAT_OUT

_MOST_AT_ONCE = 200


class Playback:
    """The generation shown, from 0 to `end`."""

    def __init__(self, end: int, speed: float) -> None:
        self.end, self.speed = end, speed
        self.generation = 0
        self.running = False
        self._owed = 0.0

    def run(self, running: bool) -> None:
        if running and self.generation >= self.end:
            self.generation = 0
        self.running, self._owed = running, 0.5

    def step(self, generations: int) -> None:
        self.seek(self.generation + generations)

    def seek(self, generation: int) -> None:
        self.generation, self.running = max(0, min(self.end, generation)), False

    def update(self, seconds: float) -> bool:
        """Let time pass; True if the generation has changed."""
        if not self.running:
            return False
        self._owed = min(
            _MOST_AT_ONCE, self._owed + (_MOST_AT_ONCE if self.speed == FLAT_OUT else seconds * self.speed)
        )
        steps, self._owed = int(self._owed), self._owed % 1
        self.generation = min(self.end, self.generation + steps)
        self.running = self.generation < self.end
        return steps > 0 or not self.running
