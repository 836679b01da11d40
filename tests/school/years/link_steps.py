"""Linking, by the doors that the desk and the commands use. Each step is told to the model."""

import shutil
import socket
from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import replace
from types import SimpleNamespace

from game.link import joining, linking, sync_command
from game.link.wire.network import Network
from game.refusal import Refusal
from tests.school.years import cast, checks, desk_steps, reading
from tests.school.years import room_model as model
from tests.school.years.room_model import (
    ALONE,
    CONTESTED,
    DONE,
    MAIN,
    NEEDS_CODE,
    NEEDS_YES,
    REFUSED,
    STATION,
    Pc,
)

CLOSED_LINK = SimpleNamespace(close=lambda: None)  # no link runs between two steps


def _verdict(pc, attempt):
    try:
        result = attempt()
    except joining.OtherSchool:
        return NEEDS_YES, ""
    except joining.NeedsCode:
        return NEEDS_CODE, ""
    except Refusal as refusal:
        return REFUSED, str(refusal)
    return CONTESTED if joining.stored_settings(
        pc.school
    ).is_main and result.other_main else DONE, ""


def _try(sim, pc, attempt, stick=None):
    """Returns the verdict. Unless the PC is put out, a refusal changes nothing."""
    before = reading.everything(pc.school), stick and reading.files(stick)
    verdict, why = _verdict(pc, attempt)
    sim.note(pc, "is told:", verdict, why)
    if verdict not in (DONE, CONTESTED):
        if pc.model.role == STATION and "removed this PC" in why:
            if any(key == pc.model.key and ban not in pc.model.lifted for key, ban in sim.bans):
                sim.agreed |= pc.rows.plays.keys()
        else:
            after = reading.everything(pc.school), stick and reading.files(stick)
            assert after == before, "a refusal changed something"
    return verdict


def _settle(pc, after):
    """A station that had handed in all its rounds need not save them as it leaves."""
    count = len(reading.saved_schools(pc.folder))
    is_spared = pc.model.role == STATION and not pc.model.corrects and count == len(pc.model.saved)
    pc.model = replace(after, saved=after.saved[:count]) if is_spared else after


def _network(sim, main):
    """A main PC keeps its port, unless another program has taken it meanwhile."""
    for port in main.port, 0:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)) as probe:
            main.port = probe.getsockname()[1]
            break
    return Network(port=main.port)


def by_network(sim, pc, main=None, yes=None):
    main = main or _a_main_for(sim, pc)
    if not main:
        return
    yes = sim.rng.random() < 0.3 if yes is None else yes
    network = _network(sim, main)
    address, tie = f"127.0.0.1:{network.port}", joining.stored_settings(pc.school)
    sim.note(pc, "syncs by network with", main, "yes" * yes)
    with closing(linking.serve(main.school, network, admit=1)):
        verdict = _try(
            sim, pc, lambda: sync_command.by_network(pc.school, address, Network(), yes=yes)
        )
    fresh = sim.labels(main)
    main.model = model.leading(main.model, fresh)
    sim.labels(pc)
    is_pinned = pc.model.role == STATION and tie.address == address and not pc.rows.is_empty
    if is_pinned and pc.model.follows != main.model.key and not yes:
        assert verdict == REFUSED, "it took another key at the address that it knew"
        return
    expected, after, main.model = model.by_network(pc.model, main.model, yes, sim.labels(main))
    assert verdict == expected
    _settle(pc, after)
    if verdict == DONE:
        assert pc.school.events.current().id == main.school.events.current().id


def _a_main_for(sim, pc):
    if (own := sim.main_of(pc)) and sim.rng.random() < 0.6:
        return own
    return sim.some_pc(MAIN, but=pc) or sim.some_pc(ALONE, but=pc)


def by_folder(sim, pc, stick=None, code=None):
    """A teacher who is asked something answers it, or walks away."""
    rng = sim.rng
    stick = stick or rng.choice([sim.sticks[0], sim.sticks[0], *sim.sticks])
    answers = joining.FolderAnswers(code or "")
    verdict = _visit(sim, pc, stick, answers)
    if verdict in (NEEDS_CODE, NEEDS_YES) and pc.model.role != STATION and rng.random() < 0.4:
        _visit(sim, pc, stick, joining.FolderAnswers(own_room=True))
        return
    if verdict == NEEDS_CODE and rng.random() < 0.8:
        typed = rng.choice([*stick.model, *stick.model, *stick.model, "AAAA-AAAA"])
        verdict = _visit(sim, pc, stick, answers := joining.FolderAnswers(typed))
    if verdict == NEEDS_YES and rng.random() < 0.4:
        _visit(sim, pc, stick, answers._replace(yes=True))


