"""Telling the user why a level file could not be used."""

import json
from pathlib import Path

from game.base.errors import GliderError
from game.cli.main import report
from game.formats.toml.tables import problems_of


def report_all(error: GliderError, file: Path, as_json: bool) -> None:
    """Every problem on standard error, and the first as JSON if that was asked for."""
    for problem in problems_of(error):
        report(problem.located(file))
    if as_json:
        print(json.dumps({"file": str(file), "error": str(error)}))
