import hashlib
import random

import pytest

from game.refusal import Refusal
from game.school.model import Entry, Event, Player
from game.school.people import passwords
from game.school.rules.names import public_name

LIST = [
    Entry("Ana", "Gómez", "1º A"),
    Entry("Ana", "Gómez", "1º A"),
    Entry("Ana", "Gómez", "2º A"),
    Entry("Ñico", "Sol", "10º A"),
    Entry("Óscar", "Paz", "10º A"),
    Entry("Nuria", "Rey", "10º A"),
]


def pupils(school):
    return [player for player in school.players.all() if player.kind == "pupil"]


@pytest.mark.parametrize(
    ("username", "password", "shown"),
    [
        ("progra02", "slot33", ("Programador Total", "gt", "15-17", 0)),
        (" PROGRA01 ", "lapis11", ("Lúa Curiosa", "es-ga", "8-9", 1)),
        ("progra03", "pati22", ("Pol Llampec", "es-ct", "12-14", 2)),
    ],
)
def test_built_in_accounts(school, username, password, shown):
    player = school.players.sign_in(username, password)
    assert (player.name, player.flag, player.age_band, player.portrait) == shown
    with pytest.raises(Refusal, match="not right"):
        school.players.sign_in(username, "")


def test_opening_computes_no_hash(pc, monkeypatch):
    monkeypatch.delattr(passwords, "_scrypt")
    assert pc().players.has_password("progra02")


def test_a_new_hash_is_salted_and_has_the_full_cost(pc, monkeypatch):
    monkeypatch.undo()  # the other tests' hashes are cheap
    main, station = pc("main").pin, pc("station").pin
    main.set("2468")
    _scheme, *cost, salt, digest = main.stored.split("$")
    assert cost == ["16384", "8", "5"]
    expected = hashlib.scrypt(b"2468", salt=bytes.fromhex(salt), n=16384, r=8, p=5, dklen=32)
    assert digest == expected.hex()
    station.set("2468")
    assert station.stored != main.stored
    station.adopt(main.stored)
    assert station.stored == main.stored


def test_a_guest_signs_in_after_a_restart_and_no_secret_is_stored(pc):
    school = pc()
    guest = school.players.register("  Léo ", 3, "fr", "8-9", "mandarina")
    school.pin.set("918273645")
    school = pc()
    assert school.players.sign_in("leo", "mandarina") == guest
    data = school.store.path.read_bytes()
    assert b"mandarina" not in data
    assert b"918273645" not in data


@pytest.mark.parametrize(
    ("nickname", "cause"),
    [
        (" \0 ", "Type a nickname"),
        ("x" * 21, "20 characters"),
        ("LEO", "already has"),
        ("progra02", "already has"),
        ("lua curiosa", "already has"),
        ("mierda", "kinder"),
    ],
)
def test_bad_nicknames(school, nickname, cause):
    school.players.register("Leo", 0, "", "8-9", "")
    with pytest.raises(Refusal, match=cause):
        school.players.register(nickname, 0, "", "8-9", "")
    assert len(school.players.all()) == 4


def test_wrong_passwords_meet_a_growing_wait(pc, clock):
    players = pc(clock=clock).players
    players.register("Leo", 0, "", "8-9", "right")
    for wait in 0, 0, 5, 10, 20:
        with pytest.raises(Refusal, match="not right"):
            players.sign_in("Leo", "wrong")
        if wait:
            with pytest.raises(Refusal, match=f"Wait {wait} seconds"):
                players.sign_in("leo", "right")
        clock.now += wait
    assert players.sign_in("Leo", "right").name == "Leo"


def test_passwords_are_set_and_cleared(school):
    players = school.players
    leo = players.register("Leo", 0, "", "8-9", "")
    assert players.sign_in("Leo", "") == leo
    players.set_password(leo.id, "new")
    with pytest.raises(Refusal):
        players.sign_in("Leo", "")
    assert players.sign_in("Leo", "new") == leo
    players.set_password(leo.id, "")
    assert not players.has_password(leo.id)


