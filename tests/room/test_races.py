import pytest

from game.desk.hall.page import HallPage
from game.desk.hall.race_screen import RaceScreen
from game.desk.hall.stage import FinalStage
from game.desk.hall.tally import RaceNews, Tally
from game.link.view import Lane
from game.minigames.contract import Round
from game.school.model import Entry, Play
from game.selfcheck import bots
from game.shell.lobby import Lobby
from game.shell.pin import AskPin
from game.shell.room.start_line import Countdown, Waiting


def open_hall(room, card):
    room.open_desk()
    room.main.app.push(HallPage(room.main.arcade))
    room.main.send()
    room.main.click(card)


def gather(room, *names):
    stations = room.link_up(len(names))
    open_hall(room, "race")
    room.until(lambda: all(pc.arcade.room.link.view.gathering for pc in stations))
    for pc, name in zip(stations, names, strict=True):
        room.sign_in(pc, name)
        pc.sees(Waiting)
    room.until(lambda: len(room.main.screen.racers) == len(names))
    return stations


def start(room, stations):
    room.main.click("start")
    room.until(lambda: all(isinstance(pc.screen, Round) for pc in stations))


def strike_out(pc, right):
    for number in range(right + 3):
        bots.answer(pc, 0.5, right=number < right)


def test_a_class_races_and_the_hall_never_names_the_last(room):
    ana, brais, carme = stations = gather(room, "Ana", "Brais", "Carme")
    start(room, stations)
    assert len({str(pc.arcade.round.question) for pc in stations}) > 1  # a deal each
    for _answer in range(4):
        bots.answer(brais, 0.5)
    room.shows(room.main, "Brais P. takes the lead!")
    room.until(lambda: 4 in [lane.distance.done for lane in ana.arcade.round.context.classmates()])
    assert "Brais P." in ana.reads()
    for pc, right in ((ana, 7), (brais, 1), (carme, 2)):
        strike_out(pc, right)
    room.shows(room.main, "Ana S. wins!")
    assert "All together: 14 right answers" in room.main.reads()
    assert "Carme" not in room.main.reads()
    room.until(lambda: room.school.rounds.count() == 3)
    (prize,) = room.school.rankings.prizes(room.main.arcade.event)
    assert [(s.player.given, s.score[0]) for s in prize.standings] == [
        ("Ana", -7),
        ("Brais", -5),
        ("Carme", -2),
    ]
    room.main.click("continue")
    room.shows(room.main, "3 have no try left")


@pytest.mark.parametrize(("game", "total"), [("words", "3 words"), ("mines", "90 cells")])
def test_the_other_games_race_too(room, game, total):
    ana, _brais = stations = gather(room, "Ana", "Brais")
    room.main.click(f"game:{game}")
    start(room, stations)
    bots.BOTS[game](ana, lambda: None)
    room.shows(room.main, "Ana S. is over the line!")
    assert f"All together: {total}" in room.main.reads()


def test_a_station_that_loses_the_main_pc_finishes_alone(room):
    (ana,) = gather(room, "Ana")
    start(room, [ana])
    room.link.close()
    room.until(lambda: not ana.arcade.room.link.view.way)
    strike_out(ana, 5)
    (played,) = ana.arcade.school.rounds.of_player(room.ids["Ana"])
    assert (played.status, played.play.score[0]) == ("counted", -5) and played.play.race


def test_a_race_that_is_called_off_spends_no_try(room):
    (ana,) = gather(room, "Ana")
    room.link.start_race.keywords["countdown"] = 25
    room.main.click("start")
    room.until(lambda: isinstance(ana.screen, Countdown))
    room.main.click("call-off")
    room.until(lambda: isinstance(ana.screen, Waiting))
    room.main.press("escape")
    room.until(lambda: isinstance(ana.screen, Lobby))
    assert ana.arcade.school.rounds.tries_left(room.ids["Ana"], "duel") == 1


def test_a_pupil_in_the_middle_of_a_contest_round_is_left_to_finish_it(room):
    ana, brais = room.link_up(2)
    room.sign_in(ana, "Ana")
    room.sign_in(brais, "Brais")
    ana.start("mines", "contest")
    bots.click_cell(ana, (0, 0))
    board = ana.arcade.round
    open_hall(room, "race")
    room.shows(room.main, "1 is still playing")
    start(room, [brais])
    strike_out(brais, 1)
    room.shows(room.main, "Brais P. wins!")
    assert ana.screen is board and not board.over


