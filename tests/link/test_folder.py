"""Sticks and shared folders."""

import shutil
import socket
import zlib
from contextlib import suppress
from dataclasses import replace

import pytest

from game.link import linking, sync_command
from game.link.folder import share_files, share_pages
from game.link.folder.share_files import FOLDER
from game.link.joining import FolderAnswers
from game.link.view import Problem, ProblemKind, StationState, Transport
from game.refusal import Refusal
from game.school.sharing import feed
from tools.qa.netroom import duel, room_code, room_files, set_up, unsealed, until


def sync(school, stick, *answers):
    visit = sync_command.by_folder(school, stick, FolderAnswers(*answers))
    return visit.rounds, visit.problems


def card_of(school, stick):
    cards, _damaged = room_files(school, stick).cards()
    return next(card for card in cards if card.pc == school.store.pc_id)


def add_page(school, stick, card, rows):
    files = room_files(school, stick)
    files.write_card(card._replace(pages=[*card.pages, files.write_page(card.stem, rows)]))


def test_one_visit_takes_the_event_out_and_a_second_brings_results_back(room, stick):
    main, a, b, pupils = room
    assert a.events.current() == b.events.current() == main.events.current()
    a.rounds.save(pupils[0], duel(20))
    b.rounds.save(pupils[1], duel(21))
    new = [sync(school, stick) for school in (a, b, main, main, a)]
    assert new == [(0, ()), (1, ()), (2, ()), (0, ()), (1, ())]
    assert a.rankings.prizes(a.events.current()) == main.rankings.prizes(main.events.current())


def test_a_word_list_in_the_main_pcs_data_folder_travels(room, stick, pcs):
    main, a, _b, _pupils = room
    (main.folder / "Ingles").write_text("frog\tapple\tbanana\n")
    for school in (main, a):
        sync(school, stick)
    assert "apple" in a.events.word_lists()["en"]
    (main.folder / "Ingles").write_text("frog\tlemon\tbanana\n")
    pcs.link(linking.resume, main)
    pcs.link(linking.resume, a)
    until(lambda: "lemon" in a.events.word_lists()["en"])


def test_each_pc_writes_only_its_own_files_and_no_secret(room, stick):
    main, a, _b, pupils = room
    main.pin.set("2580")
    main.players.register("Zorro veloz", 100, "gt", "10-11", "contraseña")
    main.rounds.save(pupils[1], theirs := duel(11, 12_345))
    sync(main, stick)
    before = {path.name: path.read_bytes() for path in stick.glob("*/*")}
    a.rounds.save(pupils[0], duel(20))
    sync(a, stick)
    after = {path.name: path.read_bytes() for path in stick.glob("*/*")}
    assert {name[22:38] for name, _data in before.items() ^ after.items()} == {
        card_of(a, stick).stem
    }

    text = unsealed(main, stick).decode()
    assert "Zorro veloz" in text and text.count("scrypt") == 1  # the PIN's hash, and no password's
    assert not any(school.settings.get("link_keys")["keys"][1] in text for school in (main, a))
    assert text.count(f",{theirs.duration_ms},1,") == 1


def test_many_pages_and_an_erasure_that_leaves_no_name_behind(room, stick, monkeypatch):
    monkeypatch.setattr(share_pages, "ROWS_A_PAGE", 4)
    main, a, b, pupils = room
    for n in range(11):
        a.rounds.save(pupils[n % 6], duel(n))
        sync(a, stick)
        sync(main, stick)
    assert sync(b, stick) == (11, ()) and len(card_of(main, stick).pages) > 2
    assert b"Alumna000" in unsealed(main, stick)
    main.erase_player(pupils[0])
    for school in (main, a, b):
        sync(school, stick)
    assert b"Alumna000" not in unsealed(main, stick)
    assert a.rounds.count() == b.rounds.count() == 9


def test_a_forged_stations_file_changes_and_erases_nothing(room, stick, pcs):
    main, a, b, pupils = room
    event = main.events.current()
    a.events.save(replace(event, tries=9))
    a.erase_player(pupils[0])
    add_page(a, stick, card_of(a, stick)._replace(event="open"), feed.read(a).rows)
    for school in (main, b):
        sync(school, stick)
        assert school.events.current() == event and school.players.get(pupils[0])


def test_a_station_put_back_to_yesterday_destroys_none_of_its_results(room, stick, pcs, tmp_path):
    main, a, _b, pupils = room
    shutil.copy(tmp_path / "a/recreo.sqlite3", tmp_path / "image")
    for pupil in pupils[:3]:
        a.rounds.save(pupil, duel(20))
        sync(a, stick)
        pcs.switch_off("a")
        shutil.copy(tmp_path / "image", tmp_path / "a/recreo.sqlite3")
        a = pcs.school("a")
    assert sync(main, stick) == (3, ())


