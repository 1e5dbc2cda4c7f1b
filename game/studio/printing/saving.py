"""A sheet as an SVG or a PNG file."""

import io
import math
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import pygame
from pygame import Vector2

from game.base.files import write_file
from game.render.text import CHAR, lettering
from game.studio.encoding.clip import Size, check_writable
from game.studio.encoding.encoders import save_png
from game.studio.encoding.pixels import new_canvas
from game.studio.printing.sheet import BLACK, DASH, WHITE, Areas, Halftone, Lines, Outline, Sheet, Words

_PIXELS = 3
"""A PNG's pixels to a sheet's unit: 288 to the inch."""
_ADVANCE = 0.6
"""A letter's width in the usual monospaced fonts, as a share of their size."""
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def save_sheet(sheet: Sheet, path: Path, size: Size | None = None) -> None:
    """With a `size`, the sheet is fitted into the middle of a picture of that many pixels."""
    check_writable(path)
    if path.suffix.lower() == ".svg":
        write_file(path, _svg(sheet, size))
        return
    picture = _picture(sheet)
    if size:
        whole = new_canvas(size)
        whole.fill(_rgb(WHITE))
        place = picture.get_rect().fit(whole.get_rect())
        whole.blit(pygame.transform.smoothscale(picture, place.size), place)
        picture = whole
    save_png(picture, path)


def _svg(sheet: Sheet, size: Size | None) -> str:
    w, h = math.ceil(sheet.width), math.ceil(sheet.height)
    width, height = size or (w, h)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=str(width), height=str(height))
    root.attrib |= {
        "viewBox": f"0 0 {w} {h}",
        "font-family": "'DejaVu Sans Mono', Menlo, Consolas, monospace",
    }
    SubElement(root, "rect", width=str(w), height=str(h), fill=_hex(WHITE))
    for item in sheet.items:
        match item:
            case Areas(outlines, ink):
                SubElement(root, "path", fill=_hex(ink), d=_path(outlines, "Z"))
            case Lines(outlines, thickness, dashed):
                style = {"fill": "none", "stroke": _hex(BLACK), "stroke-width": _short(thickness)}
                style |= {"stroke-dasharray": str(DASH)} if dashed else {"stroke-linecap": "square"}
                SubElement(root, "path", style, d=_path(outlines, ""))
            case Halftone(greys, (x, y), extent):
                pygame.image.save(greys, data := io.BytesIO(), "png")
                place = dict(zip(("x", "y", "width", "height"), map(_short, (x, y, *extent)), strict=True))
                href = f"data:image/png;base64,{b64encode(data.getvalue()).decode()}"
                SubElement(root, "image", place, href=href, preserveAspectRatio="none")
            case Words(text, (x, y), scale, anchor, bold, ink):
                points = CHAR * scale / _ADVANCE
                style = {"font-size": _short(points), "text-anchor": anchor, "fill": _hex(ink)}
                style |= {"font-weight": "bold"} if bold else {}
                words = SubElement(root, "text", style, x=_short(x), y=_short(y + 0.35 * points))
                words.text = _NOT_IN_XML.sub(" ", text)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _path(outlines: Sequence[Outline], end: str) -> str:
    return "".join(f"M{'L'.join(f'{_short(x)} {_short(y)}' for x, y in points)}{end}" for points in outlines)


def _short(number: float) -> str:
    return f"{round(number, 2):.8g}"


def _hex(ink: int) -> str:
    return "#" + f"{ink:02x}" * 3


def _rgb(ink: int) -> tuple[int, int, int]:
    return ink, ink, ink


def _picture(sheet: Sheet) -> pygame.Surface:
    picture = new_canvas((math.ceil(sheet.width) * _PIXELS, math.ceil(sheet.height) * _PIXELS))
    picture.fill(_rgb(WHITE))
    for item in sheet.items:
        match item:
            case Areas(outlines, ink):
                for points in outlines:
                    pygame.draw.polygon(picture, _rgb(ink), [_pixel(Vector2(point)) for point in points])
            case Lines():
                for corners in _strokes(item):
                    pygame.draw.polygon(picture, _rgb(BLACK), list(map(_pixel, corners)))
            case Halftone(greys, at, extent):
                picture.blit(pygame.transform.scale(greys, _pixel(Vector2(extent))), _pixel(Vector2(at)))
            case Words(text, at, scale, anchor, bold, ink):
                words, (x, y) = lettering(text, _rgb(ink), round(scale * _PIXELS), bold), _pixel(Vector2(at))
                back = {"start": 0, "middle": words.width // 2, "end": words.width}[anchor]
                picture.blit(words, (x - back, y - words.height // 2))
    return picture


def _pixel(point: Vector2) -> tuple[int, int]:
    return math.floor(point.x * _PIXELS + 0.01), math.floor(point.y * _PIXELS + 0.01)


def _strokes(lines: Lines) -> Iterator[list[Vector2]]:
    """Each stretch or dash as a thin oblong: pygame's own thick lines are uneven on a slant."""
    half = max(0, round(lines.width * _PIXELS) - 1) / 2 / _PIXELS
    for points in lines.outlines:
        gone = 0.0
        for start, end in pairwise(map(Vector2, points)):
            length = start.distance_to(end)
            along = (end - start) / (length or 1)
            across, spans = along.rotate(90) * half, [(-half, length + half)]
            if lines.dashed:
                starts = (n * 2 * DASH - gone % (2 * DASH) for n in range(int(length) // (2 * DASH) + 2))
                spans = [(max(0, a), min(length, a + DASH)) for a in starts if -DASH < a < length]
            for first, last in ((start + along * a, start + along * b) for a, b in spans):
                yield [first + across, last + across, last - across, first - across]
            gone += length