@pytest.mark.parametrize("pin", ["", "123", "1" * 13, "12a4", "١٢٣٤", "1234\n"])
def test_bad_pins(school, pin):
    with pytest.raises(Refusal, match="4 to 12 digits"):
        school.pin.set(pin)
    assert not school.pin.is_set
    with pytest.raises(Refusal):
        school.pin.check(pin)


def test_a_restart_is_no_way_round_the_wait_for_the_pin(pc, clock):
    pin = pc(clock=clock).pin
    pin.set("2468")
    for _try in range(3):
        with pytest.raises(Refusal, match="not right"):
            pin.check("0000")
    pin = pc(clock=clock).pin
    with pytest.raises(Refusal, match="Wait 5 seconds"):
        pin.check("2468")
    clock.now += 5
    pin.check("2468")
    pc(clock=clock).pin.check("2468")


def test_a_list_gives_the_same_pupils_in_any_order(pc):
    a, b = pc("a"), pc("b")
    assert len(a.players.compare(LIST).new) == len(a.players.add(LIST)) == 6
    b.players.add(random.Random(1).sample(LIST, 6))
    looks = [sorted((p.name, p.school_class, p.alias) for p in pupils(s)) for s in (a, b)]
    assert looks[0] == looks[1]
    assert a.players.classes() == ["1º A", "2º A", "10º A"]
    assert [p.given for p in a.players.in_class("10º A")] == ["Nuria", "Ñico", "Óscar"]


def test_importing_again_adds_no_one_twice(school):
    school.players.add(LIST)
    school.players.change(school.players.in_class("2º A")[0].id, given="Anna", school_class="3B")
    assert school.players.compare(LIST).new == []
    assert school.players.compare([Entry("ANNA", "GOMEZ", "3 b")]).new == []
    school.players.follow_list([*LIST, LIST[0]])
    school.players.add_one(LIST[0])
    assert len(school.players.in_class("1º A")) == 4


def test_an_erased_pupil_can_be_imported_afresh(school):
    school.players.add(LIST)
    old = school.players.in_class("1º A")[0]
    school.erase_player(old.id)
    school.players.follow_list(LIST)
    assert school.players.get(old.id) is None
    assert len(school.players.in_class("1º A")) == 2


@pytest.mark.parametrize(
    "fields", [{"given": " "}, {"portrait": 24}, {"time_percent": 0}, {"kind": "guest"}]
)
def test_a_bad_correction_changes_nothing(school, fields):
    ana = school.players.add_one(LIST[0])
    with pytest.raises(Refusal):
        school.players.change(ana.id, surname="Other", **fields)
    assert school.players.get(ana.id) == ana


def test_settings_and_memories_last(pc):
    school = pc()
    school.settings.set("size", [1, {"a": None}])
    school.players.remember("progra02", "level", 3)
    school.settings.get("size", None).append("changed by the caller")
    with pytest.raises(Refusal):
        school.settings.set("size", float("nan"))
    assert school.settings.get("size", None) == [1, {"a": None}]
    school = pc()
    assert school.settings.get("size", None) == [1, {"a": None}]
    assert school.settings.get("pin", "none") == "none"
    assert school.players.recall("progra02", "level", 0) == 3
    assert school.players.recall("progra01", "level", 0) == 0


@pytest.mark.parametrize(
    ("given", "surname", "shown"),
    [
        ("Ana", "Gómez Ruiz", "Ana G."),
        ("Ana María", "de la Fuente", "Ana María F."),
        ("Pau", "d'Ors", "Pau O."),
        ("Íñigo Álvarez Paz", "", "Íñigo Á."),
        ("Li", "Do", "Li D."),
        ("Li", "", "Li"),
    ],
)
def test_public_names(given, surname, shown):
    player = Player("1", "pupil", given, surname)
    assert public_name(player, Event()) == shown
    assert public_name(player, Event(aliases=True)) == player.alias.name


def test_aliases_tell_300_pupils_apart(school):
    school.players.add([Entry(f"P{n}", "", f"C{n % 12}") for n in range(300)])
    assert len({public_name(pupil, Event(aliases=True)) for pupil in pupils(school)}) == 300
