"""The state of the day, read in one job for the home page and for the checks before prizes."""

from datetime import datetime, timedelta
from typing import NamedTuple

from game.desk.event import planning
from game.desk.week.work import Work, described
from game.school.model import OPEN_EVENT, Event, Pc
from game.school.school import School

# Settings. Each names its event, so a new event starts without them.
OPENED = "opened"  # [event, when "Let the pupils play" was last pressed]
PRIZES_GIVEN = "prizes_given"  # [event, how many rounds it had at the ceremony]

NEARLY_ALL = 0.9  # someone is always off sick
QUIET = timedelta(minutes=10)
A_HOLIDAY = timedelta(days=14)


class Overview(NamedTuple):
    event: Event
    work: tuple[Work, ...] = ()  # that is set for any class, the newest first
    pupils: int = 0
    classes: int = 0
    played: int = 0  # of the pupils
    guests: int = 0  # anyone else who has played
    rounds: int = 0
    ungrouped: int = 0  # classes with no division
    nicknames: int = 0  # that wait for the teacher's approval
    namesakes: tuple[str, ...] = ()  # names that two classmates have, both of whom have played
    doubles: int = 0  # players with more tries at a game than allowed
    podium_doubles: int = 0  # undecided doubles that could change a podium
    final_under_way: bool = False
    pcs: tuple[Pc, ...] = ()  # all that are known here, this one first
    opened: bool = False
    prizes_given: bool = False
    play_is_over: bool = False
    last_played: datetime | None = None
    unused_since: datetime | None = None  # the event was played, and then left for weeks

    @property
    def many_have_not_played(self) -> bool:
        return self.played < NEARLY_ALL * self.pupils


def read_overview(school: School, now: datetime) -> Overview:
    """Runs on the worker."""
    event, players = school.events.current(), school.players
    everyone = players.by_id().values()
    pupils = {player.id for player in everyone if player.kind == "pupil" and not player.left}
    who_played, rounds = school.rounds.who_played(event.id), school.rounds.count(event.id)
    played, pcs = len(who_played & pupils), tuple(school.pcs.of_event(event.id))
    opened_in, opened_at = school.settings.get(OPENED, ["", ""])
    moments = [pc.last_played for pc in pcs] + [opened_at] * (opened_in == event.id)
    last = _latest(moments, now)
    quiet = now - last if last and rounds else timedelta()
    doubles, undecided = school.rankings.count_doubles(event.id)
    return Overview(
        event,
        work=tuple(described(school, school.assignments.all())),
        pupils=len(pupils),
        classes=len(players.named_classes()),
        played=played,
        guests=sum(player.id in who_played and player.kind != "pupil" for player in everyone),
        rounds=rounds,
        ungrouped=len(planning.ungrouped_classes(event, players.named_classes())),
        nicknames=len(players.awaiting_approval()) if event.id != OPEN_EVENT else 0,
        namesakes=tuple(players.doubles(who_played)),
        doubles=doubles,
        podium_doubles=len(school.rankings.podium_doubles(event)) if undecided else 0,
        final_under_way=_final_under_way(school, event),
        pcs=pcs,
        opened=opened_in == event.id,
        prizes_given=school.settings.get(PRIZES_GIVEN) == [event.id, rounds],
        play_is_over=played > 0
        and (played == len(pupils) or (played >= NEARLY_ALL * len(pupils) and quiet >= QUIET)),
        last_played=last,
        unused_since=last if quiet >= A_HOLIDAY else None,
    )


def _final_under_way(school: School, event: Event) -> bool:
    finals = school.rankings.finals
    called = (finals.find(event.id, prize) for prize in school.rankings.prizes(event))
    return any(final and not finals.bracket(final).order for final in called)


def _latest(moments: list[str], now: datetime) -> datetime | None:
    """The latest moment. Any that is over a day ahead comes from a wrong clock, and is ignored."""
    found = (datetime.fromisoformat(text).replace(tzinfo=None) for text in moments if text)
    return max((moment for moment in found if moment - now < timedelta(days=1)), default=None)
