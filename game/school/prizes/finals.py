"""Calling a final, and letting it decide a podium. finals_rules.py says who wins."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any

from game.i18n import _
from game.refusal import Refusal
from game.school.model import Player, Prize, Standing
from game.school.prizes import finals_rules
from game.school.prizes.finals_rules import SIZES, Bracket, Final, Scores
from game.school.storage.row_format import new_id
from game.school.storage.store import Store

RESERVES = 8
_ID_LENGTH = 12  # a heat's tag adds to it


def _by_id(rows: list[Any]) -> dict[str, Final]:
    found = (_from_json(row[1], json.loads(row[3])) for row in sorted(rows) if not row[2])
    return {final.id: final for final in found if final}


def _from_json(final_id: str, value: Any) -> Final | None:
    """None for one that was cancelled, or that this version could not hold."""
    try:
        known = {
            field.name: value[field.name] for field in fields(Final)[1:] if field.name in value
        }
        final = Final(final_id, **known)
        texts = (*final.finalists, *final.reserves, *final.absent, *final.options.values())
        sound = len(final.finalists) == len(set(final.finalists)) in SIZES
    except (TypeError, AttributeError):
        return None
    texts += (final.event, final.division, final.game, final.category)
    return final if sound and all(isinstance(text, str) for text in texts) else None


def _ranking(prize: Prize) -> tuple[str, str, str]:
    return prize.division.id if prize.division else "", prize.game, prize.category


class Finals:
    """A final is one fact, which names the finalists. Its heats are rounds like any other."""

    def __init__(self, store: Store, players: Callable[[], Mapping[str, Player]]) -> None:
        self._store, self._players = store, players

    def get(self, final_id: str) -> Final | None:
        return self._store.cache.view("final", _by_id).get(final_id)

    def find(self, event_id: str, prize: Prize) -> Final | None:
        wanted = (event_id, *_ranking(prize))
        finals = self._store.cache.view("final", _by_id).values()
        return next(
            (f for f in finals if (f.event, f.division, f.game, f.category) == wanted), None
        )

    def call(self, event_id: str, prize: Prize, size: int, *, together: bool) -> Final:
        ranked = [standing.player.id for standing in prize.standings]
        if size not in SIZES or size > len(ranked):
            raise Refusal(_("There are not {n} pupils in that ranking.", n=size))
        if called := self.find(event_id, prize):
            return called
        entrants = (ranked[:size], ranked[size : size + RESERVES])
        name = new_id()[:_ID_LENGTH]
        return self._save(
            Final(name, event_id, *_ranking(prize), prize.options, together, *entrants)
        )

    def cancel(self, final: Final) -> None:
        self._store.correct(("final", final.id, "", None))

    def set_absent(self, final: Final, player: str, absent: bool) -> Final:
        """Until a heat has been played the next in the ranking steps in. After it, none does."""
        others = [each for each in final.absent if each != player]
        if absent and final.reserves and not self._scores(final):
            finalists = [each for each in (*final.finalists, final.reserves[0]) if each != player]
            return self._save(replace(final, finalists=finalists, reserves=final.reserves[1:]))
        return self._save(replace(final, absent=[*others, player] if absent else others))

    def bracket(self, final: Final) -> Bracket:
        erased = [player for player in final.finalists if player not in self._players()]
        final = replace(final, absent=[*final.absent, *erased])
        return finals_rules.bracket(final, self._scores(final))

    def of_heat(self, tag: str) -> Final | None:
        return self.get(tag[:_ID_LENGTH])

    def awaits(self, event_id: str, player: str, game: str = "") -> bool:
        """Whether a player is in a final that has not ended, of this game or of any."""
        return any(
            player in final.finalists and not self.bracket(final).order
            for final in self._store.cache.view("final", _by_id).values()
            if final.event == event_id and game in ("", final.game) and player not in final.absent
        )

    def decide(self, event_id: str, prize: Prize) -> Prize:
        """Once a final has ended its finalists come first, in its order. The rest follow."""
        final = self.find(event_id, prize)
        bracket = self.bracket(final) if final else None
        if not bracket or not bracket.order:
            return prize
        ranked = {standing.player.id: standing for standing in prize.standings}
        standings = [
            ranked[player]._replace(
                place=place, finalist=True, final_score=bracket.score_of(player)
            )
            for place, player in enumerate((p for p in bracket.order if p in ranked), 1)
        ]
        rest: list[Standing] = []
        for each in (s for s in prize.standings if s.player.id not in bracket.order):
            tied = rest and rest[-1].score == each.score
            rest.append(
                each._replace(place=rest[-1].place if tied else len(standings) + len(rest) + 1)
            )
        return prize._replace(standings=standings + rest)

    def _save(self, final: Final) -> Final:
        value = {key: item for key, item in vars(final).items() if key != "id"}
        self._store.correct(("final", final.id, "", value))
        return final

    def _scores(self, final: Final) -> Scores:
        """Each finalist's first whole round of each heat. One cut short is played again."""
        rows = self._store.fetch(
            "SELECT json_extract(r.extra, '$.final'), s.player, r.score"
            " FROM results s JOIN rounds r USING (n)"
            " WHERE s.event = ? AND s.reason = 'final' AND r.outcome != 'left'"
            " ORDER BY r.sequence DESC, r.id",
            (final.event,),
        )
        return {
            (tag, player): tuple(json.loads(score))
            for tag, player, score in rows
            if tag.startswith(final.id)
        }
