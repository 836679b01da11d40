"""Claims and live races."""

import time

from game.link import racing
from game.link.main.seats import HOLD, Seats
from game.link.racing import RaceBoard
from game.link.station import presence
from game.link.station.presence import Presence
from game.link.view import Lane, Poll, RaceResult, RaceState, Vote
from game.link.wire import relay
from game.link.wire.messages import HeartbeatReply, RaceOn, Voted
from tools.qa.netroom import duel, until

RUNNING = (True, [], RaceState.RUNNING, [], [])


def test_a_pupil_is_at_one_pc_at_a_time(pcs, main):
    (_a, a), (_b, b) = pcs.station("a", main.link), pcs.station("b", main.link)
    ana, bea = main.pupils[:2]
    answers = [claim.result(10) for claim in [a.claim(ana), b.claim(ana)]]
    assert answers in (["", "a"], ["b", ""])
    a.report([bea])
    until(lambda: main.link.view.pcs[0].players)
    assert [link.claim(bea).result(10) for link in (a, b, main.link)] == ["", "a", "a"]

    main.link.report([main.pupils[2]])
    assert main.link.claim(main.pupils[2]).result(10) == ""
    assert b.claim(main.pupils[2]).result(10) == main.school.pcs.name


def test_tries_hold_when_a_pupil_runs_to_the_next_pc(pcs, main, monkeypatch):
    monkeypatch.setattr(presence, "CLAIM_PATIENCE", 30)
    (a, at_a), (b, at_b) = pcs.station("a", main.link), pcs.station("b", main.link)
    for pupil in main.pupils:
        at_a.report([pupil], playing=True)
        until(lambda pupil=pupil: main.link.view.pcs[0].players == (pupil,))
        a.rounds.save(pupil, duel(20))
        at_a.report([])
        until(lambda pupil=pupil: at_b.claim(pupil).result(40) == "")
        assert b.rounds.tries_left(pupil, "duel") == 0


def test_a_claim_lapses_when_its_pc_goes_silent(pcs, main, monkeypatch):
    _school, a = pcs.station("a", main.link)
    a.report(main.pupils[:1])
    until(lambda: main.link.view.pcs[0].players)
    monkeypatch.setattr(relay, "SILENCE", 0.5)
    monkeypatch.setattr(a, "_turn", lambda now: 0.05)  # it hangs, with its connection open
    until(lambda: not main.link.view.pcs[0].online)
    assert main.link.claim(main.pupils[0]).result(10) == ""


def test_a_place_is_held_only_briefly_and_waits_for_rounds_on_their_way():
    seats = Seats()
    assert [seats.claim("ana", pc, 0) for pc in "ab"] == ["a", "a"]
    assert seats.claim("ana", "b", HOLD) == "b"
    seats.report("a", [], False, ["bea"])
    assert seats.claim("bea", "b", 0) is None


def test_everyone_who_is_signed_in_races(pcs, main):
    links = [pcs.station(name, main.link)[1] for name in "abc"] + [main.link]
    racers = main.pupils[:4]
    for link, pupil in zip(links, racers, strict=True):
        link.report([pupil])
    until(lambda: all(pc.players for pc in main.link.view.pcs))
    main.link.gather(True)
    race = main.link.start_race("duel", countdown=30)
    until(lambda: all(link.view.race and link.view.race.near for link in links))
    for link, pupil in zip(links, racers, strict=True):
        seen = link.view.race
        assert (seen.id, seen.game, set(seen.players)) == (race, "duel", set(racers))
        assert {lane.player for lane in seen.near[pupil]} == set(racers) - {pupil}
        assert time.monotonic() < seen.start and bool(seen.lanes) == link.is_main
    assert all(link.view.gathering for link in links)  # for latecomers

    links[0].report_lane(race, Lane(racers[1], 30, 30))  # not this PC's player
    links[0].report_lane(race, ahead := Lane(racers[0], 7, 30, 9))
    until(lambda: ahead in links[1].view.race.near[racers[1]])
    until(lambda: ahead in main.link.view.race.near[racers[3]])
    assert Lane(racers[1]) in main.link.view.race.lanes

    links[0].report_lane(race, ahead._replace(finished=True))
    links[0].report([])
    links[1].close()
    links[2].report_lane(race, Lane(racers[2], away=True))
    main.link.report_lane(race, Lane(racers[3], 3, 30, 6, out=True, finished=True))
    until(lambda: main.link.view.race.over)
    assert {lane.player for lane in main.link.view.race.lanes if lane.away} == set(racers[1:3])
    main.link.set_race_state(RaceState.DECIDED, result := RaceResult({racers[0]: 1}, []))
    until(lambda: links[0].view.race.result == result)
    main.link.end_race()
    until(lambda: links[0].view.race is None and main.link.view.race is None)


