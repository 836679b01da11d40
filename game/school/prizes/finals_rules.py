"""Who meets whom in a final, and who wins it.

Nothing here is stored. It is all worked out from the finalists and the rounds that they played,
so a final goes on where it was after a restart, and voiding a round has its heat played again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from game.school.model import PODIUM, Score

SIZES = (2, 4, 8)
Scores = Mapping[tuple[str, str], Score]  # by a heat's tag and a player's id

# The best two can meet only in the last heat.
_DRAW = {2: (0, 1), 4: (0, 3, 1, 2), 8: (0, 7, 3, 4, 1, 6, 2, 5)}


@dataclass(frozen=True)
class Final:
    """The best of one ranking, called to the stage."""

    id: str
    event: str
    division: str  # its id, or none for the players in no division
    game: str
    category: str
    options: Mapping[str, str]
    together: bool  # all at once on linked PCs, or else a knock-out on one
    finalists: Sequence[str]  # as they stood in the ranking, best first
    reserves: Sequence[str] = ()
    absent: Sequence[str] = ()


class Heat(NamedTuple):
    """Some finalists against each other."""

    players: Sequence[str]  # "" for a place that an earlier heat has yet to fill
    scores: Mapping[str, Score]
    order: Sequence[str] = ()  # best first, once it is decided
    tag: str = ""  # to be stored with the rounds that it waits for
    waiting: Sequence[str] = ()  # those who must play now
    tie_break: bool = False


class Bracket(NamedTuple):
    stages: list[list[Heat]]  # the last stage is the one heat for first place
    third: Heat | None
    order: Sequence[str]  # of all the finalists, once the last heat is decided

    @property
    def heats(self) -> list[Heat]:
        """In the order of play."""
        *earlier, last = (heat for stage in self.stages for heat in stage)
        return [*earlier, *([self.third] if self.third else []), last]

    @property
    def next_heat(self) -> Heat | None:
        return next((heat for heat in self.heats if heat.waiting), None)

    def score_of(self, player: str) -> Score | None:
        """Only where all played one heat: in a knock-out, third place may outscore second."""
        only, *others = self.heats
        return None if others else only.scores.get(player)


def bracket(final: Final, scores: Scores) -> Bracket:
    if final.together:
        heat = _heat(final, scores, "all", final.finalists)
        return Bracket([[heat]], None, heat.order)
    players = [final.finalists[seed] for seed in _DRAW[len(final.finalists)]]
    stages: list[list[Heat]] = []
    while len(players) > 1:
        pairs = (players[at : at + 2] for at in range(0, len(players), 2))
        name = f"of{len(players)}"
        stages.append([_heat(final, scores, f"{name}-{n}", two) for n, two in enumerate(pairs)])
        players = [heat.order[0] if heat.order else "" for heat in stages[-1]]
    third = None
    if len(stages) > 1:
        losers = [heat.order[1] if heat.order else "" for heat in stages[-2]]
        third = _heat(final, scores, "third", losers)
    if not players[0] or (third and not third.order):
        return Bracket(stages, third, ())
    podium = [*stages[-1][0].order, *(third.order if third else ())]
    return Bracket(stages, third, [*podium, *(p for p in final.finalists if p not in podium)])


def _heat(final: Final, scores: Scores, name: str, players: Sequence[str]) -> Heat:
    """The better score wins. A tie is played once more, and then the ranking settles it."""
    if "" in players:
        return Heat(players, {})
    tag, again = f"{final.id}-{name}", f"{final.id}-{name}-tie"
    seeded = sorted(players, key=final.finalists.index)
    first, second = ({p: scores[t, p] for p in seeded if (t, p) in scores} for t in (tag, again))
    here = [p for p in seeded if p in first or p not in final.absent]
    away = [p for p in seeded if p not in here]
    if len(here) > 1 and (waiting := [p for p in players if p in here and p not in first]):
        return Heat(players, first, tag=tag, waiting=waiting)
    order: list[str] = []
    for _score, group in groupby(sorted(here, key=lambda p: first.get(p, ())), key=first.get):
        tied = list(group)
        able = [p for p in tied if p in second or p not in final.absent]
        waiting = [p for p in able if p not in second]
        if len(able) > 1 and waiting and len(order) < PODIUM:
            return Heat(players, first, tag=again, waiting=waiting, tie_break=True)
        order += sorted(tied, key=lambda p: (p not in able, second.get(p, ())))
    return Heat(players, first, [*order, *away])
