"""Which facts a pupil or a class knows, worked out from their rounds. Nothing here draws.

A fact is whatever `Game.facts_met` says it is, such as "7 × 8". A pupil knows a fact if they knew
it the last time that they met it, so practice clears an old mistake.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.minigames.contract import Game, Result
from game.minigames.values import FactGrid
from game.school.model import Player, StoredRound

# A pupil needs help who misses a few facts that are a large share of those met, or simply many.
FEW, LARGE_SHARE, MANY = 2, 0.2, 8
LATEST = 2  # rounds of a game


class GameFact(NamedTuple):
    game: str
    text: str


class Knowledge(NamedTuple):
    """The facts that one pupil knows and misses."""

    known: frozenset[GameFact]
    missed: Sequence[GameFact]  # the most often missed first
    stuck: Sequence[str] = ()  # the games in which their latest rounds scored nothing at all
    rounds: int = 0

    @property
    def share_missed(self) -> float:
        return len(self.missed) / max(1, len(self.missed) + len(self.known))

    @property
    def needs_help(self) -> bool:
        n = len(self.missed)
        return bool(self.stuck) or n >= MANY or (n >= FEW and self.share_missed >= LARGE_SHARE)


class HeatMap(NamedTuple):
    """How many pupils have met each fact, and how many of those miss it."""

    met: Counter[GameFact]
    missed: Counter[GameFact]

    def most_missed(self, n: int) -> list[GameFact]:
        return sorted(self.missed, key=lambda f: (-self.missed[f], self.met[f], f))[:n]


class GameGrid(NamedTuple):
    game: str
    grid: FactGrid

    def fact(self, row: int, column: int) -> GameFact | None:
        text = self.grid.fact(row, column)
        return GameFact(self.game, text) if text else None

    def facts(self) -> set[GameFact]:
        rows, columns = range(len(self.grid.rows)), range(len(self.grid.columns))
        return {fact for row in rows for column in columns if (fact := self.fact(row, column))}


def knowledge_of(rounds: Sequence[StoredRound], games: Mapping[str, Game]) -> Knowledge:
    """Work it out from one pupil's rounds, given oldest first."""
    rounds = [played for played in rounds if played.status != "void"]
    last: dict[GameFact, bool] = {}
    misses: Counter[GameFact] = Counter()
    for played in rounds:
        play, game = played.play, games.get(played.play.game)
        if game is None:
            continue
        # A round from another version may hold what this one cannot read.
        with suppress(ValueError, LookupError, TypeError):
            for text, known in game.facts_met(Result(play.outcome, play.score, play.detail)):
                fact = GameFact(play.game, text)
                last[fact] = known
                misses[fact] += not known
    missed = [fact for fact, known in last.items() if not known]
    missed.sort(key=lambda fact: -misses[fact])
    return Knowledge(frozenset(last).difference(missed), missed, _stuck(rounds, games), len(rounds))


def _stuck(rounds: Iterable[StoredRound], games: Mapping[str, Game]) -> list[str]:
    blanks: dict[str, list[bool]] = defaultdict(list)
    for play in (played.play for played in rounds):
        game = games.get(play.game)
        if game and play.moved and play.outcome != "left":
            with suppress(ValueError, LookupError):
                blanks[play.game].append(game.is_zero_score(play.score))
    return [game_id for game_id, found in blanks.items() if found and all(found[-LATEST:])]


def heat_of(pupils: Iterable[Knowledge]) -> HeatMap:
    heat = HeatMap(Counter(), Counter())
    for pupil in pupils:
        heat.met.update([*pupil.known, *pupil.missed])
        heat.missed.update(pupil.missed)
    return heat


def in_need(players: Iterable[Player], knowledge: Mapping[str, Knowledge]) -> list[Player]:
    """Those who need help, the neediest first."""
    found = [player for player in players if knowledge[player.id].needs_help]
    need = {key: (bool(own.stuck), own.share_missed) for key, own in knowledge.items()}
    return sorted(found, key=lambda player: need[player.id], reverse=True)


def grids_for(heat: HeatMap, games: Mapping[str, Game]) -> list[GameGrid]:
    """Every game's grids, beginning with the one that has most to show."""
    grids = [GameGrid(key, grid) for key, game in games.items() for grid in game.fact_grids()]

    def worth(grid: GameGrid) -> tuple[int, int]:
        facts = grid.facts()
        return sum(heat.missed[f] for f in facts), sum(heat.met[f] for f in facts)

    return sorted(grids, key=worth, reverse=True)
