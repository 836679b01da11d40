"""The hall screen in a live race. The link is a pretend one, and the test holds the clock."""

from dataclasses import replace

import pytest

from game.desk.hall.race_screen import RaceScreen, Stretch
from game.desk.hall.start_line import StartLine
from game.link.view import Lane
from game.school.model import Division, Entry, Event, Play
from tools.qa.tours.room import full_room

YOUNG = Division("young", "6-7", ("4B",), {"duel": {"level": "1"}})
OLD = Division("old", "10-11", ("4A",), {"duel": {"level": "3"}})


def duel(right, ms=9, level="3", **more):
    options, score = {"level": level}, (-right, ms, 0)
    play = Play("duel", "contest", f"level={level}", options, "finished", score, 9, True, {})
    return replace(play, **more)


class Hall:
    """Pupils called A, B, C… of class 4A race, one at each PC."""

    def __init__(self, pc, count):
        self.pc, self.school, self.sounds = pc, pc.arcade.school, []
        entries = [Entry(chr(65 + n) + "x", "", "4A") for n in range(count)]
        self.ids = {p.given[0]: p.id for p in self.school.players.add(entries)}
        self.school.events.start(Event(tries=1, divisions=(YOUNG, OLD)))
        pc.draws, pc.app.sound.play = False, self.sounds.append
        self.link = full_room(pc, count)
        pc.app.push(StartLine(pc.arcade, self.link))
        pc.wait(0.5)

    def start(self, *choices):
        self.pc.click("start", *choices)
        self.pc.send()
        self.screen = self.pc.sees(RaceScreen)
        self.at(0, **dict.fromkeys(self.ids, 0))

    def at(self, seconds, **done):
        race, moved = self.link.view.race, {self.ids[k]: n for k, n in done.items()}
        lanes = (Lane(x.player, moved.get(x.player, x.done), 30) for x in race.lanes)
        self.link.change(race=race._replace(lanes=tuple(lanes)))
        self.screen.clock = lambda: race.start + seconds
        self.pc.send(ms=20)
        return self.pc.reads().split("\n")

    def finish(self, **rounds):
        race = self.link.view.race
        self.link.change(
            race=race._replace(lanes=tuple(x._replace(finished=True) for x in race.lanes))
        )
        for name, play in rounds.items():
            self.save(name, replace(play, race=race.id, ranked=race.ranked))
        self.pc.wait(0.75)
        return self.pc.reads()

    def save(self, name, play):
        self.school.rounds.save(self.ids[name], play)

    def ranking(self):
        table = self.school.rankings.table("duel", "level=3", event_id=self.pc.arcade.event.id)
        return [(row.player.given[0], -row.score[0]) for row in table]


@pytest.fixture
def hall(player, disk_on_the_loop):
    return lambda count: Hall(player, count)


@pytest.mark.parametrize(("racers", "shown"), [(1, 1), (2, 2), (3, 3), (5, 3), (8, 4), (26, 5)])
def test_every_lane_of_a_few_shows_and_the_upper_half_of_many(hall, racers, shown):
    hall = hall(racers)
    hall.start()
    said = hall.at(30, **{name: 26 - n for n, name in enumerate(hall.ids)})
    assert [name for name in hall.ids if f"{name}x" in said] == list(hall.ids)[:shown]


def test_extra_time_shows_nowhere(hall):
    hall = hall(2)
    hall.school.players.change(hall.ids["B"], time_percent=150)
    hall.start()
    hall.at(20, A=8)
    assert "All together: 0 right answers" in hall.at(29)
    assert {"40", "Neck and neck!", "All together: 16 right answers"} <= set(hall.at(30, B=8))
    assert {"20", "All together: 16 right answers"} <= set(hall.at(60, A=24))
    assert {"1", "In the lead: Bx"} <= set(hall.at(89, B=25))
    assert "All together: 49 right answers" in hall.at(90)


def test_the_banner_names_nobody_but_the_leader_of_the_moment(hall):
    hall = hall(3)
    hall.start()
    for n, name in enumerate("ABCAB", 1):
        assert f"In the lead: {name}x" in hall.at(n / 10, **{name: n})


