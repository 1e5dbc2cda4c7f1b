import pygame
import pytest

SCREENS = ["title", "sandbox", "glider", "levels", "puzzle", "editor", "settings", "help"]


def test_each_screen_is_drawn_and_nothing_is_saved(cli, tmp_path, home):
    pictures = set()
    for screen in SCREENS:
        assert cli("screenshot", screen, "-o", tmp_path / "s.png", "--resolution", "800x600") == (0, "", "")
        picture = pygame.image.load(tmp_path / "s.png")
        assert picture.size == (800, 600)
        pictures.add(pygame.image.tobytes(picture, "RGB"))
    assert len(pictures) == len(SCREENS)
    assert not home.exists()


@pytest.mark.parametrize(
    ("args", "status"),
    [
        (["nowhere", "-o", "s.png"], 2),
        (["title", "-o", "s.jpg"], 2),
        (["title", "-o", "s.png", "--resolution", "0x0"], 2),
        (["title", "-o", "no/s.png"], 1),
    ],
)
def test_a_wrong_call_is_one_line(cli, tmp_path, monkeypatch, args, status):
    monkeypatch.chdir(tmp_path)
    got, out, err = cli("screenshot", *args)
    assert (got, out, err.count("\n")) == (status, "", 1)


@pytest.mark.parametrize("text", ["format = 1\nsize = 3", "x = 1, y = 1\n999999999999o!"])
def test_play_refuses_a_bad_file_before_opening_a_window(cli, tmp_path, text):
    (tmp_path / "bad").write_text(text, encoding="utf-8")
    status, out, err = cli("play", tmp_path / "bad")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(f"{tmp_path / 'bad'}:")
