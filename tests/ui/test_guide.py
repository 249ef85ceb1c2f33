from PySide6.QtCore import QPoint

from gm import CTRL


def test_the_guide_follows_a_first_fight_to_its_end(gm):
    gm.press(gm.window.gallery.tiles[0])
    steps = (
        lambda: gm.click("Archer"),
        lambda: gm.point("Lookout"),
        lambda: gm.click("Lookout"),
        lambda: gm.drag("Swordsman", "Bandit"),
        lambda: gm.key("Space"),
        lambda: gm.key("Z", keys=CTRL),
        lambda: gm.key("J"),
        gm.fight_to_the_end,
    )
    for n, step in enumerate(steps):
        assert gm.guide.step == n
        step()
    assert gm.guide.words.text().startswith("That is the whole game")
    guide, notice = (each.mapTo(gm.window, QPoint()).y() for each in (gm.guide, gm.window.notice))
    assert notice >= guide + gm.guide.height()
    gm.press(gm.guide.end)
    assert not gm.guide.isVisible()
