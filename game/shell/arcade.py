"""What every screen of one seat shares: the school, the games, and whose turn it is."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from game import i18n
from game.engine.app import App
from game.engine.scene import Scene
from game.i18n import _
from game.minigames.contract import CONTEST, Game, Options, Round, Score
from game.person import Person
from game.school.model import OPEN_EVENT, Event, Player
from game.school.rules.names import told_apart
from game.school.rules.wording import Described
from game.shell.labels import public_person
from game.shell.lone_room import Room
from game.shell.turn import Turn
from game.shell.upkeep import Upkeep
from game.ui.dialog import Confirm
from game.ui.layout import fingertip
from game.ui.screen import Screen
from game.ui.text_buffer import TextBuffer

OpenScreen = Callable[["Arcade"], Screen]


class Arcade:
    """One seat. Use it only on the loop: a job must be given the values that it needs.

    `turn` is the player who is signed in, and `partner` a second one at the same keyboard. `room`
    stands for the other PCs. `at_pc` is true of the PC's own window, and of no other seat.
    `welcome` and `desk` make those two screens; they are passed in to avoid import cycles.
    """

    def __init__(
        self,
        app: App,
        upkeep: Upkeep,
        games: Sequence[Game],
        seed: int | None,
        *,
        welcome: OpenScreen,
        desk: OpenScreen,
        at_pc: bool,
    ) -> None:
        self.app = app
        self.upkeep = upkeep
        self.school = upkeep.school
        self.at_pc = at_pc
        self.games = {game.id: game for game in games}
        self.describe = partial(describe, self.games)
        self.seed, self.rng = seed, random.Random(seed)
        self.welcome = welcome
        self.desk = desk
        self.turn: Turn | None = None
        self.partner: Turn | None = None
        self.room = Room()
        self.kiosk = False
        self.desk_put_aside: Sequence[Scene] = ()  # for a show: see `DeskPage.start_show`
        self.drafts: dict[str, TextBuffer] = {}  # what was being typed when the desk timed out
        upkeep.seats.append(app)

    @property
    def event(self) -> Event:
        return self.school.events.current()

    @property
    def is_ordinary_day(self) -> bool:
        """Whether no queue is waiting: there is no event, and no class has been called."""
        return self.event.id == OPEN_EVENT and self.room.called_class() is None

    def set_kiosk(self, locked: bool) -> None:
        self.kiosk = locked
        self.app.display.lock(locked)

    def apply_event(self) -> None:
        """Reset this seat's sound, motion and language to the event's."""
        event = self.event
        if event.id != OPEN_EVENT:
            self.app.sound.muted = not event.sound
            self.app.reduced_motion = event.reduced_motion
        if event.language:
            with i18n.using(self.app.locale):  # it may be called between frames
                i18n.set_language(event.language)

    def save_setting(self, key: str, value: object) -> None:
        """Store one of this PC's settings without holding up the loop."""
        self.app.worker.submit(lambda: self.school.settings.set(key, value))

    def open_modes(self, game: Game) -> list[str]:
        allowed = self.event.modes
        return [mode for mode in game.modes if allowed is None or mode in allowed.get(game.id, ())]

    def open_games(self) -> list[Game]:
        return [game for game in self.games.values() if self.open_modes(game)]

    def only_choice(self) -> tuple[Game, str] | None:
        """The game and mode, if the event leaves no other to choose."""
        found = [(game, mode) for game in self.games.values() for mode in self.open_modes(game)]
        return found[0] if len(found) == 1 else None

    def ranked_games(self) -> list[Game]:
        return [game for game in self.games.values() if CONTEST in game.modes]

    @property
    def deck_game(self) -> Game:
        """The game that can show a question of any deck."""
        return next(game for game in self.games.values() if game.asks_decks)

    def person(self, player: Player) -> Person:
        """A player's public name, face, flag and things."""
        return public_person(self.school, player)

    def people(self, ids: Iterable[str]) -> dict[str, Person]:
        """Players who are shown together, with namesakes from different classes told apart."""
        players = [player for key in ids if (player := self.school.players.get(key))]
        return {player.id: self.person(player) for player in told_apart(players)}

    def begin_turn(self, player: Player, choices: Mapping[str, Any] = {}) -> Turn:
        self.turn, self.partner = Turn(self.school, self.app.worker, player, choices), None
        self.turn.fingertip = fingertip(self.app.display)
        self.app.teen_look = self.turn.is_teen
        return self.turn

    @property
    def round(self) -> Round | None:
        """The round in play, even if another screen covers it."""
        return next((scene for scene in self.app.planned if isinstance(scene, Round)), None)

    def save_round(self) -> None:
        """Save any round in play as it stands. Call it before taking one off the screen."""
        if self.round:
            self.round.host.save()

    def quit(self) -> None:
        """Close the program, but ask first if that would lose rounds or end others' play."""
        top, text = self.app.planned[-1], self.room.cost_of_closing()
        if not self.school.saving:
            text = _(
                "Some results are not saved yet, and closing would lose them. "
                "A teacher can save a copy at the desk first."
            )
        if not text:
            self.app.stop()
        elif not (isinstance(top, Confirm) and top.action == self.app.stop):
            top.interrupted("choice")
            self.app.push(Confirm(_("Leave Recreo"), text, _("Exit"), self.app.stop))

    def sign_out(self) -> None:
        """Save any round in play, and leave nothing of this player on the screen."""
        self.save_round()
        if self.turn:
            self.apply_event()
        self.turn = self.partner = None
        self.desk_put_aside = ()
        self.app.teen_look = False
        self.app.show(self.welcome(self))


def describe(games: Mapping[str, Game], game_id: str, options: Options, score: Score) -> Described:
    """The title, category and score of any round, even one merged from another version."""
    game = games.get(game_id)
    if game is None:
        return Described(game_id, "", "")
    try:
        return Described(_(game.title), game.describe_options(options), game.describe_score(score))
    except (ValueError, LookupError):
        return Described(_(game.title), "", "")
