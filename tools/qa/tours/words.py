"""Visits every screen of the word game, from the lobby and back to it."""

from collections.abc import Iterator

import pygame

from game import i18n
from game.desk.event.word_lists import WordLists
from game.files.word_lists.own_lists import remove_list, use_typed
from game.minigames.words.game import Words
from game.minigames.words.guide import WordGuide
from game.minigames.words.round import WordRound
from game.selfcheck import bots
from game.selfcheck.driver import Driver
from game.ui import keyboard

LONG_WORDS = {"classic": "cumpleaños", "contest": "internacionalización"}


def screens(player: Driver) -> Iterator[str]:
    for mode, length, misses in (("classic", 5, 3), ("contest", 6, 5), ("practice", 4, 9)):
        player.start("words", mode, f"length:{length}")
        game = player.sees(WordRound)
        if mode == "classic":
            yield from _guide(player, game)
        if mode == "contest":
            player.click("hard")
            yield "words-hard"
            player.click("hard")
        alike = sorted(bots.wrong_words(game), key=lambda w: len({*w} & {*game.puzzle.letters}))
        player.type("".join(f"{word}\n" for word in alike[-misses:]))
        player.wait(1)
        player.click(*(name for name in ("picture", "hint") if name in player.names()))
        player.type(game.puzzle.letters[1:3])
        yield f"words-{mode}"
        player.press("backspace", "backspace")
        if mode != "classic":
            player.type("z" * length + "\n")
            player.click("give-up")
            yield f"words-{mode}-refused"
            player.click("give-up")
            yield f"words-{mode}-given-up"
            player.wait(2.5 * (mode == "contest"))
        if not game.over:
            player.type(f"{game.puzzle.answer}\n")
            player.wait(1)
            yield f"words-{mode}-found"
            player.wait(2.5 * (not game.over))
        yield from _results(player, game, mode)
    player.start("words", "practice", "start:picture")
    game = player.sees(WordRound)
    yield "words-from-a-picture"
    player.type(game.puzzle.letters)
    player.press("enter")
    yield from _results(player, game, "from-a-picture")
    yield from _long_words(player)
    player.click("game:words", "history")
    yield "history"
    player.click("back", "back")
    yield from _desk(player)


def _desk(player: Driver) -> Iterator[str]:
    player.app.push(WordLists(player.arcade))
    player.wait(0.5)
    player.click("type:es")
    player.type("Semana 3\n1. musgo\n2. ardilla roja\n3. álamo (álamos)\n4. el\n5. encina")
    yield "words-typed"
    player.click("save")
    yield "words-left-out"
    player.click("ok")
    yield "words-lists"
    table = player.arcade.school.folder.with_name("bosque.csv")
    table.write_text("tejón;badger\nprado;meadow\nardilla roja;squirrel\nálamo;poplar\n", "cp1252")
    player.send(pygame.Event(pygame.DROPFILE, file=str(table)))
    player.click("choice:es")
    yield "words-which-column"
    player.click("choice:0")
    yield "words-preview"
    player.click("cancel")
    player.click("remove:es", "yes", "back")


def _guide(player: Driver, game: WordRound) -> Iterator[str]:
    player.app.push(Words().start_guide(game.context, lambda: guide.close()))
    player.wait(0.5)
    guide = player.sees(WordGuide)
    yield "words-guide"
    for name in ("words-guide-clues", "words-guide-done"):
        while guide.wanted != keyboard.SEND:
            player.type(guide.wanted)
        player.press("enter")
        player.wait(2)
        yield name
    player.click("done")


def _long_words(player: Driver) -> Iterator[str]:
    school, language = player.arcade.school, i18n.language()
    for mode, word in LONG_WORDS.items():
        use_typed(school, language, word)
        player.click("game:words", f"mode:{mode}")
        yield f"words-long-{mode}-setup"
        player.click("play")
        game = player.sees(WordRound)
        player.type(f"{word[::-1]}\n{word[:4]:w<{len(word)}}\n")
        player.wait(1)
        yield f"words-long-{mode}"
        yield from _results(player, game, f"long-{mode}")
    remove_list(school, language)


def _results(player: Driver, game: WordRound, name: str) -> Iterator[str]:
    if not game.over:
        bots.play_words(player, lambda: None)
    bots.reach_results(player)
    yield f"words-{name}-results"
    player.click("numbers")
    yield f"words-{name}-numbers"
    player.click("lobby")
