"""Saves a round, and reports its place and its prizes. `save` runs on the worker."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from game.minigames.contract import CONTEST, PRACTICE, Game, Result
from game.person import Person
from game.school.model import DAILY_STARS, Mode, Outcome, Play, Player, StoredRound
from game.school.school import School
from game.shell.album import stickers
from game.shell.album.speed import Speed, read_speed
from game.shell.album.stickers import AlbumEntry
from game.shell.hall.podium import how_many_to_show
from game.shell.play.eligibility import Eligibility
from game.shell.play.preparing import Participant
from game.shell.turn import category
from game.things import THINGS, Thing


class RoundReport(NamedTuple):
    """What the results screen shows of one player's round."""

    player: Player
    person: Person
    play: Play
    counted: bool = False
    place: int | None = None  # only one that is high enough for others to see
    record: bool = False
    eligibility: Eligibility = Eligibility()  # of playing it again
    new_stickers: Sequence[AlbumEntry] = ()  # or in a higher tier
    next_sticker: AlbumEntry | None = None  # the one that is nearest to its next tier
    stars_earned: int = 0  # with those for a day's challenge
    stars_left: int = 0  # to spend
    new_speed: Speed | None = None  # a rank that they had not reached before
    can_buy: Thing | None = None  # it has just come within reach

    @property
    def won_the_daily_stars(self) -> bool:
        return self.stars_earned >= (self.play.stars or 0) + DAILY_STARS

    @property
    def won(self) -> bool:
        return self.play.outcome == "won"

    @property
    def unranked(self) -> bool:
        """Whether to say "Not ranked". It is not said of a final, nor of a zero score."""
        play = self.play
        return play.ranked and not (self.counted or play.final or play.zero_score)


def as_play(
    game: Game,
    who: Participant,
    result: Result,
    *,
    race: str = "",
    final: str = "",
    stars: int | None = None,
) -> Play:
    """The record to store. Whether it counts is for the school to work out.

    `stars` are those that the game gave, if it gives any.
    """
    context, zero_score = who.context, game.is_zero_score(result.score)
    if stars is None:
        stars = 1 if zero_score else 3 if result.outcome == "won" else 2
    # A game that does not say what a move is may end before its clock has ticked.
    moved = result.moved or not (zero_score or result.outcome == "left")
    return Play(
        game=game.id,
        mode=cast(Mode, context.mode),  # saving checks this and the outcome
        category=category(context.options),
        options=context.options,
        outcome=cast(Outcome, result.outcome),
        score=result.score,
        duration_ms=result.duration_ms,
        ranked=context.mode == CONTEST and not context.daily,
        detail=result.detail,
        seed=who.seed,
        moved=moved,
        zero_score=zero_score,
        oldest_ranked=game.oldest_ranked(context.options),
        race=race,
        final=final,
        stars=stars if moved and result.outcome != "left" else 0,
        daily=context.today if context.daily else "",
    )


class _Before(NamedTuple):
    """What a player had before the round was stored."""

    stars: int
    speed: Speed | None

    @classmethod
    def read(cls, school: School, game: Game, player: Player) -> "_Before":
        return cls(school.rounds.stars(player.id), read_speed(school, game, player))


def save(
    school: School, game: Game, plays: Sequence[tuple[Participant, Play]]
) -> list[RoundReport]:
    """Store each player's round, then report on each, so that two players see the same ranking."""
    before = [_Before.read(school, game, who.player) for who, _play in plays]
    stored = [_store(school, who.player, play) for who, play in plays]
    return [
        _report(school, game, who, saved, had)
        if saved
        else RoundReport(who.player, who.context.player, play)
        for (who, play), saved, had in zip(plays, stored, before, strict=True)
    ]


def _store(school: School, player: Player, play: Play) -> StoredRound | None:
    if play.outcome == "left" and not play.moved:
        return None
    # A teacher at another PC may have erased them in mid-round.
    return school.rounds.save(player.id, play) if school.players.get(player.id) else None


def _report(
    school: School, game: Game, who: Participant, stored: StoredRound, before: _Before
) -> RoundReport:
    player, play, best = who.player, stored.play, who.context.best
    rounds = school.rounds.of_player(player.id)
    earlier = [each for each in rounds if each.id != stored.id]
    had, has = stickers.album([game], earlier), stickers.album([game], rounds)
    earned = school.rounds.stars(player.id) - before.stars
    left, speed = school.belongings.stars_left(player.id), read_speed(school, game, player)
    is_faster = speed and (before.speed is None or speed.rank > before.speed.rank)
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
        new_stickers=[now for then, now in zip(had, has, strict=True) if now.tier > then.tier],
        next_sticker=max((e for e in has if e.goal), key=lambda e: e.share, default=None),
        stars_earned=earned,
        stars_left=left,
        new_speed=speed if is_faster else None,
        can_buy=_now_within_reach(school, player, left - earned, left),
    )


def _now_within_reach(school: School, player: Player, had: int, has: int) -> Thing | None:
    """A shop item that they can newly afford, if it costs more than any that they own."""
    dearest = max(school.belongings.owned(player.id).values(), default=0)
    return next((each for each in THINGS.values() if max(had, dearest) < each.price <= has), None)


def _high_place(school: School, player: Player, play: Play) -> int | None:
    """Their place, unless the rankings would hide it, or it is ahead of nobody."""
    table = school.rankings.table_of(player, play.game, play.category, school.events.current())
    shown = table[: how_many_to_show([row.place for row in table])]
    place = next((row.place for row in shown if row.player.id == player.id), None)
    return place if place and place < table[-1].place else None
