"""The keys that set how the picture looks, at the top of a demo file or in a cue."""

from game.base.i18n import _
from game.formats.toml.tables import TomlTable
from game.studio.demo import CAPTION_PLACES, Look

LOOK_KEYS = Look._fields


def read_look(table: TomlTable, before: Look) -> Look:
    """What the table leaves unsaid stays as it was."""
    return Look(
        afterglow=table.flag("afterglow", before.afterglow),
        ages=table.flag("ages", before.ages),
        grid=table.flag("grid", before.grid),
        copies=table.flag("copies", before.copies),
        axes=table.flag("axes", before.axes),
        caption_place=_caption_place(table, before.caption_place),
    )


def _caption_place(table: TomlTable, before: str | float) -> str | float:
    if isinstance(table.values.get("caption_place"), str):
        return table.choice("caption_place", CAPTION_PLACES) or before
    share = table.number("caption_place", 0, 1)
    return before if share is None else share


def check_format(table: TomlTable, keys: tuple[str, ...]) -> None:
    """Report those of these keys that a file of format 1 uses."""
    for key in keys if table.source.root.values.get("format") == 1 else ():
        if key in table:
            table.report(_('"{key}" needs format = 2 at the top of the file').format(key=key), key)