def test_an_answer_shows_in_its_own_frame_whatever_the_clock_reads(hall):
    hall = hall(2)
    hall.start()
    hall.link.change(race=hall.link.view.race._replace(start=0))  # so that no digit is lost
    for n in range(1, 30):
        assert f"All together: {n + 1} right answers" in hall.at(50 + n**0.5, A=n, B=1)


def test_the_last_ten_seconds_tick_and_the_crowd_moves_unless_motion_is_reduced(hall):
    hall = hall(3)
    hall.start()
    for second in range(45, 61):
        hall.at(second)
    assert hall.sounds[-10:] == ["tick"] * 8 + ["drum", "tick"] and hall.sounds.count("tick") == 9

    def moves():
        pictures = set()
        for _frame in range(3):
            hall.pc.send(ms=100)
            hall.at(55)
            pictures.add(bytes(hall.pc.app.display.surface.get_buffer()))
        return len(pictures) > 1

    hall.pc.wait(1)
    assert moves()
    hall.pc.app.reduced_motion = True
    assert not moves()


@pytest.mark.parametrize(
    ("second", "reduced_motion", "replayed"),
    [(19, False, True), (15, False, False), (19, True, False)],
)
def test_a_close_finish_is_replayed_before_the_winner_is_named(
    hall, second, reduced_motion, replayed
):
    hall = hall(2)
    hall.pc.app.reduced_motion = reduced_motion
    hall.start()
    hall.at(50, A=14, B=15)
    hall.at(59, A=20, B=second)
    said = hall.finish(A=duel(20), B=duel(second))
    assert ("Watch it again" in said, "Ax wins!" in said) == (replayed, not replayed)
    assert ("29 right answers" in said) == replayed
    hall.pc.wait(8)
    assert "Ax wins!" in hall.pc.reads()


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_winner_is_cheered_and_gets_confetti_unless_motion_is_reduced(hall, reduced_motion):
    hall = hall(2)
    hall.pc.app.reduced_motion = reduced_motion
    hall.start()
    hall.finish(A=duel(20), B=duel(5))
    before = bytes(hall.pc.app.display.surface.get_buffer())
    hall.pc.wait(0.25)
    assert "Ax wins!" in hall.pc.reads() and hall.sounds[-1] == "cheer"
    assert (bytes(hall.pc.app.display.surface.get_buffer()) == before) == reduced_motion


def test_the_winner_is_the_rankings_whatever_the_lanes_showed(hall):
    hall = hall(2)
    hall.start()
    hall.at(40, A=20)
    hall.at(41, B=20)
    assert "wins" not in hall.finish(A=duel(20, 40_000))  # B's round is still on its way
    assert "Bx wins!" in hall.finish(B=duel(20, 39_000))
    assert hall.ranking()[0] == ("B", 20)


def test_equal_scores_share_the_win_as_they_share_the_ranking(hall):
    hall = hall(3)
    hall.start()
    said = hall.finish(A=duel(9), B=duel(9), C=duel(3))
    assert "Victory for Ax, Bx!" in said


def rehearsed(hall):
    hall = hall(2)
    hall.start()
    hall.finish(A=duel(24), B=duel(26))
    hall.pc.click("continue", "start")
    assert "2 have no try left\nAx, Bx" in hall.pc.reads()
    hall.pc.click("cancel")
    return hall


@pytest.mark.parametrize(
    ("choice", "note", "ranking"),
    [
        ("fun", "Just for fun", [("B", 26), ("A", 24)]),
        ("fresh", "Bx still leads the ranking", [("B", 26), ("A", 25)]),
        ("void", "Maths duel", [("A", 25), ("B", 12)]),
    ],
)
def test_after_a_rehearsal_the_hall_says_how_its_winner_stands(hall, choice, note, ranking):
    hall = rehearsed(hall)
    hall.start(f"choice:{choice}")
    said = hall.finish(A=duel(25), B=duel(12))
    assert "Ax wins!" in said and note in said and hall.ranking() == ranking


def test_an_earlier_race_is_voided_whole_and_brought_back(hall):
    hall = rehearsed(hall)
    row = f"race:{hall.link.view.race.id}"
    hall.pc.click("earlier", row, "yes")
    assert hall.ranking() == []
    hall.pc.click(row)
    assert len(hall.ranking()) == 2


