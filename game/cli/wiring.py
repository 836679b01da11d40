"""Puts the arcade together from its parts."""

import random
from collections.abc import Sequence
from functools import partial

from game.engine.app import App
from game.engine.window import Display, Size
from game.engine.worker import Worker
from game.minigames.catalogue import GAMES
from game.minigames.contract import Game
from game.school.school import School
from game.shell.arcade import Arcade, describe
from game.shell.entry.welcome import Welcome
from game.shell.room.alone import LinkableRoom
from game.shell.supervisor import ArcadeSupervisor
from game.ui.screen import Screen

describe_round = partial(describe, {game.id: game for game in GAMES})

# The first screen imports only what it draws. These follow on the worker, once someone has come.
AHEAD = (
    "game.school.prizes.rankings",
    "game.shell.lobby",
    "game.minigames.duel.race_round",
    "game.minigames.words.round",
    "game.minigames.mines.round",
    "game.minigames.duel.drill_round",
    "game.minigames.duel.stickers",
    "game.minigames.words.stickers",
)


def _desk(arcade: Arcade) -> Screen:
    from game.desk.home import Desk  # most days nobody opens it

    return Desk(arcade)


def _other_pcs(arcade: Arcade) -> Screen:
    from game.desk.pcs.link_page import other_pcs

    return other_pcs(arcade)


def assemble(
    app: App,
    school: School,
    seed: int | None,
    *,
    forgiving: bool,
    games: Sequence[Game] = GAMES,
    ahead: Sequence[str] = (),
) -> Arcade:
    arcade = Arcade(app, school, games, random.Random(seed), welcome=Welcome, desk=_desk)
    arcade.room = LinkableRoom(arcade, _other_pcs)
    app.supervisor = ArcadeSupervisor(arcade, forgiving=forgiving, ahead=ahead)
    app.sound.muted = bool(school.settings.get("muted", False))
    app.reduced_motion = bool(school.settings.get("calm", False))
    arcade.apply_event()
    app.show(Welcome(arcade, slides_in=False))
    return arcade


def unseen_arcade(
    school: School, size: Size = (1280, 720), seed: int = 1, games: Sequence[Game] = GAMES
) -> Arcade:
    """With no window and no threads, for the self-check, the tests and the screenshots."""
    app = App(Display(size), Worker(inline=True))
    return assemble(app, school, seed, forgiving=False, games=games)
