"""Plays the team game with every kind of question, for layout checks and screenshots."""

from collections.abc import Iterator
from pathlib import Path

from game.decks.card import MAX_OPTION, MAX_PROMPT, Card
from game.decks.own import Kind, OwnDeck, spelling
from game.selfcheck.driver import Driver
from tools.qa.tours.desk import PIN

PARTS = ("Las raíces", "Las hojas", "La flor", "El tallo")
WORDY = "La planta fabrica su alimento con la luz del sol, el agua que sube y el aire. " * 5
LONGEST = tuple(f"{n}. {WORDY}"[:MAX_OPTION] for n in range(6))
ORGANS = (*PARTS, "El fruto y las semillas", "Los pelos absorbentes")
CARDS = {
    "choice": Card("¿Qué parte fabrica el alimento?", PARTS[1:2], PARTS, "Allí llega la luz."),
    "six": Card(WORDY[:MAX_PROMPT], ORGANS[1:2], ORGANS),
    "longest": Card(WORDY[:MAX_PROMPT], LONGEST[:1], LONGEST, WORDY[:MAX_PROMPT]),
    "typed": Card("¿Qué toman las raíces del suelo?", ("agua",)),
    "spelling": spelling("bicicleta"),
}


def save_decks(player: Driver) -> dict[str, str]:
    ids = {}
    for name, card in CARDS.items():
        kind: Kind = "spellings" if name == "spelling" else "questions"
        deck = OwnDeck("", f"Las plantas y sus partes, tema {len(ids) + 1}", kind, (card,))
        ids[name] = player.arcade.school.decks.save(deck).id
    return ids


def tour(player: Driver, scratch: Path) -> Iterator[str]:
    decks = save_decks(player)
    player.click("desk")
    player.type(f"{PIN}\n{PIN}\n")
    for name in _playing(player, decks):
        player.wait(0.5)
        yield f"teams-{name}"


def _leave(player: Driver) -> None:
    player.click("pause", "end", "done")
    player.send()


def _playing(player: Driver, decks: dict[str, str]) -> Iterator[str]:
    player.click("hall")
    yield "hall"
    player.click("team-game")
    yield "decks"
    player.click("skill:table-8")
    yield "ready"
    player.click("next")
    yield "table"
    player.click("next", "team:2")
    yield "table-told"
    player.click("pause")
    yield "pause"
    player.click("end")
    yield "winner"
    player.click("done")
    player.send()
    player.click("band:12-14", "skill:divide-fractions", "teams:4", "next")
    yield "fraction"
    player.click("next", "team:1", "team:4")
    yield "fraction-told"
    _leave(player)
    for name, deck in decks.items():
        tab = "tab:spellings" if name == "spelling" else "tab:questions"
        player.click(tab, f"deck:{deck}", f"teams:{3 if name == 'six' else 2}", "next")
        yield name
        if name == "spelling":
            player.wait(4)
            yield "covered"
        player.click("next", "team:1")
        yield f"{name}-told"
        _leave(player)