def test_a_vote_that_was_lost_with_the_connection_is_sent_again(pcs, main, monkeypatch):
    _school, link = pcs.station("a", main.link)
    ana, lost = main.pupils[0], []
    link.report([ana])
    main.link.set_poll(Poll(7, "tables", 1, "k", True, [[ana], []]))
    until(lambda: link.view.poll and main.link.view.pcs[0].players)
    connection = link._connection
    send = connection.send

    def send_all_but_votes(message):
        (lost.append if isinstance(message, Voted) else send)(message)

    monkeypatch.setattr(connection, "send", send_all_but_votes)
    link.vote(vote := Vote(7, 1, ana, True, "56"))
    until(lambda: lost)
    assert main.link.view.votes == ()
    connection.broken = True
    assert until(lambda: main.link.view.votes) == (vote,)


def test_a_final_is_for_the_players_named(pcs, main):
    _school, link = pcs.station("a", main.link)
    link.report(main.pupils[2:3])
    main.link.start_race("mines", main.pupils[:2], final="f1:2", options={"board": "10"})
    race = until(lambda: link.view.race)
    assert race[1:5] == ("mines", "f1:2", {"board": "10"}, tuple(main.pupils[:2]))
    assert not race.near


def test_the_start_is_by_this_pcs_clock_and_the_quickest_round_trip():
    here = Presence()
    here.hear(RaceOn("r", "duel", "", {}, ["ana"], 9_005.0, *RUNNING), 99.0)
    assert here.race is None
    here.hear(HeartbeatReply(100.0, 9_000.001), 100.002)
    here.hear(HeartbeatReply(101.0, 9_001.4), 101.5)  # held up on its way there
    assert round(here.race.start, 6) == 105.0
    here.hear(HeartbeatReply(106.0, 9_006.5), 106.0)
    assert round(here.race.start, 6) == 105.0


def test_lanes_come_to_show_those_of_the_same_pace_one_swap_at_a_time():
    players = [f"p{n}" for n in range(12)]
    track = RaceBoard(RaceOn("r", "duel", "", {}, players, 0.0, *RUNNING))
    for n, player in enumerate(players):
        track.report_progress(Lane(player, 24 + n // 3 if n % 3 == 0 else n // 3, 30))
    shown = [[lane.player for lane in track.beside("p0")]]
    for step in range(1, 6):
        list(track.news(step * racing.REGROUP_EVERY))
        shown.append([lane.player for lane in track.beside("p0")])
        assert sum(a != b for a, b in zip(*shown[-2:], strict=True)) <= 1
    assert set(shown[-1]) == {"p3", "p6", "p9"} and shown[-1] == shown[-2]


def test_a_lane_that_ends_while_its_tablet_is_away_stays_away():
    track = RaceBoard(RaceOn("r", "duel", "", {}, ["flat", "back", "gone"], 0.0, *RUNNING))
    track.report_progress(Lane("gone", 9, 30, finished=True))
    track.attend([], ["flat", "back"])
    track.report_progress(Lane("flat", 4, 30, finished=True))
    track.attend(["flat", "back"])
    track.report_progress(Lane("back", 7, 30, finished=True))
    assert [(lane.done, lane.away) for lane in track.lanes.values()] == [
        (4, True),
        (7, False),
        (9, False),
    ]
