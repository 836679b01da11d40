"""Runs a live race from the hall screen: the count-down, the race, a replay and the winner."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import partial

from game.decks.card_deck import CardDeck
from game.decks.deck import Deck
from game.desk.common.dialogs import Ask, menu
from game.desk.common.items import PushButton
from game.desk.hall.line_up import Racer, SavedRace, read_saved
from game.desk.hall.race_view import RaceView
from game.desk.hall.tally import Tally
from game.i18n import _
from game.link.roles import MainLink
from game.link.view import LiveRace, RaceResult, RaceState
from game.minigames.contract import Game
from game.shell.arcade import Arcade
from game.shell.room.alone import GathersRacers
from game.ui.canvas import Canvas
from game.ui.screen import Screen
from game.ui.theme import SUN
from game.ui.widgets import Button, Widget

WAIT_FOR_ROUNDS_MS = 8000  # after the end, for those of racers whose PCs have gone silent
REPLAY_SECONDS, REPLAY_SPEED = 4, 0.6


class Stretch(Enum):
    COUNTDOWN = auto()
    RACE = auto()
    COUNTING = auto()  # the rounds are on their way
    REPLAY = auto()
    OVER = auto()


class RaceScreen(Screen, GathersRacers):
    """Decides how the race ends, and tells the seats. `RaceView` shows it.

    With a `cup` of "class" or "house", the teams' result is stored towards that cup. `deck` is
    that of set work. The game's review of the mistakes comes after any race but a final.
    """

    idle_timeout_s = 600

    def __init__(
        self,
        arcade: Arcade,
        link: MainLink,
        race_id: str,
        game: Game,
        racers: Mapping[str, Racer],
        title: str,
        cup: str = "",
        deck: Deck | None = None,
    ) -> None:
        super().__init__()
        self.arcade, self.link, self.race_id, self.game = arcade, link, race_id, game
        self.racers, self.title, self.cup, self.deck = racers, title, cup, deck
        self.clock: Callable[[], float] = time.monotonic
        self.stretch, self._since = Stretch.COUNTDOWN, 0.0
        self.show: RaceView | None = None  # once the link has the race
        self._saved: SavedRace | None = None
        self._result: RaceResult | None = None
        self._changes: int | None = -1  # of the last reading; None while one is under way
        self._won_at = 0.0

    @property
    def gathers(self) -> bool:
        return True

    def step(self) -> None:
        race = self.link.view.race
        if race is None or race.id != self.race_id:
            return
        if self.show is None:
            tally = Tally(self.racers, race.teams)
            self.show = RaceView(self, self.arcade, self.game, race, tally, self.title, self.deck)
        show, seconds = self.show, self.clock() - race.start
        if race.lanes != show.race.lanes:
            self.app.idle_ms = 0
            show.tally.record(race.lanes, max(0, seconds))
        show.race = race
        if self.stretch is Stretch.COUNTDOWN:
            show.count_down(seconds)
            self.stretch = Stretch.COUNTDOWN if seconds < 0 else Stretch.RACE
        if self.stretch is Stretch.RACE:
            self._run(show, race, seconds / show.tally.slowest)
        elif self.stretch is Stretch.REPLAY:
            self._replay(show)
        elif self.stretch is not Stretch.COUNTDOWN:
            self._count(show, race)

    def _begin(self, stretch: Stretch) -> None:
        self.stretch, self._since, self.stale = stretch, self.age, True

    def _run(self, show: RaceView, race: LiveRace, at: float) -> None:
        show.run(at)
        # A PC that has gone silent may still be racing, and come back.
        silent = any(lane.away and lane.done and not lane.finished for lane in race.lanes)
        if race.over and not (silent and at < (show.limit or 0)):
            self._begin(Stretch.COUNTING)
            show.await_result()

    def _count(self, show: RaceView, race: LiveRace) -> None:
        school = self.arcade.school
        if self._changes is not None and self._changes != school.changes:
            self._changes, job = None, partial(read_saved, school, self.game, race)
            self.in_background(job, partial(self._read, school.changes))
        saved = self._saved
        if self.stretch is Stretch.COUNTING and saved and self._changes is not None:
            waited = self.age - self._since > WAIT_FOR_ROUNDS_MS
            if waited or not show.missing(saved):
                won_at = None if self.app.reduced_motion else show.tally.close_finish(saved)
                self._won_at = won_at or 0
                self._begin(Stretch.REPLAY) if won_at else self._declare()

    def _read(self, changes: int, saved: SavedRace) -> None:
        is_news, self._changes, self._saved = saved != self._saved, changes, saved
        if is_news and self.stretch is Stretch.OVER:  # a late round counts, as in the ranking
            self._declare()

    def _replay(self, show: RaceView) -> None:
        at = self._won_at - REPLAY_SECONDS + REPLAY_SPEED * (self.age - self._since) / 1000
        show.replay(at)
        if at > self._won_at + 0.6:
            self._declare()

    def _declare(self) -> None:
        show, saved = self.show, self._saved
        assert show and saved
        self._begin(Stretch.OVER)
        self.focus, result = "continue", show.tally.result(saved, final=bool(show.race.final))
        show.declare(saved, result, cheer=result != self._result)
        if result != self._result:
            self._result = result
            self.link.set_race_state(RaceState.DECIDED, result)
            if self.cup:
                self._add_to_cup(show, result)

    def _add_to_cup(self, show: RaceView, result: RaceResult) -> None:
        races, event = self.arcade.school.rankings.races, self.arcade.event.id
        points = dict(zip((team.name for team in show.race.teams), result.points, strict=True))

        def save() -> Counter[str]:
            races.save_teams(self.race_id, event, self.cup, points)
            return races.wins(event, self.cup)

        self.in_background(save, show.tell_cup)

    def back(self) -> None:
        if self.stretch is Stretch.OVER:
            self._leave()
        elif self.stretch is Stretch.REPLAY:
            self._declare()
        elif self.stretch is Stretch.COUNTDOWN:
            self._void()
        else:
            stop = PushButton("void", _("Stop it, and give the tries back"), self._void)
            time_up = partial(self.link.set_race_state, RaceState.TIME_UP)
            finish = PushButton("finish", _("Finish now: rounds count as they stand"), time_up)
            has_no_end = not (self.game.contest_seconds or (self.show and self.show.race.final))
            may_drag = has_no_end or isinstance(self.deck, CardDeck)
            text = _("Until you choose, the race goes on.")
            self.app.push(menu(_("Stop the race?"), stop, finish if may_drag else None, text=text))

    def _leave(self) -> None:
        results = self._saved.results if self._saved else ()
        is_final = self.show and self.show.race.final
        if not is_final and (review := self.game.start_review(results, self.deck)):
            self.app.replace(review)
        else:
            self.close()

    def _ask_void(self) -> None:
        text = _("None of its rounds will count, and the tries come back.")
        self.app.push(Ask(_("Void this race"), text, _("Void it"), self._void))

    def _void(self) -> None:
        self.link.set_race_state(RaceState.VOID)
        job = partial(self.arcade.school.rankings.races.void, self.race_id)
        self.in_background(job, lambda _nothing: self.close(), wait=True)

    def widgets(self) -> Iterator[Widget]:
        corner = self.area.top(80).right(110)
        small = corner.move(-116, 0).right(56).centred(h=52)
        if self.stretch in (Stretch.REPLAY, Stretch.OVER):
            yield Button("continue", "", corner, self.back, icon="caret-right", colour=SUN, size=34)
        # These take no focus, so that a second Enter on Start cannot stop the race. Esc can.
        if self.stretch is Stretch.COUNTDOWN:
            box = self.area.top(60).right(260)
            yield Button("call-off", _("Call it off"), box, self.back, size=22, focusable=False)
        elif self.stretch in (Stretch.RACE, Stretch.COUNTING):
            yield Button("stop", "", small, self.back, icon="stop", focusable=False)
        elif self.stretch is Stretch.OVER and self.show and not self.show.race.final:
            yield Button("void", "", small, self._ask_void, icon="trash")

    def paint(self, canvas: Canvas) -> None:
        if self.show:
            self.show.paint(canvas)

    def paint_over(self, canvas: Canvas) -> None:
        if self.show:
            self.show.paint_over(canvas)
