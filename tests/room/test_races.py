import time
from dataclasses import replace

import pytest

from game.desk.hall import track
from game.desk.hall.page import HallPage
from game.desk.hall.race_screen import RaceScreen, Stretch
from game.desk.hall.stage import FinalStage
from game.minigames.contract import Round
from game.minigames.duel import characters
from game.minigames.duel.review import RaceReview
from game.school.model import Entry, Play
from game.selfcheck import bots
from game.shell.lobby import Lobby
from game.shell.pin import AskPin
from game.shell.room.start_line import Countdown, RaceVerdict, Waiting
from game.things import THINGS


def open_hall(room, card):
    room.open_desk()
    room.main.app.push(HallPage(room.main.arcade))
    room.main.send()
    room.main.click(card)


def gather(room, *names, spare=0):
    stations = room.link_up(len(names) + spare)
    open_hall(room, "race")
    room.until(lambda: all(pc.arcade.room.link.view.gathering for pc in stations))
    for pc, name in zip(stations, names, strict=False):
        room.sign_in(pc, name)
        pc.sees(Waiting)
    room.until(lambda: len(room.main.screen.racers) == len(names))
    return stations


def strike_out(pc, right):
    for number in range(right + 3):
        bots.answer(pc, 0.5, right=number < right)
    pc.wait(2.5)  # for the results


def tries_left(room, pc, name):
    return pc.arcade.school.rounds.tries_left(room.ids[name], "duel")


def finish(room, text):
    room.shows(room.main, text)
    room.main.click("continue", "back")  # past the review


def test_three_race_in_three_lanes_and_each_hears_how_it_went(room):
    ana, brais, carme = stations = gather(room, "Ana", "Brais", "Carme")
    room.start(stations)
    assert len({str(pc.arcade.round.question) for pc in stations}) > 1  # a deal each
    for _answer in range(4):
        bots.answer(brais, 0.5)
    room.shows(room.main, "In the lead: Brais P.")
    room.until(lambda: 4 in [lane.distance.done for lane in ana.arcade.round.context.classmates()])
    assert "Brais P." in ana.reads()
    for pc, right in ((ana, 7), (brais, 1), (carme, 2)):
        strike_out(pc, right)
    room.shows(room.main, "Ana S. wins!")
    assert "All together: 14 right answers" in room.main.reads()
    assert "Carme V." in room.main.reads()
    for pc, words in (
        (ana, "You win!"),
        (brais, "No. 2 in the race!"),
        (carme, "No. 3 in the race!"),
    ):
        room.shows(pc, words)
        assert "Ana S. wins!" in pc.reads()
    room.until(lambda: room.school.rounds.count() == 3)
    (prize,) = room.school.rankings.prizes(room.main.arcade.event)
    assert [(s.player.given, s.score[0]) for s in prize.standings] == [
        ("Ana", -7),
        ("Brais", -5),
        ("Carme", -2),
    ]
    room.main.click("continue")
    assert len(room.main.sees(RaceReview).missed) == 3
    room.main.click("back")
    room.shows(room.main, "3 have no try left")


def test_a_team_race_that_is_drawn_and_then_voided_tells_every_seat_so(room):
    stations = gather(room, "Ana", "Brais")
    room.main.app.reduced_motion = True
    room.main.click("teams", "choice:2")
    room.start(stations)
    for pc in stations:
        strike_out(pc, 3)
    room.shows(room.main, "It's a draw!")
    room.shows(stations[0], "Well raced!\nComets: 25\nRockets: 25")
    room.main.click("void", "yes")
    room.shows(stations[0], "The race was stopped")


def test_a_fire_alarm_stops_every_seat_and_gives_the_tries_back(room):
    ana, brais = stations = gather(room, "Ana", "Brais")
    room.start(stations)
    strike_out(ana, 4)
    bots.answer(brais, 0.5)
    room.until(lambda: tries_left(room, room.main, "Ana") == 0)
    room.main.click("stop")
    assert "Stop the race?" in room.main.reads() and isinstance(brais.screen, Round)
    room.main.click("choice:void")
    for pc, name in zip(stations, ("Ana", "Brais"), strict=True):
        room.shows(pc, "The race was stopped")
        room.until(lambda pc=pc, name=name: tries_left(room, pc, name) == 1)
        assert pc.arcade.round is None
    assert room.school.rankings.prizes(room.main.arcade.event) == []
    room.start(stations)


