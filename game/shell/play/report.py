"""Saves a round, and reports its place, record and stickers. `save` runs on the worker."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from game.minigames.contract import CONTEST, PRACTICE, Game, Result
from game.person import Person
from game.school.model import Mode, Outcome, Play, Player, StoredRound
from game.school.school import School
from game.shell.album import stickers
from game.shell.hall.podium import how_many_to_show
from game.shell.play.eligibility import Eligibility
from game.shell.play.preparing import Participant
from game.shell.turn import category


class RoundReport(NamedTuple):
    """What the results screen shows of one player's round."""

    player: Player
    person: Person
    play: Play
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
        """Whether to say "Not ranked". It is not said of a final, nor of a zero score."""
        play = self.play
        return play.mode == CONTEST and not (self.counted or play.final or play.zero_score)


def as_play(
    game: Game, who: Participant, result: Result, *, race: str = "", final: str = ""
) -> Play:
    """The record to store. Whether it counts is for the school to work out."""
    context, zero_score = who.context, game.is_zero_score(result.score)
    return Play(
        game=game.id,
        mode=cast(Mode, context.mode),  # saving checks this and the outcome
        category=category(context.options),
        options=context.options,
        outcome=cast(Outcome, result.outcome),
        score=result.score,
        duration_ms=result.duration_ms,
        ranked=context.mode == CONTEST,
        detail=result.detail,
        seed=who.seed,
        # A game that does not say what a move is may end before its clock has ticked.
        moved=result.moved or not (zero_score or result.outcome == "left"),
        zero_score=zero_score,
        oldest_ranked=game.oldest_ranked(context.options),
        race=race,
        final=final,
    )


def save(
    school: School, game: Game, plays: Sequence[tuple[Participant, Play]]
) -> list[RoundReport]:
    """Store each player's round, then report on each, so that two players see the same ranking."""
    stored = [_store(school, who.player, play) for who, play in plays]
    return [
        _report(school, game, who, saved)
        if saved
        else RoundReport(who.player, who.context.player, play)
        for (who, play), saved in zip(plays, stored, strict=True)
    ]


def _store(school: School, player: Player, play: Play) -> StoredRound | None:
    if play.outcome == "left" and not play.moved:
        return None
    # A teacher at another PC may have erased them in mid-round.
    return school.rounds.save(player.id, play) if school.players.get(player.id) else None


def _report(school: School, game: Game, who: Participant, stored: StoredRound) -> RoundReport:
    player, play, best = who.player, stored.play, who.context.best
    rounds = school.rounds.of_player(player.id)
    earlier = [each for each in rounds if each.id != stored.id]
    had = {sticker.id for sticker in stickers.earned([game], earlier)}
    has = stickers.earned([game], rounds)
    counted = stored.status == "counted"
    beats_best = best is not None and play.score < best
    return RoundReport(
        player,
        who.context.player,
        play,
        counted=counted,
        # In a live race the others' rounds are still on their way, so any place would mislead.
        place=_high_place(school, player, play) if counted and not play.race else None,
        record=beats_best and play.mode != PRACTICE and not play.zero_score,
        eligibility=who.eligibility._replace(
            tries_left=school.rounds.tries_left(player.id, game.id)
        ),
        new_stickers=[sticker for sticker in has if sticker.id not in had],
        next_sticker=next((each for each in stickers.GENERAL if each not in has), None),
    )


def _high_place(school: School, player: Player, play: Play) -> int | None:
    """Their place, unless the rankings would hide it: the queue can see the results too."""
    table = school.rankings.table_of(player, play.game, play.category, school.events.current())
    shown = table[: how_many_to_show([row.place for row in table])]
    return next((row.place for row in shown if row.player.id == player.id), None)
