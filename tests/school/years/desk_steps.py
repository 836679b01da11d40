"""What is done on one PC. Each step is done to the product and told to the model."""

from dataclasses import replace

from game.minigames.catalogue import GAMES
from game.school.aliases import Alias
from game.school.model import Division, Event, Play, Reason
from game.shell.play.eligibility import Eligibility, is_too_easy
from tests.school.years import cast
from tests.school.years import school_model as model
from tests.school.years.school_model import Entered, Rows

DUEL = next(game for game in GAMES if game.id == "duel")
GROUPS = {"4A": "young", "4B": "young", "5A": "old", "6A": "old"}
MOST_TRIES = 4  # of one child at one game of one event, on all PCs: the model tries every order

# Pupils


def pick(sim, pc, twins=True):
    """A few children are picked far more often, so that what is done to them collides."""
    rows = pc.rows
    found = [(key, rows.entered[key].child) for key in rows.pupils() if not rows.get(key, "left")]
    found = [(child, key) for key, child in sorted(found) if twins or not child.is_twin]
    weights = [5 if child.surname[-1] in "aeiz" else 1 for child, _key in found]
    return sim.rng.choices(found, weights)[0] if found else (None, None)


def entered(sim, entry):
    child, name = cast.child_of(sim.children, entry), cast.class_of(entry.school_class)
    sim.classes[child].add(name)
    return Entered("pupil", {"given": cast.plain(entry.given), "class": name, "left": False}, child)


def import_list(sim, pc, late=None):
    late = sim.year or (sim.rng.random() < 0.6 if late is None else late)
    classes = {c: c.classes[sim.year] for c in pc.children if c.classes[sim.year]}
    classes = {child: name for child, name in classes.items() if late or not child.late}
    entries, players, before = cast.lines(sim.rng, classes), pc.school.players, pc.rows
    sim.note(pc, "imports year", sim.year, entries[0], "late" * late)
    players.follow_list(entries, whole_school=bool(sim.year))
    now = {player.id: player for player in players.all() if player.kind == "pupil"}
    new = {key: entered(sim, now[key]) for key in sorted(now.keys() - before.entered.keys())}
    sim.add(pc, Rows(new))
    for key, records in before.pupils().items():
        name, children = cast.class_of(now[key].school_class), before.children(records)
        if name != before.get(key, "class"):
            assert name in map(classes.get, children), f"{children} went to {name}"
            sim.correct(pc, key, "class", name)
            sim.classes[before.entered[key].child].add(name)
        if now[key].left != before.get(key, "left"):
            sim.correct(pc, key, "left", now[key].left)
    _check_list(before, pc.rows, classes, {each.child for each in new.values()}, sim.year)


def _check_list(before, after, classes, newcomers, whole_school):
    """Every line is a pupil in its class, and a new one only if the child was not here."""
    pupils = after.pupils()
    present = {key: after.children(pupils[key]) for key in pupils if not after.get(key, "left")}
    for child, name in classes.items():
        assert any(child in present[k] and after.get(k, "class") == name for k in present), child
    for key, records in before.pupils().items():
        child, *mistaken = before.children(records)
        is_plain = whole_school or before.get(key, "class") == classes.get(child)
        assert mistaken or not (is_plain and child in newcomers), f"{child} is there twice"
    assert not whole_school or len(present) == len(classes), "someone should have left"


def rename(sim, pc):
    child, key = pick(sim, pc, twins=False)
    if child:
        name = f"Name{len(sim.diary)}"
        pc.school.players.change(key, given=name)
        sim.correct(pc, key, "given", name.lower())


def change_class(sim, pc):
    child, key = pick(sim, pc, twins=False)
    other = {"4A": "4B", "4B": "4A", "5A": "5B", "5B": "5A"}
    if child and (name := other.get(pc.rows.get(key, "class"))):
        pc.school.players.change(key, school_class=name)
        sim.correct(pc, key, "class", name)
        sim.classes[child].add(name)
        sim.reseated.add(child)


