"""The presentation dialog."""


def test_a_fixed_seed_repeats_a_soup_and_presentation_hides_the_interface(game):
    game.click("sandbox")
    game.keys("shift+h")
    game.click("size.Square")
    game.fill("seed", "42")
    game.click("choice.1")
    assert (game.app.wanted_size, game.screen.view.rect.size) == ((1080, 1080), (1280, 720))
    game.keys("shift+n")
    first = game.cells()
    game.keys("space", "shift+n")
    assert game.cells() == first != set()