def test_a_latecomer_waits_and_then_has_their_try(room):
    only_the_duel = replace(room.main.arcade.event, modes={"duel": ("contest",)})
    room.school.events.save(only_the_duel)
    ana, late = gather(room, "Ana", spare=1)
    room.start([ana])
    room.sign_in(late, "Brais")
    room.shows(late, "wait for the next one")
    strike_out(ana, 2)
    finish(room, "Ana S. wins!")
    room.shows(late, "Ready to race!")
    room.start([late], "choice:able")
    strike_out(late, 3)
    room.shows(room.main, "Brais P. wins!")
    assert podium(room) == ["Brais", "Ana"]


def test_a_flat_battery_neither_sinks_a_team_nor_holds_up_the_race(room):
    room.school.events.choose("open")
    for name in "Ana", "Brais", "Carme", "Dani":
        house = "Oak" if name < "C" else "Elm"
        room.school.players.change(room.ids[name], house=house)
        room.school.rounds.save(room.ids[name], duel(4))
    ana, brais, carme, dani, spare = gather(room, "Ana", "Brais", "Carme", "Dani", spare=1)
    room.main.click("teams", "choice:house")
    room.start([ana, brais, carme, dani])
    hall = room.main.sees(RaceScreen)
    bots.answer(brais, 0.5)
    room.shows(room.main, "In the lead: Oak")
    room.pcs.remove(brais)
    brais.arcade.room.link.close()
    room.until(lambda: not all(pc.online for pc in room.link.view.pcs))
    room.sign_in(spare, "Brais")
    room.shows(spare, "A race is on!")
    for pc, right in (ana, 5), (carme, 4), (dani, 4):
        strike_out(pc, right)
    hall.clock = lambda: time.monotonic() + 60
    room.until(lambda: hall.stretch is not Stretch.RACE and room.school.rounds.count() == 7)
    room.main.wait(9)
    said = room.main.reads()
    assert "Victory for Oak!" in said and "1 result has not arrived" in said
    assert {"125", "100"} <= set(said.split("\n")) and "Ana" not in said
    room.shows(ana, "Your team wins!")
    room.shows(dani, "Well raced!")
    assert room.school.rankings.cups(room.main.arcade.event)[-1].rows[0] == (1, "Oak", 1)


def test_calling_another_class_frees_the_seats_of_the_wrong_one(room):
    (station,) = gather(room, "Ana")
    room.main.click("call", "choice:4B")
    room.until(lambda: station.arcade.turn is None and not room.main.screen.racers)
    room.sign_in(station, "Eva")
    room.shows(room.main, "1 racer is ready")


def test_a_pupil_of_the_wrong_class_who_is_still_playing_is_not_made_to_race(room):
    ana, eva = room.link_up(2)
    room.sign_in(ana, "Ana")
    ana.start("mines", "contest")
    bots.click_cell(ana, (0, 0))
    open_hall(room, "race")
    room.shows(room.main, "Ana S.")
    room.main.click("call", "choice:4B")
    room.until(lambda: eva.arcade.room.called_class() == room.link.view.called == "4B")
    room.sign_in(eva, "Eva")
    room.start([eva])
    assert room.link.view.race.players == (room.ids["Eva"],)


def test_a_racer_who_dropped_out_is_offered_another_try_and_nobody_else_is(room):
    ana, brais = stations = gather(room, "Ana", "Brais")
    room.start(stations)
    bots.answer(brais, 0.5)
    brais.arcade.sign_out()  # as a flat tablet's seat does when its pupil takes another
    strike_out(ana, 2)
    finish(room, "Ana S. wins!")
    room.sign_in(brais, "Brais")
    room.shows(room.main, "2 have no try left")
    room.main.click("start")
    assert "Another try for those who dropped out: Brais P." in room.main.reads().split("\n")
    room.main.click("cancel")
    room.start([brais], "choice:cut-off")
    strike_out(brais, 5)
    room.shows(room.main, "Brais P. wins!")
    assert podium(room) == ["Brais", "Ana"] and tries_left(room, room.main, "Ana") == 0


def test_a_team_is_not_shown_behind_for_a_member_who_makes_no_move(room):
    stations = gather(room, "Ana", "Brais", "Carme", "Dani")
    room.main.click("teams", "choice:2")
    room.start(stations)
    for pc in stations[1:] * 3:
        bots.answer(pc, 0.5)
    room.until(lambda: sum(lane.done for lane in room.link.view.race.lanes) == 9)
    room.until(lambda: sum(lane.idle for lane in room.link.view.race.lanes) == 1)
    room.main.sees(RaceScreen).clock = lambda: time.monotonic() + 20
    room.shows(room.main, "Neck and neck!")
    assert room.main.reads().split("\n").count("25") >= 2


def test_with_no_event_racers_play_the_level_of_their_age_and_not_their_last(room):
    room.school.events.choose("open")
    (ana,) = gather(room, "Ana")
    ana.arcade.turn.choose(ana.arcade.games["duel"], {"level": "1"})
    room.start([ana])
    assert ana.arcade.round.context.options == {"level": "3"}


