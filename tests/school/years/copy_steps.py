"""Copies of a school, and of a disk. Each step is done to the product and told to the model."""

import shutil
from datetime import timedelta

from game.school.sharing import exchange
from tests.school.years import cast, desk_steps, reading, room_model
from tests.school.years.room_model import Copy
from tests.school.years.school_model import Play, Rows


def open_copy(sim, pc, source=None, erasures=None):
    source, path = source or sim.some_pc(but=pc), sim.folder / "copy.recreo"
    path.unlink(missing_ok=True)
    exchange.export(source.school, path)
    sim.note(pc, "has a copy from", source)
    _open(sim, pc, path, Copy(source.model.school, source.rows), erasures)


def open_saved_school(sim, pc):
    found = [(source, path) for source in sim.pcs for path in reading.saved_schools(source.folder)]
    if found:
        source, path = sim.rng.choice(found)
        sim.note(pc, "has", path.name, "from", source)
        copy = source.model.saved[reading.saved_schools(source.folder).index(path)]
        _open(sim, pc, shutil.copy(path, sim.folder / "saved.recreo"), copy)


def open_version_1(sim, pc):
    """A PC that still runs the first release imported the list too, and sends its results."""
    event, path = pc.school.events.current().id, sim.folder / "old.recreo"
    classes = {c: c.classes[0] for c in pc.children if c.classes[0] and not c.is_twin}
    entries, plays = cast.lines(sim.rng, classes), {}
    for number, entry in enumerate(entries[:6]):
        sim.time += timedelta(minutes=1)
        who = cast.version_1_id(entry), event, cast.class_of(entry.school_class)
        score = -sim.rng.randint(0, 9), 0, 1
        plays[f"old{number}"] = Play(f"old{number}", "old", *who, sim.time, score)
    cast.write_version_1(path, event, entries, plays.values())
    sim.note(pc, "has a file of version 1")
    pupils = {cast.version_1_id(entry): desk_steps.entered(sim, entry) for entry in entries}
    _open(sim, pc, path, Copy("version 1", Rows(pupils, plays)))


def _open(sim, pc, path, copy, erasures=None):
    erasures = sim.rng.random() < 0.5 if erasures is None else erasures
    sim.note(pc, "opens it", "with erasures" * erasures)
    school, before = pc.school, pc.rows
    is_foreign = not before.is_empty and pc.model.school != copy.school
    rounds = reading.rounds_in_database(school)
    exchange.merge(school, path, erasures=erasures)
    if is_foreign or not erasures:
        assert rounds <= reading.rounds_in_database(school), "a copy deleted rounds unasked"
    if is_foreign:
        copy = copy._replace(rows=_for_pupils_imported_again(pc, copy.rows))
    fresh = sim.labels(pc)
    pc.model = room_model.with_copy(pc.model, copy, erasures, fresh)
    sim.bring(pc, copy.rows)
    _match(sim, pc, before, copy.rows)
    if sim.rng.random() < 0.2:
        once = reading.everything(school)
        exchange.merge(school, path, erasures=erasures)
        assert reading.everything(school) == once, "merging it again changed something"


def _for_pupils_imported_again(pc, rows):
    """Another school's record that was erased here stays so, but it may match today's pupil."""
    now = {played.id: played.player for played in pc.school.rounds.all()}
    matches = {}
    for records in rows.pupils().values():
        if records & pc.rows.erased and not any(map(pc.rows.holds, records)):
            tmatches = [key for key, play in rows.plays.items() if rows.holder(play) in records]
            for pupil in {now[key] for key in tmatches if key in now and not pc.rows.holds(key)}:
                if rows.children(records) & pc.rows.children(pc.rows.pupils().get(pupil, ())):
                    matches |= dict.fromkeys(records, pupil)
    return rows.handed_to(matches)


def _match(sim, pc, before, tmatches):
    """The matcher joins no two children, and leaves no child twice in one class."""
    ours = before.pupils()
    for key, records in sorted(tmatches.pupils().items()):
        if before.holds(key) or not pc.rows.holds(key):
            continue
        pupil = pc.school.players.need(key).id
        if pupil != pc.rows.pupil_of(key):
            assert tmatches.children(records) & pc.rows.children(pc.rows.pupils()[pupil]), key
            sim.correct(pc, key, "same_as", pupil)
    for key in tmatches.pupils().keys() & pc.rows.pupils().keys():
        if pc.rows.pupils()[key].isdisjoint(before.entered):
            unmatched = [k for k in ours if pc.rows.pupils().get(k) == ours[k]]
            for other in unmatched:
                is_known = any(
                    tmatches.holds(each) or each in tmatches.erased for each in ours[other]
                )
                assert is_known or _line(before, other) != _line(tmatches, key), (
                    "a pupil is doubled"
                )


def _line(rows, key):
    return rows.entered[key].child, rows.get(key, "given"), rows.get(key, "class")


# Disks and clocks


def take_image(sim, pc):
    image = sim.folder / f"image {pc.number}"
    sim.note(pc, "is imaged")
    pc.school.close()
    shutil.rmtree(image, ignore_errors=True)
    shutil.copytree(pc.folder, image)
    pc.image, pc.school = pc.model, None
    sim.restart(pc)


def put_back(sim, pc):
    """In the same folder it is the same PC, as after a reboot. In a new one it is another."""
    if not pc.image or pc.model.put_out or pc.model.lifted:  # the model cannot unsay a ban
        return
    sim.note(pc, "is put back")
    sim.agreed |= reading.rounds_kept(pc.school)
    pc.school.close()
    if sim.rng.random() < 0.3:
        pc.folder.rename(sim.folder / f"old {next(sim.numbers)}")
    for each in pc.folder.glob("*"):
        shutil.rmtree(each) if each.is_dir() else each.unlink()
    shutil.copytree(sim.folder / f"image {pc.number}", pc.folder, dirs_exist_ok=True)
    pc.model, pc.school = pc.image, None
    sim.restart(pc)


def restart(sim, pc):
    pc.school.upkeep()  # which makes a backup
    sim.restart(pc)


def set_clock(sim, pc):
    minutes = sim.rng.choice([0, 3, -3, 60, -60, -26 * 525_600, 525_600])
    sim.note(pc, "has a clock out by", minutes)
    pc.drift = timedelta(minutes=minutes)
