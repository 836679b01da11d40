"""Visits every screen of the word game, from the lobby and back to it."""

from collections.abc import Iterator

from game.minigames.words.round import WordRound
from game.selfcheck import bots
from game.selfcheck.driver import Driver


def screens(player: Driver) -> Iterator[str]:
    for mode, length, misses in (("classic", 5, 3), ("contest", 6, 5), ("practice", 4, 9)):
        player.start("words", mode, f"length:{length}")
        game = player.sees(WordRound)
        alike = sorted(bots.wrong_words(game), key=lambda w: len({*w} & {*game.puzzle.letters}))
        player.type("".join(f"{word}\n" for word in alike[-misses:]) + game.puzzle.letters[:2])
        yield f"words-{mode}"
        player.press("backspace", "backspace")
        if mode != "classic":
            player.type("z" * length + "\n")
            player.click("give-up")
            yield f"words-{mode}-refused"
            player.click("give-up")
            player.wait(2.5 * (mode == "contest"))
        if not game.over:
            bots.play_words(player, lambda: None)
        bots.reach_results(player)
        yield f"words-{mode}-results"
        player.click("lobby")
    player.click("game:words", "history")
    yield "history"
    player.click("back", "back")
