"""The circuit editor's forms: a port, an obstacle, the cases, and the board with what is on offer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import N_, _
from game.base.store import Json
from game.circuits import limits
from game.circuits.catalogue import builtin_parts
from game.circuits.contract import LEAST_OBSTACLE, Case, tape_of
from game.circuits.drafting import Fitting, every_combination, fittings, refitted, resized
from game.circuits.lanes import HEADINGS, Port
from game.life import pattern
from game.puzzles.campaign.chapters import chapters
from game.puzzles.circuit_levels import blueprint_of, contract_of
from game.puzzles.editing import EditedLevel, with_contract
from game.puzzles.limits import MAX_SIDE
from game.render.theme import Colour
from game.screens.editor.forms import DraftForm
from game.ui.app import App
from game.ui.dialog import CHROME, Choice, whole_number
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, columns, take_left, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import button, button_width, choice, labelled

KIND_NAMES = {"input": N_("Input"), "output": N_("Output"), "obstacle": N_("Obstacle")}
_HEADINGS = {
    "se": N_("Down and right"),
    "sw": N_("Down and left"),
    "nw": N_("Up and left"),
    "ne": N_("Up and right"),
}
_LABELS = {"x": "X", "y": "Y", "width": N_("Width"), "height": N_("Height"), "delay": N_("Late by")}
_LEAST_BOARD = 24
_STEP = ROW + GAP // 2


class _ContractForm(DraftForm):
    def __init__(self, app: App, draft: EditedLevel, title: str) -> None:
        super().__init__(app, draft, title)
        self.contract = contract_of(draft.level)

    def numbers(self, ui: Ui, row: Rect, *keys: str) -> None:
        for key, place in zip(keys, columns(row, 2, 2 * GAP), strict=False):
            self.text(ui, place, key, _(_LABELS[key]), 5)

    def number(self, key: str, least: int, most: int) -> int:
        return whole_number(self.texts[key], _(_LABELS[key]), least, most)


class FittingForm(_ContractForm):
    """Asks where one port or obstacle is."""

    size = 480, CHROME + 5 * _STEP + GAP
    action = "add_port"

    def __init__(self, app: App, draft: EditedLevel, fitting: Fitting, thing: Port | pattern.Rect) -> None:
        super().__init__(app, draft, _(KIND_NAMES[fitting.kind]))
        self._fitting, self._heading = fitting, HEADINGS["se"]
        if isinstance(thing, Port):
            numbers = dict(zip(("x", "y", "delay"), (*thing.centre, thing.generation), strict=True))
            self._heading, self.texts["name"] = thing.lane.heading, thing.name
        else:
            numbers = dict(zip(("x", "y", "width", "height"), thing, strict=True))
        self.texts |= {key: str(n) for key, n in numbers.items()}
        self.memory.focus = next(iter(self.texts))

    def entries(self) -> Json:
        return super().entries() | {"fitting": self._fitting, "heading": self._heading}

    def restore(self, entries: Json) -> None:
        super().restore(entries)
        self._fitting, self._heading = Fitting(*entries["fitting"]), tuple(entries["heading"])
        self.title = _(KIND_NAMES[self._fitting.kind])

    def fields(self, ui: Ui, area: Rect) -> None:
        rows = (take_top(area, ROW, GAP // 2) for _row in range(4))
        if self._fitting.kind == "obstacle":
            self.numbers(ui, next(rows), "x", "y")
            self.numbers(ui, next(rows), "width", "height")
            return
        self.text(ui, next(rows), "name", _("Name"), limits.MAX_PORT_NAME)
        self.numbers(ui, next(rows), "x", "y")
        options = [(HEADINGS[key], _(text)) for key, text in _HEADINGS.items()]
        place = labelled(ui, next(rows), _("Heading"), 112)
        choice(ui, "heading", place, options, self._heading, partial(setattr, self, "_heading"))
        if self._fitting.kind == "input":
            self.numbers(ui, next(rows), "delay")

    def choices(self) -> Sequence[Choice]:
        ok, cancel = super().choices()
        remove = _("Remove"), self.then(lambda: self._put(None))
        return [ok, remove, cancel] if self._fitting in fittings(self.contract.floor) else [ok, cancel]

    def submit(self) -> None:
        board = self.contract.floor.rect
        x, y = self.number("x", 0, board.w - 1), self.number("y", 0, board.h - 1)
        if self._fitting.kind == "obstacle":
            self._put(
                pattern.Rect(
                    x, y, *(self.number(key, LEAST_OBSTACLE, MAX_SIDE) for key in ("width", "height"))
                )
            )
        elif (name := self.texts["name"].strip()) and name.isprintable():
            self._put(Port.at(name, (x, y), self._heading, self.number("delay", 0, limits.MAX_DELAY)))
        else:
            raise GliderError(_("a port needs a name that can be shown"))

    def _put(self, thing: Port | pattern.Rect | None) -> None:
        self.draft.change(with_contract(self.draft.level, refitted(self.contract, self._fitting, thing)))


class CasesForm(_ContractForm):
    """Asks for the tapes, one case at a time."""

    action = "cases"

    def __init__(self, app: App, draft: EditedLevel) -> None:
        super().__init__(app, draft, _("Cases"))
        floor = self.contract.floor
        self._cases = [case.tapes for case in self.contract.cases] or [every_combination(floor)]
        self.size = 760, CHROME + (3 + max(len(floor.inputs), len(floor.outputs))) * _STEP + 2 * GAP
        self._show(0)
        self.memory.focus = next((f"tape.{port.name}" for port in (*floor.inputs, *floor.outputs)), None)

    def entries(self) -> Json:
        self._keep()
        return {"cases": [dict(case) for case in self._cases]}

    def restore(self, entries: Json) -> None:
        self._cases = [dict(case) for case in entries["cases"]]
        self._show(0)

    def _show(self, index: int) -> None:
        self._index, self.texts = index, {f"tape.{name}": tape for name, tape in self._cases[index].items()}

    def _keep(self) -> None:
        self._cases[self._index] = {key.removeprefix("tape."): tape for key, tape in self.texts.items()}

    def _go(self, index: int) -> None:
        self._keep()
        self._show(index)

    def _add(self) -> None:
        self._cases.append({})
        self._go(len(self._cases) - 1)

    def _remove(self) -> None:
        del self._cases[self._index]
        self._show(min(self._index, len(self._cases) - 1))

    def _count_up(self) -> None:
        self.texts |= {f"tape.{name}": tape for name, tape in every_combination(self.contract.floor).items()}

    def fields(self, ui: Ui, area: Rect) -> None:
        floor, row, count = self.contract.floor, take_top(area, ROW, GAP), len(self._cases)
        options = [(n, _("Case {n} of {count}").format(n=n + 1, count=count)) for n in range(count)]
        choice(ui, "case", take_left(row, 200, GAP), options, self._index, self._go)
        for id, icon, tip, run, enabled in (
            ("add", "plus", _("Add a case"), self._add, count < limits.MAX_CASES),
            ("remove", "trash", _("Remove this case"), self._remove, count > 1),
        ):
            button(ui, id, take_left(row, ROW, GAP // 2), "", run, icon=icon, tip=tip, enabled=enabled)
        if floor.inputs:
            text = _("Every combination")
            button(ui, "combinations", take_right(row, button_width(text)), text, self._count_up)
        sides = (_("Inputs: 1 is a glider"), floor.inputs), (_("Outputs wanted"), floor.outputs)
        for (heading, ports), side in zip(sides, columns(area, 2, 2 * GAP), strict=True):
            ui.heading(heading, side)
            for port in ports:
                place = take_top(side, ROW, GAP // 2)
                self.text(ui, place, f"tape.{port.name}", port.name[:7], 2 * limits.MAX_BITS, 56)

    def submit(self) -> None:
        self._keep()
        cases = tuple(map(self._case, range(len(self._cases))))
        self.draft.change(with_contract(self.draft.level, replace(self.contract, cases=cases)))

    def _case(self, index: int) -> Case:
        """A case that is wrong is left in view."""
        self._show(index)
        floor, typed = self.contract.floor, self._cases[index]
        case = Case(
            *(
                {p.name: tape_of(typed.get(p.name, "")) for p in ports}
                for ports in (floor.inputs, floor.outputs)
            )
        )
        if any(len(tape) != case.bits for tape in case.tapes.values()):
            raise GliderError(_("The tapes of a case must be equally long."))
        return case


class OfferForm(_ContractForm):
    """Asks for the board's size, the parts on offer with their prices, and the solved machines."""

    size = 760, CHROME + 12 * _STEP - GAP
    action = "supplies"

    def __init__(self, app: App, draft: EditedLevel) -> None:
        super().__init__(app, draft, _("Board and parts"))
        contract = self.contract
        self.texts = {"width": str(contract.floor.rect.w), "height": str(contract.floor.rect.h)}
        self.texts |= {f"price.{id}": str(contract.price(part)) for id, part in builtin_parts().items()}
        self.ticks = {id: id in contract.parts for id in builtin_parts()} | {"memory": contract.memory}
        levels = (entry.level for chapter in chapters() for entry in chapter.entries)
        solved = (blueprint_of(level) for level in levels if level and level.contract and level.solution)
        known = {each.id: each for each in (*solved, *contract.blueprints) if each.id not in builtin_parts()}
        self._blueprints, self._offered = list(known.values()), {each.id for each in contract.blueprints}
        self.memory.focus = "width"

    def entries(self) -> Json:
        return super().entries() | {"machines": sorted(self._offered)}

    def restore(self, entries: Json) -> None:
        super().restore(entries)
        self._offered = set(entries["machines"])

    def fields(self, ui: Ui, area: Rect) -> None:
        self.numbers(ui, take_left(take_top(area, ROW, GAP // 2), 440), "width", "height")
        self.tick(
            ui, take_top(area, ROW, GAP // 2), "memory", _("Memory: the machine need not end as it began")
        )
        machines = take_right(area, 260, 2 * GAP)
        ui.heading(_("Parts on offer"), area)
        for id, part in builtin_parts().items():
            row = take_top(area, ROW, 2)
            price = take_right(row, 130, GAP)
            self.tick(ui, row, id, _(part.name))
            if self.ticks[id]:
                self.text(ui, price, f"price.{id}", _("Price"), 6, 48)
        ui.heading(_("Solved machines on offer"), machines)
        items = Items(len(self._blueprints), partial(self._draw_blueprint, ui), self._toggle)
        item_list(ui, "blueprints", machines, items, 22)

    def _draw_blueprint(self, ui: Ui, n: int, row: Rect, ink: Colour) -> None:
        mark = take_left(row, ROW)
        if self._blueprints[n].id in self._offered:
            ui.icon("tick", mark, ui.theme.accent)
        ui.text(_(self._blueprints[n].name), row, ink, may_cut=True)

    def _toggle(self, n: int) -> None:
        blueprint = self._blueprints[n]
        self._offered ^= {blueprint.id}
        if blueprint.id in self._offered:
            self.ticks |= {piece.stamp: True for piece in blueprint.pieces if piece.stamp}

    def submit(self) -> None:
        parts = {id: part for id, part in builtin_parts().items() if self.ticks[id]}
        prices = {
            id: whole_number(self.texts[f"price.{id}"], _(p.name), 0, limits.MAX_PRICE)
            for id, p in parts.items()
        }
        contract = replace(
            resized(
                self.contract, *(self.number(key, _LEAST_BOARD, MAX_SIDE) for key in ("width", "height"))
            ),
            parts=tuple(parts),
            prices={id: price for id, price in prices.items() if price != parts[id].cost},
            blueprints=tuple(each for each in self._blueprints if each.id in self._offered),
            memory=self.ticks["memory"],
        )
        self.draft.change(with_contract(self.draft.level, contract))
