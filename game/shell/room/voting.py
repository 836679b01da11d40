"""A pupil's side of the team game: their team, one answer to each question, and how it went."""

from functools import partial
from typing import NamedTuple

from game.decks.card_deck import find_deck
from game.decks.question import Question, Verdict
from game.i18n import _
from game.link.roles import StationLink
from game.link.view import Poll, Vote
from game.minigames.values import CONTEST
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.results.screen import Results
from game.shell.room.racing import READING_MS
from game.shell.room.start_line import HeldSeat
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.teams import MOST_TEAMS, Team, make_teams


class _Place(NamedTuple):
    """Where a pupil is in a team game. Their screen changes when this does."""

    player: str
    team: int
    poll: Poll  # without its teams, so that a newcomer disturbs nobody's answer
    vote: Vote | None


class Voting:
    """Keeps this seat's screen in step with the main PC's `Poll`."""

    def __init__(self, arcade: Arcade, link: StationLink) -> None:
        self.arcade, self.link = arcade, link
        self._votes: dict[tuple[int, int, str], Vote] = {}  # by seed, question and player
        self._shown: _Place | None = None

    @property
    def holds_player(self) -> bool:
        return self._shown is not None and not self._shown.poll.winners

    def watch(self) -> None:
        app, place = self.arcade.app, self._place()
        is_seated = any(isinstance(scene, TeamSeat) for scene in app.planned)
        self._shown = self._shown if is_seated else None
        if place is None and is_seated:
            app.show(app.planned[0])
        elif place and place != self._shown and not self._is_busy():
            self._show(place)

    def _place(self) -> _Place | None:
        poll, turn = self.link.view.poll, self.arcade.turn
        if poll is None or turn is None or (team := poll.team_of(turn.player.id)) is None:
            return None
        vote = self._votes.get((poll.seed, poll.number, turn.player.id))
        return _Place(turn.player.id, team, poll._replace(teams=()), vote)

    def _is_busy(self) -> bool:
        """To cut a Contest round short would spend the pupil's try for them."""
        played, top = self.arcade.round, self.arcade.app.planned[-1]
        at_stake = played is not None and played.context.mode == CONTEST and played.begun
        return at_stake or (isinstance(top, Results) and top.age < READING_MS)

    def _show(self, place: _Place) -> None:
        arcade, poll, self._shown = self.arcade, place.poll, place
        if arcade.round and arcade.round.begun:
            arcade.save_round()
        arcade.partner = None
        team, question = make_teams([""] * MOST_TEAMS)[place.team], self._question(poll)
        arcade.app.show(arcade.app.planned[0], TeamSeat(arcade, team, *_news(place)))
        if question and poll.is_open and not place.vote:
            title = joined(team.name, _("Question {n}", n=poll.number))
            send = partial(self._send, place, question)
            arcade.app.push(arcade.deck_game.take_answer(question, title, send))
        elif place.vote and place.vote.right and poll.key and not poll.is_open:
            arcade.app.sound.play("right")

    def _question(self, poll: Poll) -> Question | None:
        """None, too, if the teacher's deck has yet to reach this PC."""
        deck = find_deck(poll.deck, self.arcade.school.decks.by_id())
        return deck.seeded(poll.key, poll.seed) if deck and poll.key in deck else None

    def _send(self, place: _Place, question: Question, given: str) -> None:
        """Words that a child typed are judged here, and go no further."""
        choice = given if question.formula else ""
        if given in question.options:
            choice = str(question.options.index(given))
        asked = (place.poll.seed, place.poll.number, place.player)
        self._votes = {key: each for key, each in self._votes.items() if key[0] == asked[0]}
        vote = self._votes[asked] = Vote(*asked, question.judge(given) is Verdict.RIGHT, choice)
        self.link.vote(vote)
        self.watch()


def _news(place: _Place) -> tuple[str, str]:
    """A picture, and a few words."""
    poll, vote = place.poll, place.vote
    if poll.winners:
        if list(poll.winners) == [place.team]:
            return "hall/trophy", _("Your team wins!")
        return "hall/clapping-hands", _("Well done, everyone!")
    if not poll.key:
        return "hall/chequered-flag", _("Get ready!")
    if vote and poll.is_open:
        return "hall/raised-hand", _("Your answer is in")
    if vote:
        return ("duel/star", _("Right!")) if vote.right else ("duel/owl", _("Not this time"))
    return "duel/owl", _("Watch the big screen")


class TeamSeat(HeldSeat):
    """What a seat shows between answers."""

    def __init__(self, arcade: Arcade, team: Team, picture: str, news: str) -> None:
        super().__init__(slides_in=False)
        self.arcade, self.team, self.picture, self.news = arcade, team, picture, news

    def paint(self, canvas: Canvas) -> None:
        if self.arcade.turn:
            name = self.arcade.person(self.arcade.turn.player).name
            canvas.text(name, self.area.top(52).trim(right=240), 34, align="left", may_cut=True)
        picture, news, team = self.area.centred(1000, 500).rows((5, 2, 2), 20)
        emoji.draw(canvas, self.picture, picture)
        canvas.text(self.news, news, 64)
        team = team.centred(720, 90)
        canvas.sticker(team, self.team.colour, radius=45, shadow=0)
        emoji.draw(canvas, self.team.picture, team.inset(28, 12).left(66))
        canvas.text(_("Your team: {name}", name=self.team.name), team.inset(104, 10), 40)
