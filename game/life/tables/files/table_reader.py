"""The `@TABLE` section: settings, variables and transitions."""

import re
from array import array
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from game.base.errors import GliderError, quoted, suggestion
from game.base.i18n import _
from game.life.neighbourhood import Neighbourhood
from game.life.rule import MAX_STATES
from game.life.tables.files import sections, symmetries
from game.life.tables.files.sections import RuleLine, RuleSection, is_number
from game.life.tables.files.symmetries import SHAPES, TableShape
from game.life.tables.table import TransitionTable

MAX_ROWS = 1_000_000
"""Once bound variables and symmetries are written out."""
MAX_ROWS_BY_STATES = 64_000_000
"""A row takes a bit for each state in each column, so a rule of many states may have fewer."""
MAX_VARIABLES = 5000

_SETTING = re.compile(r"([A-Za-z_]+)\s*:\s*(\S*).*")
_VARIABLE = re.compile(r"var\s+([^\s={},]+)\s*=?(.*)", re.IGNORECASE)
_WORD = re.compile(r"[^\s,{}]+")
_EXAMPLES = {"n_states": "n_states:4", "neighborhood": "neighborhood:Moore", "symmetries": "symmetries:none"}


class _Transition(NamedTuple):
    line: RuleLine
    entries: list[int]
    """The inputs and the result: each a set's number, or -1 - n for bound variable n."""
    bound: list[tuple[int, ...]]
    """The states of each bound variable, the one that varies slowest first."""


def read_table(section: RuleSection) -> tuple[TransitionTable, Neighbourhood]:
    reader = _TableReader(section)
    return reader.table(), reader.shape.neighbourhood


