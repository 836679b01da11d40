import random
from dataclasses import replace

import pytest

from game.refusal import Refusal
from game.school.model import Division, Event


def places(table):
    return [(row.place, row.player.given, row.score) for row in table]


def statuses(school):
    return [saved.status for saved in school.rounds.all()]


def test_a_round_comes_back_as_it_was_saved(pc, play):
    saved = pc().rounds.save("progra02", play(-30, 41_000, 1))
    assert (saved.play, saved.status, saved.event) == (play(-30, 41_000, 1), "counted", "open")
    rounds = pc().rounds
    assert rounds.of_player("progra02") == list(rounds.all("open")) == [saved]
    assert (rounds.count(), rounds.count("open"), rounds.count("other")) == (1, 1, 0)


def test_a_round_that_other_pcs_would_refuse_is_not_saved(school, play):
    with pytest.raises(Refusal, match="score"):
        school.rounds.save("progra02", play(1.5))
    with pytest.raises(Refusal, match="no longer here"):
        school.rounds.save("nobody", play(1))
    assert (school.rounds.count(), school.notices) == (0, [])


def test_recent_and_best(school, play):
    rounds = school.rounds
    first = rounds.save("progra02", play(5))
    left = rounds.save("progra02", play(4, outcome="left"))
    classic = rounds.save("progra02", play(1, mode="classic", ranked=False, outcome="left"))
    other = rounds.save("progra01", play(2, category="1"))
    rounds.void(rounds.save("progra02", play(0)).id)
    assert rounds.recent("duel") == [other, classic, left, first]
    assert rounds.recent("duel", player="progra02", mode="contest", limit=1) == [left]
    assert rounds.recent("duel", category="1") == [other]
    assert rounds.best("progra02", "duel", "contest", "3") == (4,)
    assert rounds.best("progra02", "duel", "classic", "3") is None


def test_tries_follow_grants_voids_moves_and_the_limit(school, play):
    rounds = school.rounds
    assert rounds.tries_left("progra02", "duel") is None
    event = school.events.start(Event(tries=1))
    rounds.save("progra02", play(0, ranked=False))
    assert rounds.tries_left("progra02", "duel") == 1
    first, second, third = (rounds.save("progra02", play(score)) for score in (9, 5, 1))
    assert [each for each in rounds.all() if each.status == "over_limit"] == [second, third]
    assert [rounds.tries_left("progra02", game) for game in ("duel", "mines")] == [0, 1]
    rounds.void(first.id)
    assert statuses(school) == ["unranked", "void", "counted", "over_limit"]
    rounds.void(first.id, void=False)
    rounds.grant_try("progra02")
    assert statuses(school) == ["unranked", "counted", "counted", "over_limit"]
    assert rounds.tries_left("progra02", "mines") == 2
    rounds.move(first.id, "progra01")
    assert [row.score for row in school.rankings.table("duel", "3")] == [(1,), (9,)]
    assert rounds.who_played(event.id) == {"progra01", "progra02"}
    school.events.start(Event(tries=1))
    assert rounds.tries_left("progra02", "duel") == 1


def test_changing_an_events_tries_changes_what_counts(school, play):
    event = school.events.start(Event())
    for score in 3, 2, 1:
        school.rounds.save("progra02", play(score))
    for tries, best in (1, 3), (2, 2), (0, 1):
        school.events.save(replace(event, tries=tries))
        assert school.rankings.table("duel", "3")[0].score == (best,)


def test_a_new_event_starts_fresh_rankings_and_keeps_the_old(pc, play):
    school = pc()
    division = Division("young", "8-9", ("1A",), {"duel": {"level": "1"}})
    plan = Event(
        name="Fair", welcome="Hi\nall", modes={"duel": ("contest",)}, divisions=(division,)
    )
    rehearsal = school.events.start(plan)
    school.rounds.save("progra02", play(1))
    day = school.events.start(rehearsal)
    school = pc()
    assert school.events.current() == day == replace(plan, id=day.id)
    assert school.events.all() == [Event(), rehearsal, day]
    assert school.rankings.categories(day.id) == []
    assert school.rankings.categories() == [("duel", "3", {"level": "3"})]
    school.events.choose(rehearsal.id)
    assert school.events.current() == rehearsal
    with pytest.raises(Refusal):
        school.events.choose("unknown")


def test_ties_prizes_and_class_standings(school, play, enrol):
    ids = enrol(school, "A X/1A", "B X/1A", "C X/1B", "D X/1B", "E X/4A", "F X/1B")
    young, old = Division("y", "8-9", ("1A", "1B")), Division("o", "15-17", ("4A",))
    event = school.events.start(Event(divisions=(young, old)))
    for player, score in zip([*ids[:5], "progra02"], (-9, -5, -5, 2, -20, 7), strict=True):
        school.rounds.save(player, play(score))
    table = school.rankings.table("duel", "3", event_id=event.id, classes=young.classes)
    assert [row.place for row in table] == [1, 2, 2, 4]
    prizes = school.rankings.prizes(event)
    assert [prize.division for prize in prizes] == [young, old, None]
    assert prizes[0].standings == table
    assert places(prizes[2].standings) == [(1, "Programador Total", (7,))]
    assert [tuple(row) for row in school.rankings.classes(event)] == [
        (1, "1A", 68.8, 2, young),
        (2, "1B", 31.2, 2, young),
    ]


def test_the_table_agrees_with_a_plain_count(school, play, enrol):
    rng = random.Random(4)
    ids = enrol(school, *(f"P{n} X/1A" for n in range(12)))
    school.events.start(Event(tries=3))
    log = []
    for _round in range(230):
        player, score = rng.choice(ids), (rng.randint(-300, 300), rng.randint(0, 10**9))
        saved = school.rounds.save(player, play(*score))
        if rng.random() < 0.2:
            school.rounds.move(saved.id, player := rng.choice(ids))
        if rng.random() < 0.2:
            school.rounds.void(saved.id)
        else:
            log.append((player, score))
    best = sorted((min([s for p, s in log if p == who][:3]), who) for who in ids)
    assert [(row.score, row.player.id) for row in school.rankings.table("duel", "3")] == best
    assert [saved.sequence for saved in school.rounds.all()] == list(range(1, 231))
