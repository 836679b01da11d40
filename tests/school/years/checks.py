"""What must hold after each step, and how a PC's rankings are compared with the model's."""

from collections import defaultdict

from tests.school.years import cast, reading
from tests.school.years.room_model import STATION
from tests.school.years.school_model import FREE_PLAY, places


def standing(pc):
    return pc.role, pc.school, pc.room, pc.follows


def check_rounds_kept(sim, pc, was):
    """No round goes unless someone agreed to that. `was` is the PC before the step."""
    before, pc.kept = pc.kept, reading.rounds_kept(pc.school)
    lost = before - pc.kept - sim.agreed
    if was.role == STATION and was.school in sim.ended:
        sim.agreed |= lost
        return
    # Erasing a pupil agrees to what other PCs have given them too.
    sim.agreed |= {key for key in lost if sim.agreed & _owners(sim, key)}
    if lost := lost - sim.agreed:
        lost -= set().union(*(reading.rounds_kept(each.school) for each in sim.pcs))
        on_sticks = b"".join(
            data
            for stick in sim.all_sticks
            for code in stick.model
            for data in reading.unsealed(stick.folder, sim.codes[code], code)
        )
        lost = {key for key in lost if key.encode() not in on_sticks}
    assert not lost, "rounds went, and nobody agreed"


def _owners(sim, key):
    """A round's id, and that of every record that it has belonged to on any PC."""
    found, more = set(), {key}
    while more:
        found |= more
        more = set().union(*(sim.given_to[each] for each in more)) - found
    return found


def check_pc(sim, pc):
    """No row crosses between schools unasked, and the PC holds what the model says."""
    school, rows = pc.school, pc.rows
    here = {key for (key,) in school.store.fetch("SELECT subject FROM facts WHERE field = ''")}
    own = reading.school_of(school)
    strangers = {key for key in here & sim.schools_of.keys() if own not in sim.schools_of[key]}
    assert not strangers, "pupils or events crossed to another school unasked"
    assert reading.standing(school) == standing(pc.model)
    assert reading.rounds_in_database(school) == rows.plays.keys()
    assert here >= rows.entered.keys()
    saved = [reading.rounds_in_file(path) for path in reading.saved_schools(pc.folder)]
    assert len(saved) == len(pc.model.saved)
    for rounds, copy in zip(saved, pc.model.saved, strict=True):
        assert rounds >= copy.rows.plays.keys()


def check_names(pc):
    """A name is in none of a data folder's files, unless the model has it there."""
    saved = zip(reading.saved_schools(pc.folder), pc.model.saved, strict=True)
    allowed = {path.name: copy.rows.surnames for path, copy in saved}
    for name, surnames in reading.surnames_on_disk(pc.folder).items():
        assert surnames <= allowed.get(name, pc.rows.surnames), f"an erased name is in {name}"


def check_stick(sim, stick):
    """No name is in the clear, and none is under the seal unless the model has it there."""
    assert not any(map(cast.surnames_in, reading.files(stick.folder).values())), "it is not sealed"
    for code, cards in stick.model.items():
        found = cast.surnames_in(b"".join(reading.unsealed(stick.folder, sim.codes[code], code)))
        allowed = stick.strays.get(code, set()).union(*(c.rows.surnames for c in cards.values()))
        assert found <= allowed, f"an erased name is on {stick}"


def check_rankings(sim, pc):
    school, rows = pc.school, pc.rows
    pupils = {player.id: player for player in school.players.all() if player.kind == "pupil"}
    assert pupils.keys() == rows.pupils().keys()
    for key, player in pupils.items():
        shown = cast.plain(player.given), cast.class_of(player.school_class), player.left
        assert shown == tuple(rows.get(key, name) for name in ("given", "class", "left")), key
    classes = school.players.classes()
    assert len(classes) == len(set(map(cast.class_of, classes))), "a class is there twice"
    assert {event.id for event in school.events.all()} == {FREE_PLAY, *rows.of_kind("event")}
    for event in school.events.all():
        own = defaultdict(dict)
        for played in school.rounds.all(event.id):
            play = rows.plays[played.id]
            assert (event.id, played.play.score) == (play.event, play.score)
            assert played.player == rows.pupil_of(rows.holder(play)), played.id
            if played.player in pupils:
                own[played.player][play] = played.reason.name
        _check_event(sim, pc, event, own)


def _check_event(sim, pc, event, own):
    rows = pc.rows
    assert event.tries == (rows.get(event.id, "tries") or 0)
    groups = {name: getattr(event.division_of_class(name), "id", None) for name in cast.CLASSES}
    assert groups == {name: rows.get(event.id, name) for name in cast.CLASSES}
    podiums, results = {}, defaultdict(list)
    for prize in pc.school.rankings.prizes(event):
        table = getattr(prize.division, "id", None), prize.game, prize.category
        podiums[table] = {row.player.id: (row.place, row.score) for row in prize.standings}
    for pupil, reasons in own.items():
        records = rows.pupils()[pupil]
        may_be_in = {groups[name] for name in _classes_in_event(sim, rows, records, reasons)}
        _check_reasons(rows, records, event, reasons, {group is not None for group in may_be_in})
        for play in (play for play in reasons if reasons[play] == "COUNTS"):
            tables = [(group, play.game, play.category) for group in may_be_in]
            stands_in = [table for table in tables if pupil in podiums.get(table, ())]
            assert len(stands_in) == 1, f"on {pc}, {pupil} should stand once in one of {tables}"
            results[stands_in[0]].append((pupil, play.score))
    assert podiums == {table: places(scores) for table, scores in results.items()}


def _classes_in_event(sim, rows, records, plays):
    """A pupil competes in the class that they played in, unless a teacher has corrected it."""
    children = rows.children(records)
    played_in = {play.school_class if play.player in records else None for play in plays}
    known = {rows.get(key, "class") for key in records}
    known |= {rows.entered[key].fields["class"] for key in records}
    if len(played_in) == 1 and played_in <= known and children.isdisjoint(sim.reseated):
        return played_in
    return set().union(*(sim.classes[child] for child in children))


def _check_reasons(rows, records, event, reasons, in_a_group):
    tries = defaultdict(list)
    for play, reason in reasons.items():
        allowed = {rows.uses_no_try(play, each) for each in in_a_group}
        if reason not in allowed:
            assert None in allowed, (play.id, reason)
            tries[play.game].append(play)
    for at_one_game in tries.values():
        shown = {play.id: reasons[play] for play in at_one_game}
        assert shown in rows.verdicts(at_one_game, rows.tries_allowed(records, event.id)), shown