def test_the_target_suits_the_age_and_the_number_of_the_racers(hall):
    hall = hall(3)
    hall.save("A", duel(20, ranked=False))
    hall.start()
    assert "Target: 60" in hall.at(1)
    hall.finish(A=duel(28), B=duel(25), C=duel(22))
    hall.pc.click("continue")
    young = hall.school.players.add([Entry("Y", "", "4B"), Entry("Z", "", "4B")])
    hall.school.rounds.save(young[0].id, duel(7, level="1", ranked=False))
    hall.ids = {player.given: player.id for player in young}
    pcs = zip(hall.link.view.pcs, young, strict=False)
    hall.link.change(pcs=tuple(pc._replace(players=(player.id,)) for pc, player in pcs))
    hall.start()
    assert "Target: 14" in hall.at(1) and "Target reached!" in hall.at(50, Y=8, Z=6)
    assert hall.sounds[-2:].count("cheer") == 1


@pytest.mark.parametrize("teams", [2, 3])
def test_a_team_race_shows_no_pupils_name_or_count_and_uses_no_try(hall, teams):
    hall = hall(6)
    hall.pc.click("teams", f"choice:{teams}")
    hall.start()
    said = hall.at(50, **dict.fromkeys(hall.ids, 17) | {"A": 3})
    said += hall.finish(**{name: duel(3 if name == "A" else 17) for name in hall.ids}).split("\n")
    assert not {"Ax", "Bx", "3", "17"} & set(said) and "142" in said
    assert hall.screen.stretch in (Stretch.OVER, Stretch.REPLAY) and hall.ranking() == []
    assert hall.school.rounds.tries_left(hall.ids["A"], "duel") == 1


def move_to_4b(hall, *names, **more):
    for name in names:
        hall.school.players.change(hall.ids[name], school_class="4B", **more)


def test_the_hall_shows_a_rehearsal_that_still_counts_for_the_cup(hall):
    hall = hall(2)
    move_to_4b(hall, "B")
    hall.pc.click("teams", "choice:class")
    hall.start()
    assert "Races won" not in hall.finish(A=duel(20), B=duel(5))
    hall.pc.click("continue")
    hall.start()
    said = hall.finish(A=duel(5), B=duel(20))
    assert "Victory for 4B!" in said and "Races won: 4A 1 · 4B 1" in said


def test_the_hall_says_so_if_any_age_groups_winner_does_not_lead_its_ranking(hall):
    hall = hall(4)
    move_to_4b(hall, "C", "D")
    hall.save("D", duel(20, level="1"))
    hall.start("choice:fresh")
    said = hall.finish(A=duel(25), B=duel(2), C=duel(15, level="1"), D=duel(2, level="1"))
    assert "Victory for Ax, Cx!" in said and "Dx still leads the ranking" in said


def test_namesakes_of_two_classes_are_told_apart_wherever_they_meet(hall):
    hall = hall(2)
    hall.school.players.change(hall.ids["A"], given="Joel", surname="Lopez")
    move_to_4b(hall, "B", given="Joel", surname="Lima")
    hall.pc.wait(1.5)
    assert {"Joel Lo.", "Joel Li."} <= set(hall.pc.reads().split("\n"))
    hall.start()
    assert "Joel Li. wins!" in hall.finish(A=duel(9), B=duel(20, level="1"))


def test_teams_that_cannot_be_made_are_explained(hall):
    hall = hall(3)
    for way, why in ("class", "two to four classes"), ("4", "too few pupils"):
        hall.pc.click("teams", f"choice:{way}", "start")
        assert why in hall.pc.reads() and hall.link.view.race is None
        hall.pc.click("ok")


def test_the_round_of_a_flat_tablet_is_left_out_of_its_team(hall):
    hall = hall(4)
    hall.pc.click("teams", "choice:2")
    hall.start()
    first, *others = (race := hall.link.view.race).lanes
    hall.link.change(race=race._replace(lanes=(first._replace(away=True), *others)))
    hall.pc.app.reduced_motion = True
    said = hall.finish(A=duel(2), B=duel(12), C=duel(12), D=duel(12))
    assert "It's a draw!" in said and hall.link.view.race.result.points == [100, 100]
