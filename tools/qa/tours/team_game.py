"""Plays the team game with every kind of question, for layout checks and screenshots."""

from collections.abc import Iterator
from itertools import chain, cycle
from pathlib import Path

from game.decks.card import MAX_OPTION, MAX_PROMPT, Card
from game.decks.card_deck import key_of
from game.decks.own import Kind, OwnDeck, spelling
from game.decks.skills.catalogue import BY_ID
from game.desk.hall.team_game.screen import TeamGameScreen
from game.link.view import Poll, StationState, StationView, Vote
from game.selfcheck.driver import Driver
from game.shell.room.linked import use_link
from tools.qa.tours.desk import PIN
from tools.qa.tours.room import PretendLink, full_room
from tools.qa.tours.staging import stage_event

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
    for name in chain(_playing(player, decks), _counting(player, decks), _at_a_seat(player, decks)):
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


def _counting(player: Driver, decks: dict[str, str]) -> Iterator[str]:
    stage_event(player.arcade.school)
    link = full_room(player, 30)
    for name, tab, deck, choices in (
        ("numbers", "skills", "skill:table-8", ["", "54", "54", "63", "", "54", "63"]),
        ("options", "questions", f"deck:{decks['choice']}", "01231"),
        ("longest", "questions", f"deck:{decks['longest']}", "01245"),
    ):
        player.click(f"tab:{tab}", deck)
        yield f"votes-{name}-ready"
        player.click("next")
        seed, pupils = player.sees(TeamGameScreen).game.seed, link.view.pcs[:27]
        given = zip(pupils, cycle(choices))
        link.change(votes=tuple(Vote(seed, 1, pc.players[0], not c, c) for pc, c in given))
        yield f"votes-{name}"
        player.click("next")
        yield f"votes-{name}-told"
        _leave(player)


def _at_a_seat(player: Driver, decks: dict[str, str]) -> Iterator[str]:
    player.arcade.sign_out()
    link = PretendLink(StationView(StationState.LINKED, called="4A"))
    use_link(player.arcade, link)
    player.send()
    player.click("play")
    player.press("enter", "enter")
    player.send()
    poll = Poll(1, "", 0, "", False, [[], [player.arcade.turn.player.id]])
    link.change(poll=poll)
    yield "seat-ready"
    keys = {name: (deck, key_of(CARDS[name])) for name, deck in decks.items()}
    keys["fraction"] = ("divide-fractions", BY_ID["divide-fractions"].keys[0])
    for number, (name, (deck, key)) in enumerate(keys.items(), 1):
        player.app.pointing = True
        link.change(poll=(poll := poll._replace(deck=deck, key=key, number=number, is_open=True)))
        yield f"seat-{name}"
    player.click("key:3", "key:bar", "key:7", "key:enter")
    yield "seat-sent"
    link.change(poll=poll._replace(is_open=False))
    yield "seat-told"
    link.change(poll=poll._replace(is_open=False, key="", winners=[1]))
    yield "seat-won"