def test_an_older_stick_does_not_bring_back_the_last_event(room, stick, tmp_path):
    main, a, _b, _pupils = room
    shutil.copytree(stick, tmp_path / "older")
    event = main.events.start(replace(main.events.current(), name="Primavera"))
    for school, where in ((main, stick), (a, stick), (a, tmp_path / "older")):
        sync(school, where)
    assert a.events.current() == event


def test_a_damaged_page_is_named_and_its_pc_writes_it_again(room, stick):
    main, a, _b, pupils = room
    a.rounds.save(pupils[0], duel(20))
    sync(a, stick)
    (page,) = stick.glob(f"*/*{card_of(a, stick).stem}-*")
    page.write_bytes(page.read_bytes()[:-9])
    assert sync(main, stick) == (0, (Problem(ProblemKind.BAD_FILE, page.name),))
    assert sync(a, stick) == (0, ())
    assert sync(main, stick) == (1, ())


@pytest.mark.parametrize("kept", [0, 100])
def test_a_new_pc_names_the_main_pcs_damaged_card(room, stick, pcs, kept):
    main, new = room[0], pcs.school("new")
    (card,) = stick.glob(f"*/*{card_of(main, stick).stem}.card")
    card.write_bytes(card.read_bytes()[:kept])
    with pytest.raises(Refusal, match=f"{card.name} is damaged"):
        sync(new, stick, room_code(main))
    sync(main, stick)
    sync(new, stick, room_code(main))
    assert new.events.current() == main.events.current()


def test_an_unlinked_main_pc_writes_its_own_damaged_card_again(room, stick):
    main = room[0]
    next(stick.glob(f"*/*{card_of(main, stick).stem}.card")).write_bytes(b"")
    main.settings.set(linking.LINK_SETTING, False)
    assert sync(main, stick) == (0, ())
    assert card_of(main, stick).is_main


def test_what_a_mac_leaves_in_an_emptied_folder_is_passed_over(stick, pcs):
    (stick / FOLDER).mkdir()
    (stick / FOLDER / f"._{'0' * 16}.card").write_bytes(b"\0\5\26\7")
    assert sync(pcs.school("main"), stick) == (0, ())


def test_a_folder_copied_without_its_card_gets_no_second_main_pc(stick, pcs):
    main = pcs.school("main")
    set_up(main, 6)
    sync(main, stick)
    next(stick.glob("*/*.card")).unlink()
    with pytest.raises(Refusal, match="has nothing from the main PC"):
        sync(pcs.school("new"), stick, room_code(main))
    assert sync(main, stick) == (0, ()) and card_of(main, stick).is_main


def test_another_version_is_refused(room, stick):
    main, a, _b, _pupils = room
    room_files(main, stick).write_card(card_of(main, stick)._replace(version=99))
    with pytest.raises(Refusal, match=r"has a newer Recreo\. Update it on this PC"):
        sync(a, stick)


def test_without_the_code_the_folder_says_only_where_the_main_pc_is(room, stick, pcs):
    main, finder = room[0], pcs.school("finder")
    readable = b""
    for path in stick.glob("*/*"):
        readable += path.name.encode() + path.read_bytes()
        with suppress(zlib.error):
            readable += zlib.decompress(path.read_bytes())
    assert b"addresses" in readable and b"Alumna" in unsealed(main, stick)
    assert not any(text in readable for text in (b"Alumna", b"Olimpiada", room_code(main).encode()))
    for code, why in ("", "needs its code"), ("K7QM-4XTD", "not right"):
        with pytest.raises(Refusal, match=why):
            sync(finder, stick, code)
    assert not finder.players.has_pupils() and not finder.settings.get("link")
    sync(finder, stick, room_code(main).lower().replace("-", " ").replace("0", "o"))
    assert finder.players.all() == main.players.all()


def test_a_page_that_comes_after_its_card_is_waited_for(room, stick, monkeypatch):
    main, a, _b, pupils = room
    a.rounds.save(pupils[0], duel(20))
    sync(a, stick)
    (page,) = stick.glob(f"*/*{card_of(a, stick).stem}-*")
    late = page.rename(stick / "on its way")
    with monkeypatch.context() as impatient:
        impatient.setattr(share_pages, "PAGE_PATIENCE", 0)
        assert sync(main, stick) == (0, (Problem(ProblemKind.BAD_FILE, page.name),))
    monkeypatch.setattr(sync_command.time, "sleep", lambda _seconds: late.rename(page))
    assert sync(main, stick) == (1, ())


