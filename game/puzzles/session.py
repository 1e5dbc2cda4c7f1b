"""One level being played: the attempt, its run, and what that does to the player's record."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.pattern import Pattern
from game.life.pattern_view import PatternView
from game.play.edits import Draw, Edit
from game.play.playback import Playback
from game.play.runner import SPEEDS
from game.puzzles.attempt import Attempt, Pieces
from game.puzzles.campaign.album import CardAlbum, cards_shown
from game.puzzles.campaign.field_guide import Card
from game.puzzles.campaign.progress import PlayerProgress, Record
from game.puzzles.forecast.outlook import Forecast, forecast
from game.puzzles.judging.goal import GoalStatus
from game.puzzles.judging.judge import Miss, judge
from game.puzzles.level import Level

_RUN_SECONDS = 6
"""The first speed is the slowest that reaches the deadline in so long."""
_ENCORE = 1_000_000
"""How much longer a machine that has won keeps running."""


class Session:
    """A level in play: the attempt, its judged run, the clock and the player's record."""

    def __init__(self, level: Level, progress: PlayerProgress | None, path: Path | None) -> None:
        """With no `progress` it is a test play, which leaves no trace."""
        self._progress, self._path = progress, path
        self.record = progress.record(level, path) if progress else Record()
        self._unfinished: Pieces | None = None
        self._tried: tuple[object, Pieces | None] | None = None
        self.has_run = False
        """Whether a run has reached its end."""
        self.new_cards: list[Card] = []
        """Those earned since the screen last took them."""
        self.clock = Playback(
            0, next((s for s in SPEEDS[1:] if s * _RUN_SECONDS >= level.horizon), SPEEDS[-1])
        )
        self.level, self.attempt = level, Attempt(level, self.record.attempts)
        self.retry()

    def switch_to(self, level: Level) -> None:
        """Go on with another version of the level, keeping the placements if they are still legal."""
        self.level, self.attempt = level, Attempt(level, [self.attempt.placements])
        self.retry()

    def retry(self) -> None:
        """Back to generation 0, with the placements kept."""
        self.verdict = verdict = judge(self.level, self.attempt.placements)
        self.outcome: Literal["won", "missed"] | None = None
        run, end = verdict.trace.run, self.level.horizon
        if verdict.won_at is not None:
            end = verdict.won_at + self.level.hold
        elif verdict.lost_at is not None:
            end = verdict.lost_at
        elif run.period:  # Nothing new will happen: do not keep the player waiting.
            end = min(end, max(self.level.earliest, run.settles_at + 2 * run.period + 4))
        self.clock.end = max(1, end)
        self.clock.seek(0)
        self._frame: tuple[int, PatternView] | None = None
        self._populations: list[tuple[int, int]] = []

    @property
    def shown(self) -> PatternView:
        generation = self.clock.generation
        if self._frame is None or self._frame[0] != generation:
            self._frame = generation, PatternView(self.level.world, self.verdict.trace[generation].cells)
        return self._frame[1]

    @property
    def forecast(self) -> Forecast:
        return forecast(self.level, self.attempt.placements)

    @property
    def own_cells(self) -> Pattern:
        """Those of the shown cells that are the player's."""
        generation = self.clock.generation
        return (
            self.forecast.own_cells(generation) if generation else self.level.united(self.attempt.placements)
        )

    @property
    def populations(self) -> list[tuple[int, int]]:
        """Of the generations seen so far, up to the deadline."""
        for generation in range(len(self._populations), min(self.clock.generation, self.level.horizon) + 1):
            self._populations.append((generation, self.verdict.trace[generation].population))
        return self._populations

    @property
    def statuses(self) -> tuple[GoalStatus, ...]:
        """How each goal stands. None counts as met before the earliest generation."""
        if self.outcome == "won":
            return (GoalStatus.HOLDS,) * len(self.level.goals)
        best = GoalStatus.HOLDS if self.clock.generation >= self.level.earliest else GoalStatus.UNMET
        return tuple(min(status, best) for status in self.verdict.trace[self.clock.generation].statuses)

    def in_place(self, goal: int) -> bool:
        """Whether the board as shown meets a goal, even if it is too early for that to win."""
        now = self.verdict.trace[self.clock.generation]
        return self.outcome == "won" or now.statuses[goal] is GoalStatus.HOLDS

    @property
    def miss(self) -> Miss | None:
        """Why the run failed, while the clock stands at the generation that shows it."""
        miss = self.verdict.miss if self.outcome == "missed" and not self.clock.running else None
        return miss if miss and miss.generation == self.clock.generation else None

    @property
    def given_away(self) -> Pattern:
        """What the last hint shows: the solution's first piece, or half of it if that is all its cells."""
        level = self.level
        cells = level.united(level.solution[:1] if self.record.hints > len(level.hints) else ())
        if len(level.solution) == 1 and level.solution[0].stamp is None:
            return Pattern.of(list(cells)[: (len(cells) + 1) // 2])
        return cells

    def trying(self, edit: Edit) -> Pieces | None:
        """The placements after an edit, or None if it is not allowed."""
        asked = self.level, self.attempt.placements, edit
        if self._tried is None or self._tried[0] != asked:  # A frame asks about one edit several times.
            try:
                self._tried = asked, self.attempt.after(edit)
            except GliderError:
                self._tried = asked, None
        return self._tried[1]

    def edit(self, edit: Edit, joined: bool = False) -> None:
        if isinstance(edit, Draw) and not self.level.tools.cells:
            raise GliderError(_("Take a stamp from the tools, or drag one that you have placed."))
        # A stroke may stray out of the zone without a fuss.
        pieces = self.trying(edit) if joined else self.attempt.after(edit)
        self.place(self.attempt.placements if pieces is None else pieces, joined)

    def place(self, pieces: Pieces, joined: bool = False) -> None:
        self.attempt.set(pieces, joined)
        self.retry()

    def undo(self) -> None:
        self.attempt.undo()
        self.retry()

    def redo(self) -> None:
        self.attempt.redo()
        self.retry()

    def best(self) -> Pieces:
        if not self.record.best_wins(self.level):
            raise GliderError(_("The level has changed, and your best solution no longer wins."))
        return self.record.best

    def replay_best(self) -> None:
        self.place(self.best())
        self.clock.run(True)

    def take_hint(self) -> None:
        seen = self.record.hints + 1
        self._note(lambda record: replace(record, hints=max(record.hints, seen)))

    def keep_attempt(self, unfinished: bool = False) -> None:
        """Store the placements. `unfinished` ones give up their place to the next that are stored."""
        placements, passing = self.attempt.placements, self._unfinished

        def tried(record: Record) -> Record:
            return replace(record, attempts=tuple(each for each in record.attempts if each != passing)).tried(
                placements
            )

        if placements != (self.record.attempts or ((),))[-1]:
            self._unfinished = placements if placements not in self.record.attempts else None
            self._note(tried)
        if not unfinished:
            self._unfinished = None

    def update(self, seconds: float) -> bool:
        """Let time pass; True if there is something new to show."""
        clock, was_running = self.clock, self.clock.running
        if self.outcome == "won" and clock.generation == 0:
            self.retry()
            clock.run(was_running)
        changed = clock.update(seconds)
        if clock.generation < clock.end or self.outcome == "won" or (self.outcome and not was_running):
            return changed
        self._conclude()
        return True

    def _conclude(self) -> None:
        self.keep_attempt()
        placements, run, clock = self.attempt.placements, self.verdict.trace.run, self.clock
        self.has_run = True
        rewards = self.level.rewards if self.verdict.won else ()
        self.new_cards += self.earn((*rewards, *cards_shown(self.forecast.story, clock.generation)))
        if self.verdict.won:
            self.outcome = "won"
            self._note(lambda record: record.after_winning(self.level, placements))
            run[clock.generation + min(self.level.horizon, 256) + 16]  # Far enough to see whether it repeats.
            if run.period > 1 and run.settles_at <= clock.generation:
                clock.end += _ENCORE
                clock.run(True)
        elif miss := self.verdict.miss:
            self.outcome, clock.end = "missed", max(clock.end, miss.generation)
            clock.seek(miss.generation)

    def earn(self, cards: Iterable[str]) -> list[Card]:
        """Keep some cards for the player; gives those that are new."""
        return CardAlbum(self._progress).earn(cards) if self._progress else []

    def _note(self, change: Callable[[Record], Record]) -> None:
        self.record = change(self.record)
        if self._progress:
            self._progress.change(self.level, self._path, change)
