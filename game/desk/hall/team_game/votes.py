"""The team game with tablets or stations: who is in which team, and what they answered.

A PC that is alone never imports this.
"""

from collections import Counter
from collections.abc import Sequence

from game.decks.notation import as_shown
from game.decks.question import Question
from game.desk.hall.team_game.rules import TeamGame, TeamStep
from game.desk.hall.team_game.view import MASCOTS, Chosen
from game.desk.pcs.status import signed_in
from game.i18n import _
from game.link.roles import MainLink
from game.link.view import Poll, Vote
from game.shell.arcade import Arcade
from game.ui.teams import Faces

SHORT_LABEL = 12  # characters. Longer options go by their letters.
WRONG_NUMBERS_SHOWN = 3


class SeatVotes:
    def __init__(self, arcade: Arcade, link: MainLink) -> None:
        self.arcade, self.link = arcade, link
        self.present: list[str] = []
        self.teams: list[list[str]] = []  # a pupil who comes back finds the same team

    def call_the_roll(self, teams: int) -> bool:
        """Put each newcomer in the smallest team. Returns whether anything changed."""
        present = sorted(signed_in(self.arcade, self.link))
        if (present, teams) == (self.present, len(self.teams)):
            return False
        self.present = present
        self.teams = self.teams if teams == len(self.teams) else [[] for _team in range(teams)]
        for player in present:
            if not any(player in team for team in self.teams):
                min(self.teams, key=lambda team: len(set(team) & set(present))).append(player)
        return True

    def faces(self) -> list[Faces]:
        players, person = self.arcade.school.players, self.arcade.person
        here = ((players.get(who) for who in team if who in self.present) for team in self.teams)
        faces = (tuple(person(player).portrait for player in team if player) for team in here)
        return [own or mascots for own, mascots in zip(faces, MASCOTS, strict=False)]

    def poll(self, game: TeamGame) -> Poll:
        step, teams = game.now.step, tuple(map(tuple, self.teams))
        winners = game.winners if step is TeamStep.OVER else ()
        is_open = step is TeamStep.ASKING
        return Poll(game.seed, game.deck.id, game.number, game.key, is_open, teams, winners)

    def votes(self, game: TeamGame) -> list[Vote]:
        """On the question that is on show. The link's view may be a moment behind."""
        asked = (game.seed, game.number)
        return [vote for vote in self.link.view.votes if (vote.seed, vote.number) == asked]

    def teams_that_had_it(self, game: TeamGame) -> list[int]:
        """Those in which half or more of the answers were right."""
        votes = self.votes(game)
        marks = ([vote.right for vote in votes if vote.player in team] for team in self.teams)
        return [n for n, rights in enumerate(marks) if rights and 2 * sum(rights) >= len(rights)]

    def chosen(self, game: TeamGame, question: Question) -> list[Chosen]:
        votes = self.votes(game)
        return count_choices(question, votes) if votes else []


def count_choices(question: Question, votes: Sequence[Vote]) -> list[Chosen]:
    """A wrong number is shown only if two gave it, so that no child sees their own slip."""
    if options := question.options:
        counts = Counter(vote.choice for vote in votes)
        labels = options if max(map(len, options)) <= SHORT_LABEL else "ABCDEF"
        return [
            Chosen(labels[n], counts[str(n)], option in question.answers)
            for n, option in enumerate(options)
        ]
    label = as_shown(question.answer) if question.formula else _("Right answers")
    found = [Chosen(label, sum(vote.right for vote in votes), True)]
    wrong = Counter(vote.choice for vote in votes if vote.choice and not vote.right)
    commonest = wrong.most_common(WRONG_NUMBERS_SHOWN)
    found += [Chosen(as_shown(number), count, False) for number, count in commonest if count > 1]
    others = len(votes) - sum(each.pupils for each in found)
    return [*found, Chosen(_("Other answers"), others, False)]