def test_a_race_with_no_clock_is_finished_by_the_teacher(room):
    ana, _idle = stations = gather(room, "Ana", "Brais")
    room.main.click("game:mines")
    room.start(stations)
    bots.click_cell(ana, (0, 0))
    room.main.click("stop", "choice:finish")
    room.shows(room.main, "Ana S. wins!")
    room.until(lambda: all(isinstance(pc.screen, RaceVerdict) for pc in stations))
    assert podium(room) == ["Ana"]


def test_what_a_pupil_buys_at_a_station_shows_in_a_classmates_race_and_in_the_hall(
    room, monkeypatch
):
    ana, brais = stations = gather(room, "Ana", "Brais")
    here, pupil = ana.arcade.school, room.ids["Ana"]
    for _round in range(2):
        here.rounds.save(pupil, Play("other", "classic", "", {}, "won", (), 1, False, {}, stars=3))
    here.belongings.buy(pupil, THINGS["billed-cap"])
    room.until(lambda: brais.arcade.school.belongings.worn(pupil))
    room.start(stations)
    bots.answer(ana, 0.5)
    room.shows(room.main, "In the lead: Ana S.")
    room.until(brais.arcade.round.context.classmates)
    for pc, module in ((brais, characters), (room.main, track)):
        worn = set()
        monkeypatch.setattr(
            module, "avatar", lambda _on, who, _box, seen=worn: seen.update(who.wears)
        )
        pc.reads()
        assert worn == {"billed-cap"}


@pytest.mark.parametrize(("game", "total"), [("words", "3 words"), ("mines", "90 cells")])
def test_the_other_games_race_too(room, game, total):
    ana, _brais = stations = gather(room, "Ana", "Brais")
    room.main.click(f"game:{game}")
    room.start(stations)
    bots.BOTS[game](ana, lambda: None)
    room.shows(room.main, "Ana S. is over the line!")
    assert f"All together: {total}" in room.main.reads()


def test_a_station_that_loses_the_main_pc_finishes_alone(room):
    (ana,) = gather(room, "Ana")
    room.start([ana])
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
    room.start([brais])
    strike_out(brais, 1)
    room.shows(room.main, "Brais P. wins!")
    assert ana.screen is board and not board.over


def duel(right):
    return Play("duel", "contest", "level=3", {"level": "3"}, "won", (-right, 9, 0), 9, True, {})


def qualify(room):
    for name, right in (("Ana", 20), ("Brais", 19), ("Carme", 18)):
        room.school.rounds.save(room.ids[name], duel(right))


def podium(room):
    (prize,) = room.school.rankings.prizes(room.main.arcade.event)
    return [standing.player.given for standing in prize.standings]


def test_a_final_on_linked_pcs_decides_the_podium(room):
    qualify(room)
    ana, brais = stations = room.link_up(2)
    open_hall(room, "finals")
    room.main.click("podium:0", "choice:2", "choice:together")
    room.sign_in(ana, "Ana")
    room.shows(ana, "You're in the final!")
    room.main.click("start")
    assert "Not signed in yet: Brais P." in room.main.reads()
    room.main.click("ok")
    room.sign_in(brais, "Brais")
    room.start(stations)
    strike_out(ana, 2)
    strike_out(brais, 4)
    room.until(lambda: room.main.sees(RaceScreen).stretch is Stretch.OVER)
    room.shows(brais, "You win!")
    room.main.click("continue")
    room.shows(room.main, "Brais P. wins!")
    assert podium(room) == ["Brais", "Ana", "Carme"]


def test_a_finalist_who_is_waiting_already_is_told_of_the_final(room):
    qualify(room)
    (ana,) = gather(room, "Ana")
    room.shows(ana, "Ready to race!")
    rankings, event = room.school.rankings, room.main.arcade.event
    rankings.finals.call(event.id, *rankings.prizes(event), 2, together=True)
    room.shows(ana, "You're in the final!")


def test_a_fire_alarm_in_a_final_has_the_whole_heat_played_again(room):
    qualify(room)
    ana, brais = stations = room.link_up(2)
    open_hall(room, "finals")
    room.main.click("podium:0", "choice:2", "choice:together")
    stage = room.main.sees(FinalStage)
    room.sign_in(ana, "Ana")
    room.sign_in(brais, "Brais")
    room.start(stations)
    strike_out(ana, 2)
    room.until(lambda: room.school.rounds.count() == 4)
    room.main.click("stop", "choice:void")
    room.shows(brais, "The race was stopped")
    assert len(stage.heat.waiting) == 2 and podium(room) == ["Ana", "Brais", "Carme"]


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