class _TableReader:
    def __init__(self, section: RuleSection) -> None:
        settings, body = _settings(section)
        line, word = settings["n_states"]
        self._states = sections.read_number(word, "n_states", 2, MAX_STATES, line)
        self.shape: TableShape = SHAPES[_choice(*settings["neighborhood"], "neighborhood", list(SHAPES))]
        self._symmetry = _choice(*settings["symmetries"], "symmetries", list(self.shape.symmetries))
        # Set n holds state n alone, so that a state is its own set's number.
        self._sets = {frozenset([state]): state for state in range(self._states)}
        self._numbers = {str(state): state for state in range(self._states)}
        self._variables: dict[str, tuple[int, ...]] = {}
        self._transitions: list[_Transition] = []
        self._rows = self._definitions = 0
        for line in body:
            if found := _VARIABLE.fullmatch(line.text):
                self._define(found[1], _WORD.findall(found[2]), line)
            else:
                self._add(self._words(line), line)

    def _define(self, name: str, words: list[str], line: RuleLine) -> None:
        self._definitions += 1
        if self._definitions > MAX_VARIABLES:
            message = _("there are more variables than the limit of {n:,}").format(n=MAX_VARIABLES)
            raise GliderError(message, line=line.number)
        if not 0 < len(words) <= 2 * MAX_STATES:
            message = _("a variable lists 1 to {n} states or variables, like {example}")
            raise GliderError(message.format(n=2 * MAX_STATES, example="var a={0,1,2}"), line=line.number)
        by_set = {self._number(word, line): word for word in words}
        states: dict[int, None] = {}
        for number, word in by_set.items():
            if len(states) < self._states:
                states |= dict.fromkeys(self._variables.get(word, (number,)))
        self._variables[name] = tuple(states)
        self._numbers[name] = self._sets.setdefault(frozenset(states), len(self._sets))

    def _number(self, word: str, line: RuleLine) -> int:
        """The number of the set that a state or a variable stands for."""
        if (number := self._numbers.get(word)) is not None:
            return number
        if not is_number(word):
            message = _("{word} is neither a state nor a variable defined above").format(word=quoted(word))
            raise GliderError(message, line=line.number)
        if int(word) >= self._states:
            raise sections.no_such_state(int(word), self._states, line)
        return int(word)

    def _words(self, line: RuleLine) -> list[str]:
        """A transition's entries. Golly lets a remark follow them without a `#`."""
        wanted, words = len(self.shape.offsets) + 2, _WORD.findall(line.text[:10_000])
        if "," not in line.text and self._states <= 10 and words and len(words[0]) > 1 and words[0].isdigit():
            words = list(words[0])
        if len(words) < wanted or (len(words) > wanted and all(map(self._numbers.__contains__, words))):
            message = _("a transition here has {n} entries: the cell, its neighbours and what it becomes")
            found = _("; this one has {n}").format(n=len(words))
            raise GliderError(message.format(n=wanted) + found, line=line.number)
        return words[:wanted]

    def _add(self, words: list[str], line: RuleLine) -> None:
        # Symmetry can make two rows of one transition fit at once, so Golly's order of binding matters.
        names = sorted({word for word in words if word in self._variables and words.count(word) > 1})[::-1]
        entries = [-1 - names.index(word) if word in names else self._number(word, line) for word in words]
        if entries[-1] >= self._states:
            message = _("the result {word} must be a state, or a variable that is among the inputs")
            raise GliderError(message.format(word=quoted(words[-1])), line=line.number)
        bound = [self._variables[name] for name in names]
        self._rows += prod(map(len, bound)) * len(
            symmetries.orders(self.shape, self._symmetry, entries[1:-1])
        )
        if self._rows > (most := min(MAX_ROWS, MAX_ROWS_BY_STATES // self._states)):
            message = _(
                "with its symmetries and bound variables the table passes the limit of {n:,} rows here"
            )
            raise GliderError(message.format(n=most), line=line.number)
        self._transitions.append(_Transition(line, entries, bound))

    def table(self) -> TransitionTable:
        rows = array("i")  # Turning a list this long into an array would hold up every other thread.
        ends = []
        for _line, entries, bound in self._transitions:
            orders = symmetries.orders(self.shape, self._symmetry, entries[1:-1])
            for values in product(*bound):
                centre, *neighbours, result = (values[-1 - n] if n < 0 else n for n in entries)
                for order in orders:
                    rows.extend((centre, *map(neighbours.__getitem__, order), result))
            ends.append(len(rows))
        width = len(self.shape.offsets) + 2
        numbers = np.frombuffer(rows, np.int32).reshape(-1, width)
        sets = np.zeros((len(self._sets), self._states), np.bool_)
        for states, number in self._sets.items():
            sets[number, list(states)] = True
        for row in np.flatnonzero(sets[:, 0][numbers[:, :-1]].all(axis=1))[:1]:
            if numbers[row, -1]:
                raise sections.fills_space(
                    self._transitions[np.searchsorted(ends, row * width, "right")].line
                )
        offsets = ((0, 0), *self.shape.offsets)
        return TransitionTable.of(offsets, sets, numbers[:, :-1], numbers[:, -1].astype(np.uint8))


def _settings(section: RuleSection) -> tuple[dict[str, tuple[RuleLine, str]], list[RuleLine]]:
    """The three settings with their lines, and the other lines."""
    settings: dict[str, tuple[RuleLine, str]] = {}
    body = []
    for line in section.lines:
        found = _SETTING.fullmatch(line.text)
        if found is None:
            body.append(line)
            continue
        name = _choice(line, found[1].lower().replace("bourhood", "borhood"), _("a setting"), list(_EXAMPLES))
        if settings.setdefault(name, (line, found[2]))[1] != found[2]:
            raise GliderError(_("{name} cannot change within a table").format(name=name), line=line.number)
    for name, example in _EXAMPLES.items():
        if name not in settings:
            raise sections.not_given(name, example, body[0] if body else section.heading)
    return settings, body


def _choice(line: RuleLine, word: str, name: str, known: list[str]) -> str:
    for choice in known:
        if choice.lower() == word.lower():
            return choice
    message = _("{name} here is one of {known}, not {text}")
    text = message.format(name=name, known=", ".join(known), text=quoted(word))
    raise GliderError(text + suggestion(word, known), line=line.number)
