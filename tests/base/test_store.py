"""The player's files survive damage, crashes, other copies and bad disks."""

import errno
import io
import json
import os
import random
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from unittest.mock import Mock

import pytest
from filelock import FileLock

from game.base.errors import GliderError
from game.base.files import decode, read_at_most, write_file
from game.base.settings import Settings, settings_store
from game.base.store import Store, retry_stores
from game.formats.document import Document
from game.life.pattern import Pattern
from game.play.autosave import Autosave
from game.puzzles.campaign.progress import PlayerProgress

ROOT = Path(__file__).parents[2]


def use_settings(notify):
    settings_store(notify).update(lambda settings: Settings(volume=3))


def use_progress(notify):
    PlayerProgress(notify).see_cards(["birth"])


def use_autosave(notify):
    Autosave(notify).save(Document(Pattern.of([(1, 1)])))


EACH_FILE = pytest.mark.parametrize(
    ("name", "use"), [("settings", use_settings), ("progress", use_progress), ("autosave", use_autosave)]
)
WRONG = '{"format": 1, "volume": "loud", "levels": {"a": 3}, "cards": [], "rle": "9999999999999o!"}'


@EACH_FILE
@pytest.mark.parametrize(
    "damage", [b"", b'{"format": 1, "lev', b"\xff\xfe\0", b"[]", b"[" * 99999, WRONG.encode()], ids=len
)
def test_a_damaged_file_is_set_aside_with_a_notice(home, name, use, damage):
    home.mkdir()
    (home / f"{name}.json").write_bytes(damage)
    notices = []
    use(notices.append)
    assert (home / f"{name}-damaged.json").read_bytes() == damage
    assert json.loads((home / f"{name}.json").read_bytes())["format"] == (2 if name == "progress" else 1)
    assert len(notices) == 1
    assert "damaged" in notices[0]


@EACH_FILE
def test_a_file_from_a_newer_version_is_left_alone(home, name, use):
    home.mkdir()
    (home / f"{name}.json").write_bytes(b'{"format": 99}')
    notices = []
    use(notices.append)
    assert (home / f"{name}.json").read_bytes() == b'{"format": 99}'
    assert "newer" in notices[0]


def test_changes_made_on_a_full_disk_are_kept_and_saved_later(home, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    notices = []
    progress = PlayerProgress(notices.append)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        progress.see_cards(["a"])
        progress.refresh()
    assert (progress.seen_cards, notices) == (
        {"a"},
        ["progress.json was not saved: cannot write it: No space left on device"],
    )
    assert not list(home.glob("*.part"))
    progress.see_cards(["b"])
    assert PlayerProgress(notices.append).seen_cards == {"a", "b"}


def test_play_goes_on_when_the_folder_cannot_be_made(home, game):
    home.write_bytes(b"a file where the folder should be")
    game.click("sandbox")
    game.click((1, 1))
    game.keys("ctrl+u", "esc")
    assert game.app.settings.muted
    assert "settings.json was not saved" in game.toasts
    assert "autosave.json was not saved" in game.toasts


def test_two_copies_at_once_lose_no_progress():
    script = (
        "import sys; from game.puzzles.campaign.progress import PlayerProgress\n"
        "p = PlayerProgress(sys.exit)\n"
        "for n in range(40): p.see_cards([sys.argv[1] + str(n)])"
    )
    copies = [subprocess.Popen([sys.executable, "-c", script, name], cwd=ROOT) for name in "ab"]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert len(PlayerProgress(print).seen_cards) == 80


def test_a_copy_that_is_ending_waits_for_the_other_to_let_go(home):
    script = (
        "from game.base import store; from game.puzzles.campaign.progress import PlayerProgress\n"
        "store._LOCK_SECONDS = 0\n"
        "PlayerProgress(print).see_cards(['won']); print(len(store.retry_stores()), flush=True)"
    )
    home.mkdir()
    with FileLock(home / "progress.lock"):
        ending = subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE)
        assert int(ending.stdout.readline()) == 1
        time.sleep(0.5)
    ending.communicate()
    assert PlayerProgress(print).seen_cards == {"won"}