def test_the_twenty_first_pc_on_a_windows_share_is_told_of_the_limit(room, stick, monkeypatch):
    def refuse(_folder):
        error = OSError("No more connections can be made to this remote computer")
        error.winerror = 71
        raise error

    monkeypatch.setattr(share_files, "listing", refuse)
    with pytest.raises(Refusal, match="serves only 20 PCs"):
        sync(room[1], stick)


def test_the_lock_and_the_pin_travel_and_an_older_stick_does_not_undo_them(
    room, stick, pcs, tmp_path
):
    main, a, _b, _pupils = room
    main.pin.set("1111")
    sync(main, stick)
    shutil.copytree(stick, tmp_path / "older")
    main.pin.set("2580")
    link = pcs.link(linking.resume, main)
    link.lock(True)
    until(lambda: card_of(main, stick).locked)
    for where in stick, tmp_path / "older":
        sync(a, where)
        a.pin.check("2580")
        assert a.settings.get("link")["locked"]


def test_a_folder_in_reach_syncs_by_itself_with_no_network(pcs, stick, monkeypatch):
    monkeypatch.setattr(socket.socket, "sendto", lambda *_all: pytest.fail("It searched."))
    school, a = pcs.school("main"), pcs.school("a")
    pupils = set_up(school, 2)
    main = pcs.link(linking.use_folder, school, stick)
    until(lambda: main.view.synced)
    link = pcs.link(linking.resume, a, linking.LOOPBACK, stick / FOLDER)
    until(lambda: link.view.state is StationState.NEEDS_CODE)
    assert not a.players.has_pupils()
    link = pcs.link(linking.use_folder, a, stick, answers=FolderAnswers(main.view.code), old=link)
    until(lambda: link.view.way is Transport.FOLDER)
    assert main.is_main and not main.view.listening and link.view.event == "Olimpiada"
    until(lambda: [pc for pc in main.view.pcs if pc.way is Transport.FOLDER and pc.up_to_date])

    stick.rename(stick.with_name("pocket"))
    stick.mkdir()  # another stick, under the same letter
    until(lambda: link.view.state is StationState.MAIN_AWAY)
    a.rounds.save(pupils[0], duel(20))
    school.players.change(pupils[1], time_percent=150)
    until(lambda: link.view.unsent and not main.view.pcs[0].up_to_date)
    assert main.view.problems[0].kind is ProblemKind.FOLDER_AWAY and not any(stick.iterdir())
    stick.with_name("pocket").replace(stick)
    until(lambda: school.rounds.count() and main.view.pcs[0].up_to_date and not link.view.unsent)
    assert a.players.get(pupils[1]).time_percent == 150

    main.put_out(main.view.pcs[0].id)
    until(lambda: link.view.state is StationState.PUT_OUT)
    assert not a.players.has_pupils() and a.settings.get("link_room") is None


def test_beside_a_folder_a_station_finds_the_network_and_asks(pcs, main, stick):
    main.link.use_folder(stick)
    until(lambda: main.link.view.synced)
    folder = stick / FOLDER
    link = pcs.link(linking.resume, pcs.school("a"), linking.LOOPBACK, folder)
    until(lambda: link.view.needs_code and link.view.asking)
    main.link.let_in(until(lambda: main.link.view.waiting)[0].id)
    until(lambda: link.view.way is Transport.NETWORK and len(main.link.view.pcs) == 1)
    until(lambda: link.view.synced, "the code to come by network, with nothing typed")

    set_up(own := pcs.school("own"), 1)
    assert linking.resume(own, beside=folder) is None
    (guarded := pcs.school("guarded")).pin.set("2580")
    assert linking.resume(guarded, beside=folder) is None


def test_after_a_takeover_the_same_folder_carries_on(room, stick, pcs):
    main, a, b, pupils = room
    main.rounds.save(pupils[0], duel(20))
    sync(main, stick)
    heir = pcs.link(linking.take_over, a, pcs.link(linking.resume, a))
    b.rounds.save(pupils[1], duel(21))
    link = pcs.link(linking.resume, b)
    until(lambda: a.rounds.count() == 2 and link.view.state is StationState.KEY_CHANGED)
    link.close()
    link = pcs.link(linking.join, b, link.view.other)
    until(lambda: link.view.way is Transport.FOLDER and heir.view.pcs)
    assert link.view.pictures == heir.view.pictures and not heir.view.listening