def same_pupil(sim, pc):
    """For two records of one child if there are any, or else by mistake."""
    rows, (child, key) = pc.rows, pick(sim, pc, twins=False)
    pupils = [each for each in rows.pupils() if not rows.entered[each].child.is_twin]
    pairs = [(a, b) for a in pupils for b in pupils if a != b]
    doubles = [(a, b) for a, b in pairs if rows.entered[a].child == rows.entered[b].child]
    if child and (pairs := doubles or [pair for pair in pairs if key in pair]):
        pair = sim.rng.choice(sorted(pairs))
        pc.school.players.join(*pair)
        stays, other = sorted(pair, key=lambda each: rows.get(each, "left"))
        sim.correct(pc, other, "same_as", stays)
        children = rows.children(rows.pupils()[stays] | rows.pupils()[other])
        sim.reseated |= children
        for each in children:
            sim.classes[each].update(*(sim.classes[child] for child in children))


def not_the_same(sim, pc):
    joined = sorted(set(pc.rows.of_kind("pupil")) - pc.rows.pupils().keys())
    if joined := [key for key in joined if not pc.rows.entered[key].child.is_twin]:
        record = sim.rng.choice(joined)
        sim.reseated.add(pc.rows.entered[record].child)
        pc.school.players.separate(record)
        sim.correct(pc, record, "same_as", None)


def erase_pupil(sim, pc):
    child, key = pick(sim, pc, twins=False)
    if child:
        sim.note(pc, "erases", child, key)
        assert not pc.school.erase_player(key)
        erasure = pc.rows.erasure_of(key)
        sim.agreed |= erasure.erased
        sim.add(pc, erasure)
        if sim.rng.random() < 0.4:
            import_list(sim, pc, late=True)


# Events


def start_event(sim, pc):
    divisions = tuple(
        Division(group, band, tuple(name for name in GROUPS if GROUPS[name] == group))
        for group, band in (("young", "8-9"), ("old", "10-11"))
    )
    tries = sim.rng.choice([1, 1, 2])
    event = pc.school.events.start(Event(tries=tries, divisions=divisions))
    sim.note(pc, "starts", event.id)
    sim.add(pc, Rows({event.id: Entered("event", {"tries": tries, **GROUPS})}))


def edit_event(sim, pc):
    events = pc.school.events
    event, name = events.current(), sim.rng.choice(cast.CLASSES)
    if not event.divisions:
        return
    if sim.rng.random() < 0.3:
        events.save(replace(event, tries=event.tries % 2 + 1))
        sim.correct(pc, event.id, "tries", event.tries % 2 + 1)
        return
    now = pc.rows.get(event.id, name)
    group = sim.rng.choice([each for each in ("young", "old", None) if each != now])
    divisions = [
        replace(
            d,
            classes=tuple(c for c in d.classes if cast.class_of(c) != name)
            + (name,) * (d.id == group),
        )
        for d in event.divisions
    ]
    events.save(replace(event, divisions=tuple(divisions)))
    sim.correct(pc, event.id, name, group)


# Rounds


