"""Where the game's own data and the player's files are."""

import ctypes
import os
import string
import sys
from pathlib import Path
from typing import Literal

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: Literal["assets", "levels"]) -> Path:
    """A data folder: inside the package when installed from a wheel, beside it in a checkout."""
    installed = _PACKAGE / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def home() -> Path:
    """The per-user folder: settings, progress, autosave, and the player's stamps and levels."""
    override = os.environ.get("GLIDERWORKS_HOME")
    return Path(override) if override else platformdirs.user_data_path("gliderworks", appauthor=False)


def clips_folder() -> Path:
    """Where recordings and screenshots go."""
    if os.environ.get("GLIDERWORKS_HOME"):
        return home() / "clips"
    return platformdirs.user_videos_path() / "Gliderworks"


def drives() -> list[Path]:
    """The roots of the disks: drive letters on Windows, and elsewhere where removable ones are mounted."""
    if sys.platform == "win32":
        present = ctypes.windll.kernel32.GetLogicalDrives()
        return [
            Path(f"{letter}:/") for bit, letter in enumerate(string.ascii_uppercase) if present >> bit & 1
        ]
    places = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*", "mnt/*")
    root = Path("/")
    return [root, *(path for place in places for path in sorted(root.glob(place)) if os.path.ismount(path))]
