import gzip
import hashlib
import itertools
import json
import random
import shutil
from dataclasses import replace

import pytest

from game.refusal import Refusal
from game.school.model import AGE_BANDS, PORTRAITS, Division, Event
from game.school.rules.names import public_name
from game.school.sharing.exchange import export, merge
from game.school.storage import derived, exchange_file, merging
from game.school.storage.row_format import Fact

CLASS = ("Ana Gómez/1A", "Bea Ruiz/1A", "Cai Sol/1B", "Dan Paz/1B")


@pytest.fixture
def day(pc, play, enrol, tmp_path):
    """A file that holds every kind of row."""
    school = pc("source")
    ana, bea, cai, _dan = enrol(school, *CLASS)
    division = Division("d", "8-9", ("1A",), {"duel": {"level": "3"}})
    modes = {"duel": ("contest",)}
    school.events.start(Event(name="Fair", tries=1, modes=modes, divisions=(division,)))
    school.events.set_word_list("es", "casa\tperro\tcamino\n")
    school.players.register("Leo", 1, "fr", "8-9", "secret")
    school.players.change(ana, time_percent=150)
    school.pin.set("2468")
    school.settings.set("private", "only here")
    school.rounds.grant_try(ana)
    school.rounds.save(ana, play(3, word="árbol"))
    school.rounds.move(school.rounds.save(ana, play(2)).id, bea)
    school.rounds.void(school.rounds.save(ana, play(1)).id)
    school.erase_player(cai)
    export(school, tmp_path / "day.recreo")
    return tmp_path / "day.recreo"


def lines_of(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()[42:]).splitlines()]


def seal(path, text):
    packed = gzip.compress(text, 1)
    path.write_bytes(b"RECREO\r\n\0\1" + hashlib.sha256(packed).digest() + packed)


def test_a_file_of_too_many_rows_is_refused_before_any_is_parsed(school, day, monkeypatch):
    seal(day, b'{"event":"open"}\n' + b'["erased","x"]\n' * 1_000_001)
    monkeypatch.setattr(exchange_file, "_row", lambda line: pytest.fail("It parsed a row."))
    with pytest.raises(Refusal, match="too large"):
        merge(school, day)


def test_a_later_word_list_wins_over_one_that_an_export_could_not_store(pc, tmp_path):
    a, b = pc("a"), pc("b")
    for text, unstored in ("zumo\n", True), ("mesa\n", True), ("casa\n", False):
        if not unstored:
            a.events.set_word_list("es", text)
        export(a, tmp_path / "day", word_lists={"es": text})
        merge(b, tmp_path / "day")
        assert b.events.word_lists() == {"es": text}


def test_a_file_carries_everything_but_secrets(pc, day, contents):
    school, steps = pc(), []
    merged = merge(school, day, progress=steps.append)
    assert (merged.rounds, merged.players, merged.warnings()) == (3, 4, [])
    assert contents(school) == contents(pc("source"))
    assert school.events.current().name == "Fair"
    assert steps == sorted(steps)
    assert steps[-1] == 1
    merged = merge(school, day)
    assert (merged.rounds, merged.players, merged.warnings()) == (0, 0, [])
    text = json.dumps(lines_of(day))
    assert "scrypt" not in text
    assert "only here" not in text
    assert not school.pin.is_set


def test_a_pc_keeps_its_own_event_unless_told(school, day):
    own = school.events.start(Event(name="Own"))
    assert merge(school, day).other_events == 3
    assert school.events.current() == own
    school.events.choose(merge(school, day).event)
    assert school.events.current().name == "Fair"


def test_nobody_signs_in_as_a_merged_guest_who_had_a_password(school, day):
    merge(school, day)
    for password in "", "secret":
        with pytest.raises(Refusal, match="another PC"):
            school.players.sign_in("Leo", password)
    leo = next(player for player in school.players.all() if player.given == "Leo")
    school.players.set_password(leo.id, "new")
    assert school.players.sign_in("Leo", "new") == leo


def test_a_shared_nickname_signs_in_the_guest_of_this_pc(pc, send):
    schools = pc("a"), pc("b")
    guests = [school.players.register("Leo", 0, "", "8-9", "") for school in schools]
    send(*schools)
    send(*reversed(schools))
    assert [school.players.sign_in("Leo", "") for school in schools] == guests


