"""A final on the hall screen: the bracket, the next heat and the winner."""

import math
from collections.abc import Iterator
from functools import partial

from game.desk.common.dialogs import Choose, Note
from game.desk.hall.bracket_view import Finalist, paint_bracket
from game.desk.hall.line_up import Racer
from game.desk.pcs.status import main_link
from game.i18n import _
from game.minigames.contract import CONTEST
from game.person import Person
from game.school.model import Division, Options
from game.school.prizes.finals_rules import Bracket, Final, Heat
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import ages, joined
from game.shell.pin import AskPin
from game.shell.play.match import Match, RaceSetup
from game.shell.room.alone import GathersRacers
from game.shell.turn import Turn
from game.ui.canvas import Align, Canvas
from game.ui.motion import CONFETTI_MS, confetti
from game.ui.parts import Page, heading
from game.ui.theme import SUN
from game.ui.widgets import Button, Widget


def final_title(arcade: Arcade, division: Division | None, game: str, options: Options) -> str:
    known = arcade.games.get(game)
    about = (_(known.title), known.describe_options(options)) if known else (game,)
    return joined(ages(division.age_band) if division else "", *about)


def _read_bracket(school: School, final: Final) -> tuple[Final, Bracket]:
    final = school.rankings.finals.get(final.id) or final
    return final, school.rankings.finals.bracket(final)


