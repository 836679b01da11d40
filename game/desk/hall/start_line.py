"""Before a live race: the class signs in, and the teacher picks a game and any teams."""

from collections.abc import Mapping, Sequence
from functools import partial

from game.desk.common.dialogs import Dropdown, Note, Suggestion, menu
from game.desk.common.items import Label, ListRow, Picture, Placeholder, PushButton, headline
from game.desk.common.layouts import Frame, Section, Split
from game.desk.common.page import DeskPage
from game.desk.hall.earlier_races import EarlierRaces, describe_race
from game.desk.hall.line_up import Racer, read_racers
from game.desk.hall.race_plan import RacePlan
from game.desk.hall.race_screen import RaceScreen
from game.desk.pcs.station_commands import call_class, sign_everyone_out
from game.desk.pcs.status import listed, signed_in
from game.desk.pupils.houses import HousesPage
from game.i18n import _, plural
from game.link.roles import MainLink
from game.link.view import RaceTeam
from game.minigames.contract import CONTEST, Game
from game.person import Person
from game.school.prizes.race_rules import balance
from game.school.prizes.races import PastRace
from game.school.spelling import natural
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.room.alone import GathersRacers
from game.ui.avatars import avatar, fitted
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.teams import MOST_TEAMS, make_teams

MOST_FACES = 40
ALONE, BY_CLASS, BY_HOUSE = "alone", "class", "house"
WAYS = (ALONE, "2", "3", "4", BY_CLASS, BY_HOUSE)  # a number is of teams that Recreo makes


def race_games(arcade: Arcade) -> list[Game]:
    return [game for game in arcade.ranked_games() if CONTEST in arcade.open_modes(game)]


def form_teams(racers: Mapping[str, Racer], way: str, last: Sequence[RaceTeam]) -> list[RaceTeam]:
    """None, unless these racers make two to four. Recreo's own stay as they were `last`."""
    if way.isdigit():
        kept = [team.players for team in last if not team.name]
        teams = balance({key: racer.usual for key, racer in racers.items()}, int(way), kept)
        return [RaceTeam("", players) for players in teams] if all(teams) else []
    groups: dict[str, list[str]] = {}
    for key, (player, *_rest) in sorted(racers.items()):
        groups.setdefault(player.house if way == BY_HOUSE else player.school_class, []).append(key)
    others = groups.pop("", [])
    if way == ALONE or not 2 <= len(groups) <= MOST_TEAMS:
        return []
    for key in others:  # a guest, say, who should not be left out
        min(groups.values(), key=len).append(key)
    return [RaceTeam(name, groups[name]) for name in sorted(groups, key=natural)]


def _way_in_words(way: str) -> str:
    words = {ALONE: _("No teams"), BY_CLASS: _("Class against class"), BY_HOUSE: _("Houses")}
    return words.get(way) or plural("{n} even team", "{n} even teams", int(way))


def _all_ready(arcade: Arcade, link: MainLink, pupils: frozenset[str]) -> bool:
    playing = any(seat.playing for seat in link.view.seats)
    return bool(pupils) and pupils == set(signed_in(arcade, link)) and not playing


def open_start_line(arcade: Arcade, link: MainLink, plan: RacePlan | None = None) -> None:
    """Set work starts at once if all its pupils are ready, since there is nobody to wait for."""
    if plan or race_games(arcade):
        start_line = StartLine(arcade, link, plan)
        arcade.app.push(start_line)
        if plan and _all_ready(arcade, link, plan.pupils):
            start_line.start_if_able()
    else:
        text = _("A live race is a Contest round. Open a game's Contest under Event first.")
        arcade.app.push(Note(_("Live race"), text))


