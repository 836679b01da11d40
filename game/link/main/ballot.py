"""The team game's votes, as the main PC keeps them. None is stored."""

from game.link.view import Poll, Vote


class Ballot:
    def __init__(self) -> None:
        self.poll: Poll | None = None
        self._votes: dict[int, dict[str, Vote]] = {}  # by question, and then by player

    @property
    def votes(self) -> tuple[Vote, ...]:
        """On the question that is on show."""
        return tuple(self._votes.get(self.poll.number, {}).values()) if self.poll else ()

    def ask(self, poll: Poll | None) -> None:
        """A game's earlier votes are kept, since the teacher may go back."""
        if not (poll and self.poll and poll.seed == self.poll.seed):
            self._votes = {}
        self.poll = poll

    def take(self, vote: Vote) -> None:
        """Count a member's first vote on the question that is open."""
        poll = self.poll
        is_open = poll and poll.is_open and (vote.seed, vote.number) == (poll.seed, poll.number)
        if poll and is_open and poll.team_of(vote.player) is not None:
            self._votes.setdefault(vote.number, {}).setdefault(vote.player, vote)
