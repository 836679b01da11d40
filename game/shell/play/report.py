"""Saves a round and says how it went. `save` is a job for the worker: values in, values out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from game.minigames.abilities import PairRound, Side
from game.minigames.contract import CONTEST, PRACTICE, Game, Round
from game.person import Person
from game.school.model import Mode, Outcome, Play, Player, StoredRound
from game.school.school import School
from game.shell.album import stickers
from game.shell.hall.podium import how_many_to_show
from game.shell.play.eligibility import Eligibility, is_zero_score, oldest_ranked
from game.shell.play.preparing import Prepared
from game.shell.turn import category


class RoundReport(NamedTuple):
    player: Player
    person: Person
    play: Play
    round_id: str = ""  # none if the round was left before a move, and so was not saved
    counted: bool = False
    place: int | None = None  # only one that is high enough for others to see
    record: bool = False
    eligibility: Eligibility = Eligibility()  # of playing it again
    new_stickers: Sequence[stickers.AnySticker] = ()
    next_sticker: stickers.AnySticker | None = None

    @property
    def won(self) -> bool:
        return self.play.outcome == "won"

    @property
    def unranked(self) -> bool:
        """Whether to say "Not ranked". Not of a final, nor to rub in a score of nothing."""
        play = self.play
        return play.mode == CONTEST and not (self.counted or play.final or play.zero_score)


def sides(game: Game, played: Round) -> list[Side]:
    """Each player's part of a round as it stands, finished or not."""
    if isinstance(played, PairRound):
        found = list(played.sides())
    else:
        result = played.result()
        # A game that does not say what a move is may end before its clock has ticked.
        scored = played.over and not is_zero_score(game, result.score)
        found = [Side(result, played.elapsed_ms, played.begun or scored)]
    if played.over:
        return found
    return [side._replace(result=replace(side.result, outcome="left")) for side in found]


def to_play(game: Game, prepared: Prepared, side: Side, *, race: str, final: str) -> Play:
    """The round as it was played. Whether it counts is for the school to work out."""
    context, result = prepared.context, side.result
    return Play(
        game.id,
        cast(Mode, context.mode),  # saving checks this and the outcome
        category(context.options),
        context.options,
        cast(Outcome, result.outcome),
        result.score,
        side.duration_ms,
        ranked=context.mode == CONTEST,
        detail=result.detail,
        seed=prepared.entrant.seed,
        moved=side.moved,
        zero_score=is_zero_score(game, result.score),
        oldest_ranked=oldest_ranked(game, context.options),
        race=race,
        final=final,
    )


def save(school: School, game: Game, played: Sequence[tuple[Prepared, Play]]) -> list[RoundReport]:
    """Two players' rounds are both saved before either is placed."""
    stored = [_store(school, prepared.entrant.player, play) for prepared, play in played]
    return [
        _judge(school, game, prepared, saved)
        if saved
        else RoundReport(prepared.entrant.player, prepared.context.player, play)
        for (prepared, play), saved in zip(played, stored, strict=True)
    ]


def _store(school: School, player: Player, play: Play) -> StoredRound | None:
    if play.outcome == "left" and not play.moved:
        return None
    # A teacher at another PC may have erased them in mid-round.
    return school.rounds.save(player.id, play) if school.players.get(player.id) else None


def _judge(school: School, game: Game, prepared: Prepared, stored: StoredRound) -> RoundReport:
    player, play, best = prepared.entrant.player, stored.play, prepared.context.best
    rounds = school.rounds.of_player(player.id)
    earlier = [each for each in rounds if each.id != stored.id]
    before = {sticker.id for sticker in stickers.earned([game], earlier)}
    now = stickers.earned([game], rounds)
    counted = stored.status == "counted"
    return RoundReport(
        player,
        prepared.context.player,
        play,
        stored.id,
        counted,
        # In a live race the others' rounds are still on their way, so any place would mislead.
        place=_high_place(school, player, play) if counted and not play.race else None,
        record=play.mode != PRACTICE
        and best is not None
        and play.score < best
        and not play.zero_score,
        eligibility=prepared.eligibility._replace(
            tries_left=school.rounds.tries_left(player.id, play.game)
        ),
        new_stickers=[sticker for sticker in now if sticker.id not in before],
        next_sticker=next((each for each in stickers.GENERAL if each not in now), None),
    )


def _high_place(school: School, player: Player, play: Play) -> int | None:
    """The queue can see the results too, so they give no place that a ranking would hide."""
    table = school.rankings.table_of(player, play.game, play.category, school.events.current())
    shown = table[: how_many_to_show([row.place for row in table])]
    return next((row.place for row in shown if row.player.id == player.id), None)
