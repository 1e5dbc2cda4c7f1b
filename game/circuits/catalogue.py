"""The parts that come with the game. Each is an RLE file whose note gives its ports."""

from functools import cache
from pathlib import Path

from game.base.paths import shipped
from game.circuits.lanes import HEADINGS, Port
from game.circuits.parts import Part, Role
from game.formats.notes import read_note, read_pair
from game.formats.reading import load


@cache
def builtin_parts() -> dict[str, Part]:
    """By id, in the order in which a palette shows them."""
    ranked = sorted(map(_read, (shipped("assets") / "parts").glob("*.rle")), key=lambda found: found[0])
    return {part.id: part for _rank, part in ranked}


def _read(path: Path) -> tuple[int, Part]:
    document = load(path)
    about, note = document.comments
    claims = read_note("part", note) or {}
    slack = []
    if "slack" in claims:
        earliest, latest = read_pair(claims["slack"])
        slack.append(tuple(range(earliest, latest + 1)))
    return int(claims["rank"]), Part(
        path.stem,
        document.name,
        about,
        document.author,
        Role(claims["role"]),
        document.pattern.cropped(),
        int(claims["period"]),
        int(claims["recovery"]),
        _ports(claims.get("in", "")),
        _ports(claims.get("out", "")),
        tuple(slack),
    )


def _ports(text: str) -> tuple[Port, ...]:
    """Ports written as `heading,x,y,generation` with `;` between. They are named by number."""
    fields = [port.split(",") for port in text.split(";") if port]
    return tuple(
        Port.at(str(number), (int(x), int(y)), HEADINGS[heading], int(generation))
        for number, (heading, x, y, generation) in enumerate(fields, 1)
    )
