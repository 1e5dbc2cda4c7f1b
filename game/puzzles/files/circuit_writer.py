"""A circuit level's own keys, as its file holds them."""

from game.circuits.contract import Blueprint, Contract
from game.circuits.lanes import HEADINGS, Port
from game.circuits.wiring import Floor
from game.formats.toml.editing import Values
from game.play.piece_text import piece_values
from game.puzzles.level import Level

_HEADING_NAMES = {heading: name for name, heading in HEADINGS.items()}


def circuit_values(level: Level, contract: Contract) -> Values:
    """In the order of a tidy file, defaults left out."""
    floor = _floor_values(contract.floor)
    values = {
        "size": floor.pop("size"),
        "memory": contract.memory,
        "parts": list(contract.parts),
        "prices": dict(contract.prices),
        "records": level.records and level.records._asdict(),
        **floor,
        "start": list(map(piece_values, contract.fixed)),
        "case": [_given(inputs=dict(case.inputs), outputs=dict(case.outputs)) for case in contract.cases],
        "solution": list(map(piece_values, level.solution)),
        "machine": [
            {"name": name, "pieces": list(map(piece_values, pieces))} for name, pieces in level.machines
        ],
        "blueprint": list(map(_blueprint_values, contract.blueprints)),
    }
    # Even an empty `parts` is written: it is what marks the barest draft as a circuit.
    return {key: value for key, value in values.items() if value or key == "parts"}


def _floor_values(floor: Floor) -> Values:
    return _given(
        size=[floor.rect.w, floor.rect.h],
        input=list(map(_port_values, floor.inputs)),
        output=list(map(_port_values, floor.outputs)),
        obstacle=[{"rect": list(rect)} for rect in floor.obstacles],
    )


def _port_values(port: Port) -> Values:
    heading = _HEADING_NAMES[port.lane.heading]
    return _given(name=port.name, at=list(port.centre), heading=heading, delay=port.generation)


def _blueprint_values(blueprint: Blueprint) -> Values:
    pieces = list(map(piece_values, blueprint.pieces))
    return {"id": blueprint.id, "name": blueprint.name, **_floor_values(blueprint.floor), "pieces": pieces}


def _given(**values: object) -> Values:
    return {key: value for key, value in values.items() if value}