def play(sim, pc):
    child, key = pick(sim, pc)
    if not child:
        return
    rng, school, rows = sim.rng, pc.school, pc.rows
    game, event = rng.choice(["duel", "duel", "words"]), school.events.current().id
    sim.tries[child, game, event] += 1
    if sim.tries[child, game, event] > MOST_TRIES:
        return
    mode = rng.choices(["contest", "classic"], [9, 1])[0]
    kind = rng.choices(["real", "empty", "zero", "easy"], [7, 1, 1, 2])[0]
    score = (0,) if kind in ("empty", "zero") else (-rng.randint(1, 9),)
    options = {"level": "1" if kind == "easy" else "5"}
    words = {"words": [{"answer": "playa", "found": True, "guesses": ["playa"]}]}
    played = Play(
        *(game, mode, options["level"], {}, "finished", score, 60_000, mode == "contest"),
        words if game == "words" else {},  # which puts the pupil's name in the history file
        moved=kind != "empty",
        zero_score=not score[0],
        oldest_ranked=DUEL.oldest_ranked(options),
    )
    player = school.players.need(key)
    too_easy = is_too_easy(school, player, DUEL, options)
    told = Eligibility(school.rounds.tries_left(key, game), too_easy)
    saved, clock = school.rounds.save(key, played), sim.clock(pc)
    sim.note(pc, child, "plays", game, kind, saved.id, "in", event, "as", key)
    if score[0] and mode == "contest":
        assert told.counts == (saved.reason is Reason.COUNTS), "the child was told otherwise"
    earlier = [
        each
        for each in rows.plays.values()
        if (each.event, each.game, each.mode) == (event, game, "contest")
        and rows.pupil_of(rows.holder(each)) == key
    ]
    own = [each for each in rows.plays.values() if each.pc == pc.model.id]
    deed = model.Play(
        *(saved.id, pc.model.id, key, event, cast.class_of(player.during(event).school_class)),
        *(clock, score, game, mode, played.category, played.moved, kind == "easy"),
        after=frozenset(each.id for each in earlier + own),
        unsure=any(each.unsure or each.clock >= clock for each in earlier),
    )
    sim.add(pc, Rows(plays={saved.id: deed}))


def guest_plays(sim, pc):
    school = pc.school
    guest = school.players.register_alias(Alias(100, 0), "", "8-9")
    played = Play("duel", "classic", "5", {}, "finished", (-1,), 60_000, False, {})
    saved = school.rounds.save(guest.id, played)
    sim.note(pc, "has a guest, who plays", saved.id)
    deed = model.Play(saved.id, pc.model.id, guest.id, saved.event, "", sim.clock(pc), (-1,))
    sim.add(pc, Rows({guest.id: Entered("guest", {})}, {saved.id: deed._replace(mode="classic")}))


def _some_round(sim, pc, *reasons):
    found = [r for r in pc.school.rounds.all() if not reasons or r.reason in reasons]
    found.sort(key=lambda played: played.id)
    return sim.rng.choice(found) if found else None


def void(sim, pc):
    if played := _some_round(sim, pc):
        pc.school.rounds.void(played.id, played.reason is not Reason.VOID)
        sim.correct(pc, played.id, "void", played.reason is not Reason.VOID)


def move(sim, pc):
    played, (child, key) = _some_round(sim, pc), pick(sim, pc, twins=False)
    if played and child:
        pc.school.rounds.move(played.id, key)
        sim.reseated |= pc.rows.children([played.player, key])
        sim.correct(pc, played.id, "player", key)
        sim.correct(pc, played.id, "ruling", None)


def prefer(sim, pc):
    if not (chosen := _some_round(sim, pc, Reason.NO_TRIES)):
        return
    rulings = {
        r.id: pc.rows.get(r.id, "ruling")
        for r in pc.school.rounds.of_player(chosen.player)
        if (r.event, r.play.game) == (chosen.event, chosen.play.game)
        and r.reason in (Reason.COUNTS, Reason.NOTHING, Reason.NO_TRIES)
    }
    pc.school.rounds.prefer(chosen.id)
    seen = {key: 0 for key in rulings if rulings[key] is None}
    first = max(0, *(ruling or 0 for ruling in rulings.values())) + 1
    for key, ruling in (seen | {chosen.id: first}).items():
        sim.correct(pc, key, "ruling", ruling)


def grant(sim, pc):
    child, key = pick(sim, pc, twins=False)
    if not child:
        return
    rounds, fresh, event = pc.school.rounds, sim.rng.random() < 0.5, pc.school.events.current().id
    for played in rounds.of_player(key) if fresh else ():
        if (played.event, played.reason) == (event, Reason.NO_TRIES):
            sim.correct(pc, played.id, "ruling", -1)
    rounds.grant_try(key, fresh=fresh)
    sim.correct(pc, key, f"{model.GRANT} {next(sim.numbers)}", event)