def qualify(room):
    for name, right in (("Ana", 20), ("Brais", 19), ("Carme", 18)):
        score = (-right, 9, 0)
        play = Play("duel", "contest", "level=3", {"level": "3"}, "won", score, 9, True, {})
        room.school.rounds.save(room.ids[name], play)


def podium(room):
    (prize,) = room.school.rankings.prizes(room.main.arcade.event)
    return [standing.player.given for standing in prize.standings]


def test_a_final_on_linked_pcs_decides_the_podium(room):
    qualify(room)
    ana, brais = stations = room.link_up(2)
    open_hall(room, "finals")
    room.main.click("podium:0", "choice:2", "choice:together")
    room.sign_in(ana, "Ana")
    room.main.click("start")
    assert "Not signed in yet: Brais P." in room.main.reads()
    room.main.click("ok")
    room.sign_in(brais, "Brais")
    start(room, stations)
    strike_out(ana, 2)
    strike_out(brais, 3)
    room.until(lambda: room.main.sees(RaceScreen).over_at is not None)
    room.main.click("continue")
    room.shows(room.main, "Brais P. wins!")
    assert podium(room) == ["Brais", "Ana", "Carme"]


def test_news_from_the_room_takes_neither_a_press_nor_the_focus_from_a_final(room):
    qualify(room)
    main = room.main
    open_hall(room, "finals")
    main.click("podium:0", "choice:2")
    main.press("tab")
    for name in "Fiz", "Gala":
        room.school.players.add([Entry(name, "", "4B")])
        main.send(ms=20)  # the second reading is still to be delivered when the key comes
    main.press("enter")
    main.sees(AskPin)


def test_a_final_lets_in_the_classes_that_the_last_race_did_not_call(room):
    qualify(room)
    station, _other = room.link_up(2)
    room.link.call_class("4B")
    room.until(lambda: station.arcade.room.called_class() == "4B")
    open_hall(room, "finals")
    room.main.click("podium:0", "choice:2", "choice:together")
    room.until(lambda: station.arcade.room.called_class() is None)
    room.sign_in(station, "Ana")


def test_a_knock_out_on_one_pc_with_an_absentee_and_no_way_to_the_desk(room):
    qualify(room)
    main = room.main
    open_hall(room, "finals")
    main.click("podium:0", "choice:2")
    assert not any(screen.behind_pin for screen in main.app.stack)
    main.click("absent")
    main.type("2580\n")
    main.click(f"choice:{room.ids['Brais']}")
    assert "Next: Ana S. – Carme V." in main.reads()
    main.click("start")
    main.wait(4)  # the count-down
    for side, right in ((0, 1), (1, 2)):
        for number in range(right + 3):
            bots.answer_side(main, side, right=number < right)
    room.until(lambda: "continue" in main.names())
    main.wait(2)
    main.click("continue")
    assert "Carme V. wins!" in main.reads() and main.sees(FinalStage).heat is None
    assert podium(room) == ["Carme", "Ana", "Brais"]


def test_of_two_who_are_level_the_first_there_leads():
    tally = Tally()
    assert tally.update([Lane("a"), Lane("b")]) is None
    assert tally.update([Lane("a", 0, 3), Lane("b", 1, 3)]) == RaceNews("b", finished=False)
    assert tally.update([Lane("a", 1, 3), Lane("b", 1, 3)]) is None
    assert tally.update([Lane("a", 3, 3), Lane("b", 2, 3)]) == RaceNews("a", finished=True)
    assert tally.update([Lane("a", 3, 3), Lane("b", 3, 3)]) is None
    assert [lane.player for lane in tally.leaders] == ["a"] and tally.total == 6


@pytest.mark.parametrize(("racers", "shown"), [(1, 1), (2, 1), (3, 1), (7, 3), (40, 5)])
def test_the_hall_shows_the_upper_half_at_most(racers, shown):
    tally = Tally()
    tally.update([Lane(str(n), n, 50) for n in range(racers)])
    assert [lane.done for lane in tally.leaders] == list(range(racers))[::-1][:shown]
