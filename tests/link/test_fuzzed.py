"""Mangled messages and share files are refused, or are harmless. FUZZ_CASES sets how many."""

import copy
import json
import os
import random
import time
import zlib
from contextlib import suppress

from game.link import problems, sync_command
from game.link.folder import share_pages
from game.link.folder.share_files import FOLDER
from game.link.joining import FolderAnswers
from game.link.view import Lane, Poll, Vote
from game.link.wire import messages
from game.link.wire.messages import LARGE, Claim, Heartbeat, Hello, PageRequest, Progress, Upload
from game.link.wire.packing import Malformed, pack, unpack
from game.link.wire.sealing import RoomSecret
from game.refusal import Refusal
from game.school.sharing import feed
from tools.qa.netroom import duel, room_files, set_up

CASES = int(os.environ.get("FUZZ_CASES", "300"))
ODD = [
    *(None, True, False, 0, -1, 1, 2**53, 10**400, 1e308, float("inf"), float("nan"), 0.5),
    *("", "x", "open", "../..", "\0", "\ud800", "ñ" * 201, "{}", "[]", "null", "0" * 16, "0" * 64),
    *([], [[]], {}, {"": []}, ["a"] * 3_000, [["erased", "x"]]),
]
KINDS = (*messages.FROM_STRANGERS, *messages.FROM_STATIONS, *messages.FROM_MAIN)


def bend(value, rng):
    """Change, drop or double one thing, somewhere in a JSON value."""
    if not (value and isinstance(value, list | dict)) or rng.random() < 0.08:
        return rng.choice(ODD)
    value = copy.copy(value)
    at = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if (chance := rng.random()) < 0.08:
        del value[at]
    elif chance < 0.16 and isinstance(value, list):
        value.append(value[at])
    else:
        value[at] = bend(value[at], rng)
    return value


def mangle(data, rng):
    def scratch(text):
        at = rng.randrange(len(text))
        return text[:at] + rng.randbytes(rng.randrange(3)) + text[at + rng.choice([0, 1, 999]) :]

    if (chance := rng.random()) < 0.1:
        return scratch(data)
    if chance < 0.25:
        return zlib.compress(scratch(zlib.decompress(data)))
    kind, fields = json.loads(zlib.decompress(data))
    return zlib.compress(json.dumps([kind, bend(fields, rng)]).encode())


def from_a_station(player, race, rows, school=("s",)):
    return [
        *(
            Hello(1, "AULA-1", "pc"),
            Heartbeat(1.5, [player], True, [player]),
            PageRequest(""),
            messages.AheadRequest(player, "c"),
            messages.AheadRequest("", ""),
            Claim(1, player),
        ),
        *(Upload("c", rows, school), Progress(race, Lane(player, 1, 30, 2))),
        messages.Voted(Vote(7, 1, player, False, "-3/4")),
    ]


def from_the_main_pc(player, rows, school=("s",)):
    return [
        *(
            messages.HeartbeatReply(1.5, 2.5),
            messages.ClaimAnswer(0, "AULA-1", 1),
            messages.Command("close"),
        ),
        messages.Download("c", False, 1, "open", 1, rows, school),
        messages.AheadPage(player, "c", False, 1, "open", rows, school),
        messages.RoomState("AULA-1", "5º A", True, "", False),
        messages.RaceOn(
            "r",
            "duel",
            "f",
            {"level": "3"},
            [player],
            9.5,
            False,
            [("4A", [player])],
            "decided",
            [(player, 1)],
            [99],
        ),
        messages.NearbyLanes("r", player, [Lane(player, 1, 30, 2)]),
        messages.PollState(Poll(7, "table-8", 1, "7 × 8", True, [[player], []], [0])),
        *(messages.Stored(), messages.RaceOff()),
    ]


