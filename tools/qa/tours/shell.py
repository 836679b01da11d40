"""Visits the ways in, the lobby, every setup and help, and an event's day."""

from collections.abc import Iterator

from game.selfcheck import bots
from game.selfcheck.driver import Driver
from game.shell.supervisor import Goodbye, StillThere
from tools.qa.tours.staging import stage_event


def screens(player: Driver) -> Iterator[str]:
    yield from _getting_in(player)
    yield from _setups(player)
    player.start("words", "classic")
    bots.play_words(player, lambda: None)
    bots.reach_results(player)
    player.click("lobby")
    yield "lobby-records"
    player.click("album")
    yield "album"
    player.click("back", "game:duel", "mode:contest", "level:1")
    yield "setup-too-easy"
    player.click("pair")
    yield "second-player"
    player.click("new", "age:6-7", "ready")
    yield "pair-setup"
    player.click("play")
    bots.play_pair(player, lambda: None)
    bots.reach_results(player)
    yield "pair-results"
    player.click("again")
    yield "pair-just-for-fun"
    player.click("cancel", "finish")
    yield from _small_child(player)
    yield from _event(player)


def _getting_in(player: Driver) -> Iterator[str]:
    yield "welcome"
    player.click("game:duel")
    yield "who-is-playing"
    player.press("escape", "escape")
    yield "exit"
    player.click("cancel", "credits")
    yield "credits"
    player.click(next(name for name in player.names() if name.startswith("licence:")))
    yield "licence"
    player.click("back", "back", "rankings")
    yield "rankings-empty"
    player.click("back", "new", "age:10-11")
    yield "new-player"
    player.type("Progra02")
    player.click("face")
    yield "faces"
    player.click("face:3", "ready", "flag")
    yield "flags"
    player.click("cancel")
    yield "new-player-refused"
    player.click("password", touch=True)
    yield "keyboard"
    player.press("escape")
    player.log_in(password="no")
    yield "login"
    player.type("slot33\n")
    yield "lobby"


def _setups(player: Driver) -> Iterator[str]:
    for game in player.arcade.games.values():
        player.click(f"game:{game.id}")
        for mode in game.modes:
            player.click(f"mode:{mode}")
            yield f"{game.id}-{mode}-setup"
            player.click("help")
            yield f"{game.id}-{mode}-help"
            player.click("done")
        player.click("back")


def _small_child(player: Driver) -> Iterator[str]:
    player.click("play")
    yield "guests"
    player.press("enter")
    player.click("face")
    yield "animals"
    player.click("face:112", "yes")
    for game in player.arcade.games:
        player.start(game, "contest")
        bots.BOTS[game](player, lambda: None)
        bots.reach_results(player)
        player.wait(1)
        yield f"{game}-stars"
        player.click("lobby")
    player.start("duel", "classic")
    for _mistake in range(3):
        bots.answer(player, 1, right=False)
    bots.reach_results(player)
    yield "stars-lost"
    player.click("finish")


def _event(player: Driver) -> Iterator[str]:
    arcade = player.arcade
    stage_event(arcade.school)
    arcade.sign_out()
    player.send()
    yield "welcome-event"
    player.click("play")
    yield "classes"
    player.click("class:4A")
    yield "names"
    player.press("enter")
    yield "is-this-you"
    player.press("enter")
    for number in range(17):
        bots.answer(player, 3 + number % 3 * 0.4, right=number != 9)
    yield "duel-contest"
    player.press("escape")
    yield "pause-free"
    player.press("escape", "escape")
    yield "pause-running"
    player.click("restart")
    yield "restart-spends-a-try"
    player.click("cancel", "resume")
    player.wait(30)
    bots.reach_results(player)
    yield "duel-contest-results"
    player.click("again")
    yield "just-for-fun"
    player.click("cancel", "numbers", "rankings")
    yield "rankings"
    player.click("back", "lobby")
    yield "lobby-event"
    player.click("game:duel")
    yield "setup-event"
    player.app.push(StillThere(arcade))
    yield "still-there"
    arcade.sign_out()
    player.app.push(Goodbye())
    yield "goodbye"