def test_a_small_file_is_saved_with_little_memory():
    progress = PlayerProgress(print)
    progress.see_cards(["first"])
    tracemalloc.start()
    try:
        progress.see_cards(["second"])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 32 << 20


@pytest.mark.parametrize("size", [0, 1, 1 << 16, 199_999, 200_000, 200_001, 1 << 60])
def test_reading_stops_at_the_size_or_the_end(size):
    data = random.Random(0).randbytes(200_000)
    assert read_at_most(io.BytesIO(data), size) == data[:size]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a terminal of the Unix kind")
def test_one_ctrl_d_ends_what_is_typed_at_a_terminal():
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal, "rb") as typed:
        keys.write(b"3o!\n\x04for the shell\n\x04\x04")
        assert read_at_most(typed, 1 << 20) == b"3o!\n"


def test_a_busy_file_is_told_of_only_if_it_stays_busy(home, monkeypatch):
    notices = []
    store = settings_store(notices.append)
    with monkeypatch.context() as patch:
        patch.setattr("game.base.files._rename", Mock(side_effect=PermissionError(13, "Access denied")))
        store.update(lambda settings: Settings(volume=3))
        assert (retry_stores(), notices) == ([home / "settings.json"], [])
        retry_stores()
        assert "Access denied" in notices[0]
    assert (retry_stores(), settings_store(print).value.volume) == ([], 3)


def test_a_kill_during_saving_leaves_the_old_file_or_the_new(tmp_path):
    script = (
        "import itertools, pathlib, sys; from game.base.files import write_file\n"
        "for fill in itertools.cycle([b'a', b'b']):\n"
        "    write_file(pathlib.Path(sys.argv[1]), fill * 3_000_000); print(flush=True)"
    )
    chance, path = random.Random(0), tmp_path / "saved"
    for _ in range(8):
        with subprocess.Popen(
            [sys.executable, "-c", script, path], cwd=ROOT, stdout=subprocess.PIPE
        ) as saver:
            saver.stdout.readline()
            time.sleep(chance.random() / 50)
            saver.kill()
        assert path.read_bytes() in (b"a" * 3_000_000, b"b" * 3_000_000)


def test_a_failed_write_names_the_file_and_the_cause(tmp_path):
    with pytest.raises(GliderError, match=r"x\.rle: cannot write it: No such file"):
        write_file(tmp_path / "missing" / "x.rle", "o!")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]
)
def test_text_is_read_in_any_usual_encoding(encoding):
    assert decode("#C Möbius\r\nbo!\r".encode(encoding)) == "#C Möbius\nbo!\n"


def test_a_store_merges_with_what_is_on_disk(tmp_path):
    def opened():
        return Store(tmp_path / "n.json", 1, 0, lambda data: data["n"], lambda n: {"n": n}, print)

    first, second = opened(), opened()
    first.update(lambda n: n + 1)
    second.update(lambda n: n + 10)
    assert opened().value == 11


def test_a_change_made_while_the_file_cannot_be_read_is_saved_later(home, monkeypatch):
    progress = PlayerProgress(print)
    progress.see_cards(["first"])
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", Mock(side_effect=PermissionError(errno.EACCES, "Access denied")))
        progress.see_cards(["second"])
        assert retry_stores() == [home / "progress.json"]
    assert (retry_stores(), set(PlayerProgress(print).seen_cards)) == ([], {"first", "second"})


def test_a_change_whose_write_a_signal_cut_short_is_saved_on_the_way_out(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Path, "write_bytes", Mock(side_effect=SystemExit))
        PlayerProgress(print).see_cards(["won"])
    assert (retry_stores(), set(PlayerProgress(print).seen_cards)) == ([], {"won"})