def _visit(sim, pc, stick, answers):
    sim.note(pc, "syncs with", stick, *answers[:3])
    drive = stick.folder.rename(sim.folder / "E")
    verdict = _try(sim, pc, lambda: sync_command.by_folder(pc.school, drive, answers), drive)
    drive.rename(stick.folder)
    fresh = sim.labels(pc)
    outcomes = defaultdict(list)
    for said, after, written in model.by_folder(pc.model, stick.model, *answers[:3], fresh):
        outcomes[said, *checks.standing(after)].append((after, written))
    seen, rounds = (verdict, *reading.standing(pc.school)), reading.rounds_in_database(pc.school)
    assert seen in list(outcomes)
    # A main PC that was moved to another folder has two cards, and either may be the later.
    after, stick.model = max(outcomes[seen][::-1], key=lambda o: o[0].rows.plays.keys() == rounds)
    _settle(pc, after)
    if (verdict, after.role) == (DONE, MAIN):
        stick.strays.pop(after.room, None)
    checks.check_stick(sim, stick)
    return verdict


def copy_stick(sim, _pc):
    """The copy lies in a drawer, and turns up later as last term's stick."""
    stick, copy = sim.rng.choice(sim.sticks[:2]), sim.new_stick()
    sim.note(stick, "is copied to", copy)
    shutil.copytree(stick.folder, copy.folder, dirs_exist_ok=True)
    copy.model, copy.strays = stick.model, dict(stick.strays)
    sim.sticks[2:] = [*sim.sticks[2:][-1:], copy]


def conflict_copies(sim, _pc):
    stick = sim.rng.choice(sim.sticks[:2])
    form = sim.rng.choice(["{} (conflicted copy)", "{}.sync-conflict-20270101", "Copy of {}"])
    sim.note(stick, "gets copies such as", form)
    for path in list(stick.folder.glob("*/room-" + "?" * 16 + "-" + "?" * 16 + "*")):
        if "conflict" not in path.name:
            shutil.copy(path, path.with_stem(form.format(path.stem)))
    for code in stick.model:
        stick.strays[code] = cast.surnames_in(
            b"".join(reading.unsealed(stick.folder, sim.codes[code], code))
        )


def take_over(sim, pc):
    if pc.model.role == STATION:
        sim.note(pc, "takes over")
        linking.take_over(pc.school, CLOSED_LINK).close()
        fresh = sim.labels(pc)
        pc.model = model.leading(pc.model, fresh)


def unlink(sim, pc):
    if pc.model.role != ALONE:
        sim.note(pc, "is unlinked")
        linking.unlink(pc.school, None)
        pc.model = model.unlinked(pc.model)


def put_out(sim, pc):
    """Or let in again one that was put out."""
    if pc.model.role != MAIN:
        return
    with closing(linking.become_main(pc.school, _network(sim, pc))) as link:
        view, main = link.view, pc.model
        listed = [each for each in sim.pcs if each.model.key in {row.id for row in view.pcs}]
        if main.put_out and sim.rng.random() < 0.7:
            key, ban = min(main.put_out, key=lambda pair: pair[1])
            sim.note(pc, "lets in again", key)
            link.let_in(key)
            pc.model = replace(
                main, put_out=main.put_out - {(key, ban)}, lifted=main.lifted | {ban}
            )
        elif listed:
            other = sim.rng.choice(listed)
            sim.note(pc, "puts out", other)
            link.put_out(other.model.key)
            sim.bans.add(ban := (other.model.key, next(sim.numbers)))
            pc.model = replace(main, put_out=main.put_out | {ban})


def erase_here(sim, pc):
    unlink(sim, pc)
    sim.note(pc, "erases everything here")
    sim.agreed |= reading.rounds_kept(pc.school)
    assert not pc.school.erase_everything()
    pc.model = Pc()
    sim.labels(pc)
    if sim.rng.random() < 0.5:
        set_up(sim, pc)


def erase_everywhere(sim, pc):
    if pc.model.role == MAIN:
        sim.note(pc, "erases everything on every PC")
        sim.agreed |= reading.rounds_kept(pc.school)
        sim.ended.add(pc.model.school)
        assert not pc.school.erase_everything(everywhere=True)
        fresh = sim.labels(pc)
        pc.model = model.school_ended(pc.model, fresh)
        if sim.rng.random() < 0.7:
            set_up(sim, pc)


def set_up(sim, pc):
    for step in sim.rng.sample([desk_steps.start_event, desk_steps.import_list], 2):
        step(sim, pc)