def test_grants_add_up_and_a_later_try_never_displaces_a_merged_one(pc, play, send):
    a, b = pc("a"), pc("b")
    a.events.start(Event(tries=1))
    send(a, b)
    for school in a, b:
        school.rounds.grant_try("progra02")
    for score in 7, 8, 9:
        a.rounds.save("progra02", play(score))
    send(a, b)
    send(a, b)
    assert [saved.status for saved in b.rounds.all()] == ["counted"] * 3
    assert b.rounds.save("progra02", play(0)).status == "over_limit"


def test_importing_elsewhere_does_not_undo_a_rename(pc, enrol, send):
    a, b = pc("a"), pc("b")
    ana = enrol(a, *CLASS)[0]
    a.players.change(ana, given="Anna")
    b.players.change(enrol(b, *CLASS)[0], time_percent=150)
    assert send(b, a).players == 0
    assert (a.players.get(ana).given, a.players.get(ana).time_percent) == ("Anna", 150)


@pytest.mark.parametrize(
    ("loser", "winner"),
    [
        (('"Zoe"', 1, "z"), ('"Ana"', 2, "a")),
        (('"Zoe"', 1, "a"), ('"Ana"', 1, "z")),
        (('"Ana"', 1, "a"), ('"Zoe"', 1, "a")),
    ],
    ids=["corrected more often", "then the higher PC", "then the higher value"],
)
def test_of_two_corrections_the_same_one_wins_in_either_order(pc, loser, winner):
    for name, order in ("a", (loser, winner)), ("b", (winner, loser)):
        school = pc(name)
        for each in order:
            fact = Fact("player", "progra01", "given", *each)
            school.store.write(lambda db, fact=fact: merging.absorb(db, [fact]))
        stored = school.store.read(lambda db: derived.fact(db, "player", "progra01", "given"))
        assert stored == school.players.get("progra01").given == json.loads(winner[0])


def test_a_copied_folder_is_another_pc(pc, play, send, tmp_path):
    first = pc("a").rounds.save("progra02", play(1))
    pc("a").close()
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    a, b = pc("a"), pc("b")
    assert a.rounds.save("progra02", play(2)).pc == first.pc
    assert b.rounds.save("progra02", play(3)).pc != first.pc
    send(b, a)
    assert [(k.rounds, k.is_this) for k in a.rankings.pcs("open")] == [(2, True), (1, False)]


@pytest.mark.parametrize("seed", range(6))
def test_every_order_of_merging_gives_the_same(pc, play, enrol, send, contents, tmp_path, seed):
    rng = random.Random(seed)
    schools = [pc(name) for name in "abc"]
    schools[0].events.start(Event(tries=2))
    enrol(schools[0], *CLASS)
    for school in schools:
        send(schools[0], school)
    schools[2].events.start(Event(tries=1))

    def act(school):
        who, rounds = rng.choice(school.players.all()).id, list(school.rounds.all())
        what = rng.randrange(18)
        if what < 6 or not rounds:
            school.rounds.save(who, play(rng.randrange(9), word=rng.choice([None, "árbol"])))
        elif what < 9:
            school.rounds.move(rng.choice(rounds).id, who)
        elif what == 9:
            school.rounds.void(rng.choice(rounds).id, rng.random() < 0.7)
        elif what == 10:
            school.players.change(who, given=f"Name {rng.randrange(99)}")
        elif what == 11:
            school.rounds.grant_try(who)
        elif what == 12:
            school.events.save(replace(school.events.current(), tries=rng.randrange(3)))
        elif what == 13:
            school.erase_player(who)
        elif what < 16:
            chosen = rng.choice(rounds)
            school.rounds.bring_in(chosen.event, chosen.pc)
        else:
            send(rng.choice(schools), school, erasures=True)

    for _step in range(60):
        act(rng.choice(schools))
    for name, school in zip("abc", schools, strict=True):
        export(school, tmp_path / f"{name}.recreo")
    orders = ["".join(order) for order in itertools.permutations("abc")]
    targets = [*zip(schools, orders[:3], strict=True), *((pc(order), order) for order in orders)]
    for school, order in targets:
        for name in order + order[0]:
            merge(school, tmp_path / f"{name}.recreo", erasures=True)
    assert schools[0].rounds.count() > 0
    assert all(contents(school) == contents(schools[0]) for school, _order in targets)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a Recreo"),
        (lambda data: b"name;class\nAna;1A\n", "not a Recreo"),
        (lambda data: data[:-1], "damaged"),
        (lambda data: data + b"\0", "damaged"),
        (lambda data: data[:8] + b"\0\4" + data[10:], "newer version"),
    ],
)
def test_bad_files_are_refused_with_their_cause(school, day, files, spoil, cause):
    day.write_bytes(spoil(day.read_bytes()))
    before = files(school.folder)
    with pytest.raises(Refusal, match=cause):
        merge(school, day)
    assert files(school.folder) == before


