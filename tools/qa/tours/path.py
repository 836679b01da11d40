"""Visits the path, the shop, the secret pictures and the staged results, at 6 and at 15."""

from collections.abc import Iterator

from game.school.model import Entry, Play
from game.selfcheck import bots
from game.selfcheck.driver import Driver

SECRET = ("picture:sun", "picture:key")


def screens(player: Driver) -> Iterator[str]:
    player.click("new")
    yield "age"
    player.click("back")
    for who, school_class in (("small", "Year 2"), ("teen", "Year 11")):
        for name in _visit(player, school_class):
            yield f"{who}-{name}"


def _visit(player: Driver, school_class: str) -> Iterator[str]:
    school = player.arcade.school
    pupil = school.players.add_one(Entry("María del Carmen", "Souto", school_class))
    for _round in range(12):
        school.rounds.save(
            pupil.id, Play("other", "classic", "", {}, "won", (), 1, False, {}, stars=3)
        )
    player.wait(0.1)
    way_in = ("play", f"class:{school_class}", f"pupil:{pupil.id}", "yes")
    player.click(*way_in)
    yield "first-lobby"
    player.click("shop", "thing:billed-cap", "buy", "shelf:ride", "thing:automobile")
    yield "shop"
    player.click("buy", "thing:flying-saucer")
    yield "shop-saving-up"
    player.click("back", "daily:duel")
    bots.play_duel(player, lambda: None)
    results = bots.reach_results(player)
    player.wait(2)
    for number in range(len(results.reports[0].new_stickers[:2]) + 2):
        yield f"prize-{number}"
        player.wait(1)
    player.click("continue", SECRET[0])
    yield "choose-secret"
    player.click(SECRET[1])
    yield "remember-secret"
    player.click("done", *SECRET, "daily:duel")
    yield "challenge-done"
    player.click("ok", "finish", *way_in, "picture:fish", "picture:drum")
    yield "wrong-secret"
    player.click(*SECRET)
    for land in range(10):
        yield f"land-{land}"
        player.click("later")
    player.click("finish")