class StartLine(DeskPage, GathersRacers):
    idle_timeout_s = 600

    def __init__(self, arcade: Arcade, link: MainLink, plan: RacePlan | None = None) -> None:
        super().__init__(arcade, "start")
        self.link = link
        self.deck = plan.deck if plan else None
        tutors = [game for game in arcade.games.values() if game.has_path]
        self.games = {game.id: game for game in (tutors if plan else race_games(arcade))}
        self.game = next(iter(self.games))
        self.way = "2" if plan and plan.in_teams else ALONE
        self.racers: Mapping[str, Racer] = {}
        self.people: Mapping[str, Person] = {}
        self.teams: Sequence[RaceTeam] = ()
        self._last_teams: Sequence[RaceTeam] = ()
        self._seated: list[str] = []

    @property
    def gathers(self) -> bool:
        return True

    def step(self) -> None:
        super().step()
        if signed_in(self.arcade, self.link) != self._seated and not self.app.worker.busy:
            self.app.idle_ms = 0
            self.reload()

    def reload(self) -> None:
        self._seated = signed_in(self.arcade, self.link)
        job = partial(read_racers, self.school, self.games[self.game], self._seated, self.deck)
        self.in_background(job, self._take)

    def _take(self, racers: Mapping[str, Racer]) -> None:
        self.racers, self.teams = racers, form_teams(racers, self.way, self._last_teams)
        self.people = self.arcade.people(racers)

    def clicked(self, name: str) -> None:
        self.focus = "start"

    def content(self) -> Frame:
        called = self.link.view.called
        label = _("Class: {name}", name=called) if called else _("Call a class")
        call = ListRow(
            "call", label, "", partial(call_class, self.arcade, self.link), mark="caret-down"
        )
        way = Dropdown(
            "teams", _("Teams"), WAYS, self.way, self._pick_way, _way_in_words, columns=2
        )
        sign_out = partial(sign_everyone_out, self.arcade, self.link)
        earlier = PushButton("earlier", _("Earlier races"), self.opens(EarlierRaces))
        return Frame(
            _("Live race"),
            self._racers_card(),
            subtitle=self.deck.name if self.deck else "",
            tools=[] if self.deck else [*map(self._game_button, self.games.values()), earlier],
            actions=[
                None if self.way == BY_CLASS else call,
                way,
                PushButton("sign-out", _("Sign everyone out"), sign_out),
            ],
            main=PushButton("start", _("Start"), self.start_if_able),
        )

    def _game_button(self, game: Game) -> PushButton:
        pick = partial(self._pick, game.id)
        return PushButton(f"game:{game.id}", _(game.title), pick, chosen=game.id == self.game)

    def _racers_card(self) -> Section:
        if not self.racers:
            title, note = (
                _("Press Play and find your name!"),
                _("Everyone who signs in appears here."),
            )
            return Section(Placeholder("hall/chequered-flag", title, note))
        ready = plural("{n} racer is ready", "{n} racers are ready", len(self.racers))
        head = Split(
            headline(ready, 38), Label(self._remarks(), align="right"), shares=(2, 3), height=50
        )
        return Section(head, Picture(self._paint_racers))

    def _remarks(self) -> str:
        busy = sum(seat.playing for seat in self.link.view.seats)
        playing = plural("{n} is still playing", "{n} are still playing", busy) if busy else ""
        if self.way != ALONE and not self.teams:
            return joined(playing, self._why_no_teams())
        if self.teams and not self.deck:
            return joined(playing, _("A team race uses no tries."))
        spent = sum(not racer.has_try for racer in self.racers.values())
        fun = plural("{n} has no try left", "{n} have no try left", spent)
        return joined(playing, fun if spent else "")

    def _why_no_teams(self) -> str:
        return {
            BY_CLASS: _("It needs pupils of two to four classes."),
            BY_HOUSE: _("It needs pupils of two to four houses."),
        }.get(self.way, _("There are too few pupils for so many teams."))

    def _paint_racers(self, canvas: Canvas, box: Box) -> None:
        if not self.teams:
            self._paint_faces(canvas, box, list(self.racers)[:MOST_FACES])
            return
        teams, columns = (
            make_teams([team.name for team in self.teams]),
            box.columns(len(self.teams), 24),
        )
        for team, formed, column in zip(teams, self.teams, columns, strict=True):
            canvas.sticker(column.top(46), team.colour, radius=23, shadow=0)
            canvas.text(team.name, column.top(46).inset(16, 4), 28, may_cut=True)
            self._paint_faces(canvas, column.trim(top=52), formed.players[:MOST_FACES])

    def _paint_faces(self, canvas: Canvas, box: Box, players: Sequence[str]) -> None:
        shapes = (
            (int(box.w // width), rows) for width, rows in ((190, 2), (140, 3), (110, 4), (70, 5))
        )
        shape = next((s for s in shapes if s[0] * s[1] >= len(players)), (int(box.w // 70), 5))
        for player, cell in zip(players, box.grid(*shape, 6), strict=False):
            person, side = self.people[player], min(cell.h - 30, 124)
            cell = cell.centred(h=side + 30)
            avatar(canvas, person, fitted(person, cell.top(side)))
            canvas.text(person.name, cell.bottom(28), 22, may_cut=True)

    def _pick(self, game: str) -> None:
        self.game = game
        self.reload()

    def _pick_way(self, way: str) -> None:
        self.way = way
        if way == BY_CLASS:
            self.link.call_class("")
        elif way == BY_HOUSE and len(self.school.players.houses()) < 2:
            text = _("Pupils are not in houses yet. One press shares them out.")
            self.app.push(Suggestion(_("Houses"), text, _("Houses"), self.opens(HousesPage)))

    def start_if_able(self) -> None:
        """Start, on a fresh reading: a result may have come in a moment ago."""
        school, game, seated = self.school, self.games[self.game], signed_in(self.arcade, self.link)

        def read() -> tuple[dict[str, Racer], list[PastRace]]:
            event = school.events.current().id
            return read_racers(school, game, seated, self.deck), school.rankings.races.latest(event)

        self.in_background(read, lambda found: self._decide(*found), wait=True)

    def _decide(self, racers: Mapping[str, Racer], earlier: list[PastRace]) -> None:
        self._take(racers)
        if not racers:
            self.app.push(
                Note(_("Live race"), _("Nobody has signed in on a tablet or a linked PC yet."))
            )
        elif self.way != ALONE and not self.teams:
            self.app.push(Note(_("Teams"), self._why_no_teams()))
        elif self.teams or all(racer.has_try for racer in racers.values()):
            self._start(racers, ranked=not (self.teams or self.deck))
        else:
            self._ask_about_tries(racers, earlier)

    def _ask_about_tries(self, racers: Mapping[str, Racer], earlier: list[PastRace]) -> None:
        """A race counts for all its racers or for none, so that its winner is the ranking's too."""
        able = {key: racer for key, racer in racers.items() if racer.has_try}
        names = [self.people[key].name for key in racers if key not in able]
        grant = partial(self.school.rounds.grant_try, *racers, fresh=True)
        fresh = partial(self.store, grant, partial(self._start, racers))
        choices = [
            PushButton("fun", _("Race just for fun"), partial(self._start, racers, ranked=False)),
            PushButton("fresh", _("Fresh tries for all: each one's best counts"), fresh),
        ]
        if able:
            label = _("Race only those who have a try ({n})", n=len(able))
            choices.append(PushButton("able", label, partial(self._start, able)))
        if cut_off := [key for key in self._cut_off() if key in racers and key not in able]:
            again = able | {key: racers[key] for key in cut_off}
            grant = partial(self.school.rounds.grant_try, *cut_off, fresh=True)
            who = listed(sorted(self.people[key].name for key in cut_off))
            label = _("Another try for those who dropped out: {names}", names=who)
            retry = partial(self.store, grant, partial(self._start, again))
            choices.append(PushButton("cut-off", label, retry))
        for race in (race for race in earlier if race.spent and race.game == self.game):
            if 2 * len(racers.keys() & race.players) > len(race.players):
                void = partial(self.school.rankings.races.void, race.id)
                label = _(
                    "If it was a rehearsal, void it: {race}", race=describe_race(self.arcade, race)
                )
                choices.append(
                    PushButton("void", label, partial(self.store, void, self.start_if_able))
                )
                break
        title = plural("{n} has no try left", "{n} have no try left", len(names))
        self.app.push(menu(title, *choices, text=", ".join(sorted(names))))

    def _cut_off(self) -> list[str]:
        """Those who were not there at the end of the last race, as with a flat battery."""
        race = self.link.view.race
        lanes = race.lanes if race and race.ranked and race.game == self.game else ()
        return [lane.player for lane in lanes if lane.away and lane.goal]

    def _start(self, racers: Mapping[str, Racer], *, ranked: bool = True) -> None:
        self._last_teams = self.teams or self._last_teams
        game, deck = self.games[self.game], self.deck
        options = game.work_options(deck, CONTEST) if deck else None
        race = self.link.start_race(
            game.id, list(racers), options=options, ranked=ranked, teams=self.teams
        )
        title = joined(_("Team race") if self.teams else _("Live race"), self.link.view.called)
        cup = self.way if self.way in (BY_CLASS, BY_HOUSE) else ""
        self.app.push(RaceScreen(self.arcade, self.link, race, game, racers, title, cup, deck))