def test_the_message_reader_returns_a_whole_message_or_refuses():
    rng, read = random.Random(1), 0
    samples = [*from_a_station("p", "r", [["erased", "x"]]), *from_the_main_pc("p", [])]
    for _case in range(30 * CASES):
        with suppress(Malformed):
            message, _size = unpack(mangle(pack(rng.choice(samples)), rng), KINDS, LARGE)
            read += 1
            if "rows" not in message._fields:  # they have their own check
                assert unpack(pack(message), KINDS, LARGE)[0] == message
    assert 0 < read < 15 * CASES


def test_nothing_that_gets_past_the_reader_trips_either_role(pcs, main):
    """Each message goes to the code that acts on it; any error there is logged, and fails this."""
    rng, (school, link), pupil = random.Random(2), pcs.station("a", main.link), main.pupils[0]
    school.rounds.save(pupil, duel(20))
    event, rows = main.school.events.current(), feed.read(school, as_station=True).rows
    race = main.link.start_race("duel", [pupil])
    main.link.set_poll(Poll(7, "table-8", 1, "7 × 8", True, [[pupil], []]))

    def readable(samples):
        with suppress(Malformed):
            return unpack(mangle(pack(rng.choice(samples)), rng), KINDS, LARGE)[0]

    def to_main(message):
        for session in main.link._admissions.sessions.values():
            main.link._handle(session, message, 100, time.monotonic())

    for _case in range(10 * CASES):
        if message := readable(from_a_station(pupil, race, rows, school.ownership.ids)):
            if isinstance(message, Upload):
                main.link._store.take_uploads({"odd": message}, set())
            elif isinstance(message, messages.AheadRequest):
                pack(main.link._store.read_ahead(message))
            else:
                main.link._post(lambda message=message: to_main(message))
        if message := readable(from_the_main_pc(pupil, rows, school.ownership.ids)):
            if isinstance(message, messages.Download):
                link._store.take_download("odd", message)
            elif isinstance(message, messages.AheadPage):
                link._store.take_ahead(message)
            else:
                link._post(lambda message=message: link._handle(message, time.monotonic()))
    pcs.switch_off("a")
    late, _link = pcs.station("late", main.link)
    assert late.events.current() == main.school.events.current() == event
    assert late.rankings.prizes(event) == main.school.rankings.prizes(event)


def test_a_mangled_share_file_never_stops_a_pc_or_harms_the_main_one(pcs, tmp_path, monkeypatch):
    monkeypatch.setattr(share_pages, "PAGE_PATIENCE", 0)
    rng, main, station = random.Random(3), pcs.school("main"), pcs.school("a")
    pupils = set_up(main, 4)
    event, folder = main.events.current(), tmp_path / FOLDER
    main.rounds.save(pupils[0], duel(20))
    sync_command.by_folder(
        station, tmp_path, FolderAnswers(sync_command.by_folder(main, tmp_path).new_code)
    )
    secret = RoomSecret(*main.settings.get("link_room"))
    station.rounds.save(pupils[1], duel(21))
    sync_command.by_folder(station, tmp_path)
    sound = {path: path.read_bytes() for path in sorted(folder.iterdir())}
    for _case in range(CASES // 2):
        for path in folder.iterdir():
            path.unlink()
        for path, data in sound.items():
            path.write_bytes(data)
        path = rng.choice(list(sound))
        is_sealed = path.suffix != ".room"
        data = mangle(secret.unseal(sound[path]) if is_sealed else sound[path], rng)
        if path.suffix == ".page":  # under its new name and on the card, so that it is read
            files = room_files(main, tmp_path)
            card = files.read_card(f"{path.name.rpartition('-')[0]}.card")
            files.write_card(card._replace(pages=[secret.digest(data)]))
            path = folder / files.page_name(card.stem, secret.digest(data))
        path.write_bytes(secret.seal(data) if is_sealed and rng.random() < 0.9 else data)
        with suppress(Refusal):
            for problem in sync_command.by_folder(rng.choice([main, station]), tmp_path).problems:
                problems.explain(problem)
    assert all(main.players.get(pupil) for pupil in pupils) and main.events.current().id == event.id
    assert main.rounds.count() >= 2
