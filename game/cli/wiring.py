"""Puts the arcade together from its parts."""

from collections.abc import Sequence
from functools import partial

from game import i18n
from game.engine.app import App
from game.engine.window import Display, Size
from game.engine.worker import Worker
from game.minigames.catalogue import GAMES
from game.minigames.contract import Game
from game.school.school import School
from game.shell.arcade import Arcade, describe
from game.shell.entry.welcome import Welcome
from game.shell.room.alone import LinkableRoom
from game.shell.supervisor import PcSupervisor, SeatSupervisor
from game.shell.upkeep import Upkeep
from game.ui.screen import Screen

describe_round = partial(describe, {game.id: game for game in GAMES})


def _desk(arcade: Arcade) -> Screen:
    from game.desk.home import Desk  # most days nobody opens it

    return Desk(arcade)


def _other_pcs(arcade: Arcade) -> Screen:
    from game.desk.pcs.page import other_pcs

    return other_pcs(arcade)


def assemble(
    app: App, school: School, seed: int | None, *, forgiving: bool, games: Sequence[Game] = GAMES
) -> Arcade:
    """Make the seat of the PC's own window, and the PC's `Upkeep`, which that seat runs."""
    app.locale = i18n.PC_LOCALE
    app.sound.muted = bool(school.settings.get("muted", False))
    app.reduced_motion = bool(school.settings.get("calm", False))
    upkeep = Upkeep(school, app.worker)
    arcade = Arcade(app, upkeep, games, seed, welcome=Welcome, desk=_desk, at_pc=True)
    arcade.room = LinkableRoom(arcade, _other_pcs)
    app.supervisor = PcSupervisor(arcade, forgiving=forgiving)
    return _opened(arcade)


def add_seat(
    upkeep: Upkeep,
    display: Display,
    language: str,
    seed: int | None,
    *,
    forgiving: bool,
    games: Sequence[Game] = GAMES,
) -> Arcade:
    """Make one more seat over the same school. The caller runs its frames, until `app.stop()`."""
    app = App(display, upkeep.worker.share())
    arcade = Arcade(app, upkeep, games, seed, welcome=Welcome, desk=_desk, at_pc=False)
    app.supervisor = SeatSupervisor(arcade, forgiving=forgiving)
    with i18n.using(app.locale):
        i18n.set_language(language)
        return _opened(arcade)


def _opened(arcade: Arcade) -> Arcade:
    arcade.apply_event()
    arcade.app.show(Welcome(arcade, slides_in=False))
    return arcade


def unseen_arcade(
    school: School, size: Size = (1280, 720), seed: int = 1, games: Sequence[Game] = GAMES
) -> Arcade:
    """Make an arcade with no window and no threads, for the self-check and the tests."""
    app = App(Display(size), Worker(inline=True))
    return assemble(app, school, seed, forgiving=False, games=games)
