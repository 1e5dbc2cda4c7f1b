"""What a selection has turned out to be, and how that is put into words."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from game.base.i18n import N_, _, ngettext, number
from game.life.analysis.behaviour import Behaviour, heading
from game.life.board import Snapshot
from game.life.lattice import SQUARE, Lattice
from game.life.pattern import Rect

Tally = tuple[tuple[str, int], ...]
"""Names of objects with their counts, the most common first."""

_MOST_LISTED = 6


class ObjectKind(StrEnum):
    """What a pattern turns out to be. The values are part of the command line's JSON."""

    STILL_LIFE = auto()
    OSCILLATOR = auto()
    SPACESHIP = auto()
    GUN = auto()
    PUFFER = auto()
    RAKE = auto()
    WICKSTRETCHER = auto()
    DIES = auto()
    SCATTERS = auto()
    GROWS = auto()
    UNKNOWN = auto()


_HEADLINES = {
    ObjectKind.STILL_LIFE: N_("Still life"),
    ObjectKind.OSCILLATOR: N_("Oscillator, period {period}"),
    ObjectKind.SPACESHIP: N_("{speed} spaceship, period {period}"),
    ObjectKind.GUN: N_("Gun, period {period}"),
    ObjectKind.PUFFER: N_("{speed} puffer, period {period}"),
    ObjectKind.RAKE: N_("{speed} rake, period {period}"),
    ObjectKind.WICKSTRETCHER: N_("{speed} wickstretcher, period {period}"),
    ObjectKind.DIES: N_("It dies out in generation {generation}"),
    ObjectKind.SCATTERS: N_("Objects that fly apart"),
    ObjectKind.GROWS: N_("It grows steadily"),
    ObjectKind.UNKNOWN: N_("No period found by generation {generation}"),
}


class Portrait(NamedTuple):
    """Where to look at an object: a board that holds it, and the rectangle that it is in."""

    board: Snapshot
    window: Rect


class Growth(NamedTuple):
    """What is added in every so many generations."""

    every: int
    cells: int
    objects: Tally = ()


@dataclass(frozen=True)
class Identity:
    """What a selection is, or has become by `generation`. For `UNKNOWN`, that is how far it was run."""

    kind: ObjectKind
    portrait: Portrait
    behaviour: Behaviour | None = None
    generation: int = 0
    populations: tuple[int, int] | None = None
    """The least and the most, from `generation` on, of what does not grow."""
    size: tuple[int, int] | None = None
    """Of the box that holds every phase of an oscillator, or the first phase of a ship."""
    growth: Growth | None = None
    engines: tuple[str, ...] = ()
    """For `GROWS`, a headline for each engine that was found."""
    objects: Tally = ()
    """What it consists of, if that is more than one object."""
    name: str | None = None
    apgcode: str | None = None

    @property
    def lattice(self) -> Lattice:
        return self.portrait.board.world.rule.lattice

    @property
    def speed(self) -> str | None:
        return self.behaviour.speed(self.lattice) if self.behaviour and self.behaviour.moves else None

    @property
    def headline(self) -> str:
        """One line, in the player's language."""
        return headline(self.kind, self.behaviour, self.lattice, self.generation)

    def facts(self) -> list[tuple[str, str]]:
        """What the headline leaves out, as labels and values in the player's language."""
        has_settled = self.generation and self.kind not in (ObjectKind.DIES, ObjectKind.UNKNOWN)
        facts = (
            (_("Settles"), _("in generation {n:,}").format(n=self.generation) if has_settled else ""),
            (_("Course"), self._course()),
            (_("Cells"), _between(*self.populations) if self.populations else ""),
            (_("Size"), "{}×{}".format(*map(number, self.size)) if self.size else ""),
            (_("Made of"), _listed(self.objects)),
            (_("Engines"), "; ".join(self.engines)),
            *self._output(),
            (_("Apgcode"), self.apgcode or ""),
        )
        return [(label, value) for label, value in facts if value]

    def _course(self) -> str:
        if not (self.behaviour and self.behaviour.moves):
            return ""
        way = heading(self.behaviour, self.lattice)
        if self.lattice is not SQUARE:
            return way
        near, far = sorted((abs(self.behaviour.dx), abs(self.behaviour.dy)))
        if near not in (0, far):
            return _("{heading}, {far} cells by {near} in a period").format(heading=way, far=far, near=near)
        text = ngettext("{heading}, {n} cell in a period", "{heading}, {n} cells in a period", far)
        return text.format(heading=way, n=far)

    def _output(self) -> list[tuple[str, str]]:
        if self.growth is None:
            return []
        every, cells, objects = self.growth
        pace = ngettext("every {n} generation", "every {n} generations", every).format(n=number(every))
        gain = ngettext("{n} cell", "{n} cells", cells).format(n=number(cells))
        label = _("Fires") if self.kind in (ObjectKind.GUN, ObjectKind.RAKE) else _("Makes")
        return [(label, f"{_listed(objects)} {pace}" if objects else ""), (_("Gains"), f"{gain} {pace}")]


def headline(kind: ObjectKind, behaviour: Behaviour | None, lattice: Lattice, generation: int = 0) -> str:
    period, speed = (behaviour.period, behaviour.speed(lattice)) if behaviour else (None, None)
    text = _(_HEADLINES[kind])
    return (text[0].upper() + text[1:]).format(speed=speed, period=period, generation=number(generation))


def _between(least: int, most: int) -> str:
    return number(most) if least == most else _("{least:,} to {most:,}").format(least=least, most=most)


def _as_item(name: str) -> str:
    """A description has a comma of its own, which would break up a list."""
    kind, _comma, detail = name.partition(", ")
    return f"{kind} ({detail})" if detail else name


def _listed(objects: Tally) -> str:
    shown = objects if len(objects) <= _MOST_LISTED + 1 else objects[:_MOST_LISTED]
    text = ", ".join(f"{number(count)} × {_as_item(_(name))}" for name, count in shown)
    rest = sum(count for _name, count in objects[len(shown) :])
    return _("{objects} and {n:,} more").format(objects=text, n=rest) if rest else text
