"""What the player may place in a level, where, and at what cost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.pattern import Pattern
from game.life.pose import Pose, orientations
from game.life.world import Edges
from game.play.pieces import Piece, stamp_shape, stamp_title
from game.play.stamps import builtin_stamps
from game.puzzles.judging.case import CompiledCase
from game.puzzles.judging.matching import period_of

TRANSFORMS = ("rotate", "flip", "phase")


@dataclass(frozen=True)
class Tools:
    """The most that the player may place, and how stamps may be posed."""

    cells: int = 0
    stamps: Mapping[str, int] = field(default_factory=dict, hash=False)
    transforms: frozenset[str] = frozenset(TRANSFORMS)


class Refusal(NamedTuple):
    """Why placements are illegal: the first piece at fault, and the cells that are."""

    reason: str
    position: int
    cells: Pattern


class Allowance:
    """The tools and the build zone, applied to a case's start: it prices placements and refuses them."""

    def __init__(self, case: CompiledCase, tools: Tools, build: Sequence[Piece]) -> None:
        self.world, self.shapes, self.tools = case.world, case.shapes, tools
        self._case, self._build = case, build

    @cached_property
    def zone(self) -> Pattern:
        """Where the player may place, were the board empty."""
        if not self._build:
            return Pattern.filled(self.world.rect)
        return Pattern.united(map(self._case.cells, self._build))

    @cached_property
    def zone_bits(self) -> int:
        return self._case.surface.bits(self.zone)

    @cached_property
    def free_bits(self) -> int:
        """The cells of the build zone that are empty at the start."""
        return self.zone_bits & ~self._case.start_bits

    @property
    def twisted(self) -> bool:
        """Whether some seam mirrors or turns what crosses it."""
        return any(self.world.twists) or self.world.edges is Edges.SPHERE

    def cost(self, placements: Iterable[Piece]) -> int:
        """The cells placed, a stamp counting as its phase 0."""
        return sum(map(self._price, placements))

    def _price(self, piece: Piece) -> int:
        drawn = piece.stamp is None
        return len(piece.laid(self.world.rule, self.shapes) if drawn else piece.shape(self.shapes))

    def left(self, placements: Sequence[Piece]) -> Tools:
        """The tools not yet spent."""
        used = Counter(piece.stamp for piece in placements)
        cells = self.tools.cells - self.cost(piece for piece in placements if piece.stamp is None)
        return Tools(
            cells, {name: n - used[name] for name, n in self.tools.stamps.items()}, self.tools.transforms
        )

    def phases(self, stamp: str) -> int:
        """How many phases a stamp has: its period, or 1 if it never repeats."""
        builtin = None if stamp in self.shapes else builtin_stamps().get(stamp)
        if builtin and builtin.rule == self.world.rule:
            return builtin.period or 1
        return period_of(stamp_shape(stamp, self.shapes), self.world.rule) or 1

    def poses(self, stamp: str) -> list[Pose]:
        """Every pose that the tools allow a stamp."""
        allowed = self.tools.transforms
        return [
            Pose(phase, turn.flip, turn.rotate)
            for phase in range(self.phases(stamp) if "phase" in allowed else 1)
            for turn in orientations(self.world.rule.lattice)
            if (not turn.flip or "flip" in allowed) and (not turn.rotate or "rotate" in allowed)
        ]

    def refusals(self, placements: Sequence[Piece]) -> Iterator[Refusal]:
        """A reason for each illegal piece."""
        surface, taken = self._case.surface, self._case.start_bits
        spent: Counter[str | None] = Counter()
        for position, piece in enumerate(placements):
            try:
                cells = piece.on(self.world, self.shapes)
            except GliderError:
                if self.world.cuts(laid := piece.laid(self.world.rule, self.shapes)):
                    yield Refusal(_("It crosses the wall."), position, self.world.wrapped(laid))
                else:
                    yield Refusal(
                        _("It does not fit the triangles there."), position, self.world.wrapped(laid)
                    )
                continue
            bits = surface.bits(cells)
            spent[piece.stamp] += len(cells) if piece.stamp is None else 1
            if reason := self._lacking(piece, spent[piece.stamp]) or self._misposed(piece, cells):
                yield Refusal(reason, position, cells)
            elif outside := bits & ~self.zone_bits:
                yield Refusal(_("It lies outside the build zone."), position, surface.pattern(outside))
            elif bits & taken:
                yield Refusal(_("It lies on a live cell."), position, surface.pattern(bits & taken))
            taken |= bits

    def _lacking(self, piece: Piece, spent: int) -> str | None:
        if piece.stamp is None:
            if spent <= self.tools.cells:
                return None
            return _("No cells are left: the tools give {n}.").format(n=self.tools.cells)
        given = self.tools.stamps.get(piece.stamp, 0)
        if spent <= given:
            return None
        message = _("{stamp}: none is left; the tools give {n}.")
        return message.format(stamp=stamp_title(piece.stamp, self.shapes), n=given)

    def _misposed(self, piece: Piece, cells: Pattern) -> str | None:
        laid, allowed = piece.laid(self.world.rule, self.shapes), self.tools.transforms
        if len(cells) < len(laid):
            return _("It wraps round onto itself.")
        if piece.stamp is None:
            return None
        if piece.rotate % 360 and "rotate" not in allowed:
            return _("Stamps may not be turned in this level.")
        if piece.flip and "flip" not in allowed:
            return _("Stamps may not be flipped in this level.")
        if piece.phase and "phase" not in allowed:
            return _("Stamps may not change phase in this level.")
        if piece.phase and not self._has_phase(piece.stamp, piece.phase):
            return _("This stamp has no phase {n}: it does not repeat.").format(n=piece.phase)
        # A whole lap away, a twisted seam would turn a stamp over for free.
        if self.twisted and not laid.box.overlap(self.world.rect):
            return _("It lies wholly beyond a twisted seam; place it on the board.")
        return None

    def _has_phase(self, stamp: str, phase: int) -> bool:
        return phase < self.phases(stamp) or bool(period_of(stamp_shape(stamp, self.shapes), self.world.rule))