class FinalStage(Page, GathersRacers):
    """Runs a final. Pupils use this keyboard, so the desk is closed and changes need the PIN."""

    idle_timeout_s = math.inf

    def __init__(self, arcade: Arcade, final: Final) -> None:
        super().__init__("start")
        self.arcade = arcade
        self.final = final
        self.bracket: Bracket | None = None
        self.division = next((d for d in arcade.event.divisions if d.id == final.division), None)
        self._changes = -1
        self._won_at = -math.inf

    @property
    def heat(self) -> Heat | None:
        return self.bracket.next_heat if self.bracket else None

    @property
    def gathers(self) -> bool:
        return self.final.together and self.heat is not None

    def shown(self) -> None:
        if self.final.together and (link := main_link(self.arcade)) and link.view.called:
            link.call_class("")  # finalists come from every class
        self._read(wait=True)  # or Start would play the last heat again

    def step(self) -> None:
        if self._changes != self.arcade.school.changes and not self.app.worker.busy:
            self._read(wait=False)  # news can come at any moment, and must not swallow a press

    def _read(self, *, wait: bool) -> None:
        self._changes = self.arcade.school.changes
        self.in_background(
            partial(_read_bracket, self.arcade.school, self.final), self._take, wait=wait
        )

    def _take(self, found: tuple[Final, Bracket]) -> None:
        was_open, changed = self.heat is not None, found != (self.final, self.bracket)
        self.final, self.bracket = found
        if changed:
            self.focus = "start" if self.heat else "done"
        if was_open and self.bracket.order:
            self._won_at = self.age
            self.app.sound.play("cheer")
            self.animate(0 if self.app.reduced_motion else CONFETTI_MS + 100)

    def _person(self, player_id: str) -> Person:
        people = self.arcade.people({*self.final.finalists, player_id})
        return people.get(player_id, Person("", None, ""))

    def _seats(self) -> dict[str, str]:
        """The PC or tablet at which each pupil is signed in."""
        link = main_link(self.arcade)
        seats = link.view.seats if link else ()
        return {seat.players[0]: seat.name for seat in seats if seat.players}

    def widgets(self) -> Iterator[Widget]:
        if self.heat:
            foot = self.area.bottom(70)
            yield Button("start", _("Start"), foot.right(300), self._start, colour=SUN, size=32)
            label, box = _("Someone is absent"), self.area.top(56).right(320)
            yield Button("absent", label, box, self._ask_absent, icon="user-minus", size=22)
        elif self.bracket:
            yield Button("done", _("Done"), self.area.top(56).right(240), self.back, colour=SUN)
        yield self.back_button()

    def _entrant(self, heat: Heat, player_id: str) -> Finalist:
        final, score = self.final, heat.scores.get(player_id)
        note = ""
        if score is not None and (heat.order or not final.together):
            note = self.arcade.describe(final.game, final.options, score).score
        elif player_id in final.absent:
            note = _("Absent")
        elif final.together and player_id in heat.waiting:
            note = self._seats().get(player_id) or _("Sign in at any seat")
        won = bool(heat.order) and heat.order[0] == player_id
        return Finalist(self._person(player_id) if player_id else None, note, won)

    def paint(self, canvas: Canvas) -> None:
        final, area = self.final, self.area
        about = final_title(self.arcade, self.division, final.game, final.options)
        heading(canvas, area.trim(right=340), _("Final"), about)
        if self.bracket is None:
            return
        paint_bracket(canvas, area.trim(top=84, bottom=96), self.bracket, self._entrant)
        foot = area.bottom(70).trim(right=320 if self.heat else 0)
        align: Align = "left" if self.heat else "centre"
        canvas.text(self._announcement(), foot, 36 if self.heat else 54, align=align, may_cut=True)

    def _announcement(self) -> str:
        heat = self.heat
        if heat is None:
            order = self.bracket.order if self.bracket else ()
            return _("{name} wins!", name=self._person(order[0]).name) if order else ""
        names = [self._person(player).name for player in self._next_to_play(heat)]
        if heat.tie_break:
            return _("A tie! Once more: {names}", names=", ".join(names))
        if self.final.together:
            return _("Finalists, to your seats!")
        return _("Next: {names}", names=" – ".join(names))

    def paint_over(self, canvas: Canvas) -> None:
        if not self.app.reduced_motion:
            confetti(canvas, self.view.whole, self.age - self._won_at)

    def _next_to_play(self, heat: Heat) -> list[str]:
        """Who plays next. On one PC, a game with no two-player mode is played in turns."""
        game = self.arcade.games.get(self.final.game)
        shared = self.final.together or (game and game.has_pair_mode)
        return list(heat.waiting if shared else heat.waiting[:1])

    def _start(self) -> None:
        arcade, final, heat = self.arcade, self.final, self.heat
        game = arcade.games.get(final.game)
        if heat is None or game is None:
            return
        title = joined(_("Final"), ages(self.division.age_band) if self.division else "")
        players = self._next_to_play(heat)
        if final.together:
            self._race(heat, title)
            return
        here = [arcade.school.players.need(player) for player in players]
        first, *second = (Turn(arcade.school, self.app.worker, player) for player in here)
        race_setup = RaceSetup(final=heat.tag, options=final.options, subtitle=title)
        Match(
            arcade, first, game, CONTEST, partner=next(iter(second), None), race_setup=race_setup
        ).begin()

    def _race(self, heat: Heat, title: str) -> None:
        link, final = main_link(self.arcade), self.final
        missing = [self._person(p).name for p in heat.waiting if p not in self._seats()]
        if link is None or missing:
            text = _("Not signed in yet: {names}", names=", ".join(missing))
            self.app.push(Note(_("Final"), text))
            return
        from game.desk.hall.race_screen import RaceScreen

        arcade, game = self.arcade, self.arcade.games[final.game]
        racers = {player: Racer(arcade.school.players.need(player)) for player in heat.waiting}
        race = link.start_race(final.game, heat.waiting, final=heat.tag, options=final.options)
        self.app.push(RaceScreen(arcade, link, race, game, racers, title))

    def _ask_absent(self) -> None:
        def mark(player: str) -> None:
            finals = self.arcade.school.rankings.finals
            job = partial(finals.set_absent, final, player, player not in final.absent)
            self.in_background(job, lambda _final: self.shown(), wait=True)

        final = self.final
        names = {player: self._person(player).name for player in final.finalists}
        names |= {player: _("{name} is back", name=names[player]) for player in final.absent}
        text = _("Before the first heat, the next in the ranking takes their place.")
        choose = partial(self.app.push, Choose(_("Who is absent?"), names, mark, text=text))
        self.app.push(AskPin(self.arcade, _("Someone is absent"), choose))