@pytest.mark.parametrize("limit", ["MAX_FILE", "MAX_UNPACKED", "MAX_ROWS"])
def test_limits_hold_both_ways(pc, day, monkeypatch, limit):
    monkeypatch.setattr(exchange_file, limit, 5)
    school, before = pc(), day.read_bytes()
    with pytest.raises(Refusal, match="too large"):
        merge(school, day)
    with pytest.raises(Refusal, match="too large"):
        export(pc("source"), day)
    assert (len(school.players.all()), day.read_bytes()) == (3, before)


@pytest.mark.parametrize("text", [b"", b"[" * 100_000 + b"\n", b" " * 5_000_000 + b"{}\n"], ids=len)
def test_a_right_checksum_vouches_for_nothing(school, day, text):
    seal(day, text)
    with pytest.raises(Refusal, match="damaged"):
        merge(school, day)


def test_paths_that_will_not_do(school, tmp_path, files):
    school.upkeep()
    before = files(school.folder)
    own = [
        *before,
        school.folder / "recreo.sqlite3-journal",
        school.folder / "backups/../recreo.lock",
    ]
    for path in [*own, tmp_path, tmp_path / "missing" / "file"]:
        with pytest.raises(Refusal):
            export(school, path)
    for path in tmp_path, tmp_path / "missing":
        with pytest.raises(Refusal):
            merge(school, path)
    assert files(school.folder) == before
    assert school.saving


def test_any_changed_byte_is_refused(school, day, files, capped):
    rng, good, before = random.Random(1), day.read_bytes(), files(school.folder)
    for _case in capped(300):
        data = bytearray(good)
        data[rng.randrange(len(data))] ^= rng.randint(1, 255)
        day.write_bytes(data)
        with pytest.raises(Refusal):
            merge(school, day)
    assert files(school.folder) == before


ODD = [None, True, -1, 24, 1.5, 10**30, float("nan"), "", "x", "\0", "\ud800", "x" * 3000, [], {}]
ODD += [[[]], {"a": 1}, "progra02", "open", "0000-00-00T00:00:00", json.loads("[" * 20 + "]" * 20)]


def mutated(value, rng):
    """The same JSON with one thing changed, inside the texts that hold JSON too."""
    if isinstance(value, str) and value[:1] in ("[", "{") and rng.random() < 0.9:
        return json.dumps(mutated(json.loads(value), rng))
    if not isinstance(value, list | dict) or not value or rng.random() < 0.05:
        odd = rng.choice(ODD)
        return odd if rng.random() < 0.8 else json.dumps(odd)
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    key = rng.choice(keys + [k for k in keys if str(value[k])[:1] in ("[", "{")] * 4)
    value = value.copy()
    if rng.random() < 0.1:
        del value[key]
    else:
        value[key] = mutated(value[key], rng)
    return value


def test_mutated_fields_are_read_or_refused(pc, day, contents, files, tmp_path, capped):
    rng, good, outcomes = random.Random(2), lines_of(day), []
    school = pc()
    for case in capped(500):
        before = files(school.folder)
        lines = good.copy()
        index = rng.randrange(len(lines))
        lines[index] = mutated(lines[index], rng)
        seal(day, "".join(json.dumps(line) + "\n" for line in lines).encode())
        try:
            merge(school, day)
        except Refusal:
            outcomes.append("refused")
            assert files(school.folder) == before
            assert len(school.players.all()) == 3
            continue
        outcomes.append("read")
        seen = contents(school)
        assert (school.saving, school.notices) == (True, [])
        for player in seen["players"]:
            assert 0 <= player.portrait < PORTRAITS
            assert player.age_band in ("", *AGE_BANDS)
            assert public_name(player, Event()).isprintable()
        assert all(school.players.get(saved.player) for saved in seen["rounds"])
        export(school, tmp_path / "again")
        school.close()
        school = pc(f"case {case}")
    assert min(outcomes.count("read"), outcomes.count("refused")) > 20
