"""Runs on disk: a file for each, from which it goes on exactly as it would have."""

import math
import secrets
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from game.base.paths import home
from game.base.store import Json, Store
from game.breeder.aims import AIMS, Aim
from game.breeder.breeding import MUTATIONS, Breeding, Creature, Standing, Steering
from game.breeder.genome import FIELD
from game.life.pattern import Grid, Pattern

FORMAT = 1
_SUFFIX = ".run.json"


class KeptRun(NamedTuple):
    """A run with its steering."""

    breeding: Breeding
    steering: Steering = Steering()
    paused: bool = False


def new_run_file(aim: Aim) -> Path:
    return home() / "breeder" / f"{aim.name}-{secrets.token_hex(4)}{_SUFFIX}"


def run_files(aim: str = "*") -> list[Path]:
    """The runs of one aim or of all, the last to be saved first."""
    dated = []
    for path in (home() / "breeder").glob(f"{aim}-*{_SUFFIX}"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _date, path in sorted(dated, reverse=True)]


def run_store(path: Path, notify: Callable[[str], None]) -> Store[KeptRun | None]:
    return Store(path, FORMAT, None, _parse, _dump, notify)


def _dump(run: KeptRun | None) -> Json:
    assert run is not None
    breeding, steering, paused = run
    roots = [*breeding.living, *steering.favourites, *filter(None, [breeding.best])]
    # A creature can be here several times over; the copy that remembers the most comes last.
    everyone = sorted(_kin(roots), key=lambda each: (bool(each.line), bool(each.parents)))
    creatures = list({each.number: each for each in everyone}.values())
    aim = {part.name: getattr(breeding.aim, part.name) for part in fields(breeding.aim) if part.compare}
    if "picture" in aim:
        aim["picture"] = _packed(aim["picture"].grid(breeding.aim.box))
    return {
        "aim": breeding.aim.name,
        "terms": aim,
        "seed": breeding.seed,
        "rounds": breeding.rounds,
        "tries": breeding.tries,
        "paused": paused,
        "mutation": steering.mutation,
        "favourites": _numbers(steering.favourites),
        "living": _numbers(breeding.living),
        "best": breeding.best and breeding.best.number,
        "history": breeding.history,
        "creatures": [
            [each.number, each.born, each.score, each.patron, _numbers(each.parents), _numbers(each.line)]
            for each in creatures
        ],
        "seeds": _packed(np.array([each.seed for each in creatures], np.uint8)),
        "blocks": [each.blocks.ravel().tolist() for each in creatures],
        "portraits": _packed(np.array([each.portrait for each in creatures], np.uint8)),
    }


def _kin(creatures: Iterable[Creature]) -> Iterator[Creature]:
    for creature in creatures:
        yield creature
        yield from _kin((*creature.line, *creature.parents))


def _numbers(creatures: Iterable[Creature]) -> list[int]:
    return [creature.number for creature in creatures]


def _parse(data: Json) -> KeptRun:
    aim = _aim(data["aim"], data["terms"])
    rows: dict[int, Any] = {int(row[0]): (n, *row[1:]) for n, row in enumerate(data["creatures"])}
    seeds = _unpacked(data["seeds"], len(rows), *aim.size[::-1])
    portraits = _unpacked(data["portraits"], len(rows), *aim.portrait_shape)
    blocks = np.array(data["blocks"], np.int64).reshape(len(rows), aim.blocks, 2).clip(0, FIELD - 2)

    @cache
    def creature(number: int, depth: int = 2) -> Creature:
        n, born, score, patron, parents, line = rows[number]
        elders = tuple(creature(parent, depth - 1) for parent in parents[: 2 * bool(depth)])
        mothers = tuple(creature(mother, 1) for mother in line) if depth == 2 else ()
        return Creature(
            int(number),
            int(born),
            seeds[n],
            blocks[n],
            _score(score),
            portraits[n],
            elders,
            mothers,
            int(patron),
        )

    living = tuple(map(creature, data["living"]))
    history = tuple(Standing(int(tries), _score(bred), _score(luck)) for tries, bred, luck in data["history"])
    counts = int(data["seed"]), int(data["rounds"]), int(data["tries"])
    breeding = Breeding(aim, *counts, living, creature(data["best"]) if living else None, history)
    mutation = MUTATIONS[MUTATIONS.index(data["mutation"])]
    return KeptRun(
        breeding, Steering(mutation, tuple(map(creature, data["favourites"]))), bool(data["paused"])
    )


def _aim(name: str, values: dict[str, Any]) -> Aim:
    width, height = map(int, values["size"])
    values = values | {"size": (width, height), "generations": int(values["generations"])}
    if "picture" in values:
        picture = Pattern.from_grid(_unpacked(values["picture"], height, width))
        values |= {"picture": picture, "word": str(values["word"])}
    return AIMS[name](**values)


def _score(value: float) -> float:
    if not 0 <= value < 1e9:
        raise ValueError(value)
    return float(value)


def _packed(cells: Grid) -> str:
    return b64encode(np.packbits(cells).tobytes()).decode()


def _unpacked(text: str, *shape: int) -> Grid:
    return np.unpackbits(np.frombuffer(b64decode(text), np.uint8))[: math.prod(shape)].reshape(shape)
