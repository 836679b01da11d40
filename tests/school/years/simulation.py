"""Two school years on real data folders. Each step is done to the product and told to the model."""

import json
import random
import shutil
from collections import defaultdict
from dataclasses import replace
from datetime import datetime, timedelta

from game.school.sharing.erasures import WouldErase

from game.minigames.catalogue import GAMES
from game.school.model import Division, Event, Play, Reason
from game.school.school import School
from game.school.sharing import exchange, feed
from game.shell.play.eligibility import Eligibility, is_too_easy
from tests.school.years import cast
from tests.school.years.school_model import Model

DUEL = next(game for game in GAMES if game.id == "duel")
OFFICE = 0  # starts the events, and is the first to have next year's list
GROUPS = {"4A": "young", "4B": "young", "5A": "old", "6A": "old"}
STEPS = {
    "play": 36, "by_file": 20, "by_feed": 10, "import_list": 5, "void": 3, "move": 3, "prefer": 3,
    "grant": 3, "edit_event": 3, "rename": 1, "change_class": 1, "erase_pupil": 1.2,
    "erase_here": 0.8, "erase_everywhere": 0.15, "take_image": 3, "put_back": 2, "set_clock": 2,
    "restart": 1,
}  # fmt: skip


class Simulation:
    def __init__(self, folder, seed, pcs):
        self.folder, self.rng, self.model = folder, random.Random(seed), Model()
        self.children = cast.children(self.rng)
        self.year, self.time = 0, datetime(2026, 9, 14, 9)
        self.drift = defaultdict(timedelta)
        self.images, self.schools, self.diary = {}, {}, []
        # Each school never does some of the rarer things, so that the rest is seen clearly.
        self.steps = {k: w for k, w in STEPS.items() if w > 4 or self.rng.random() < 0.7}
        for pc in range(pcs):
            self.restart(pc)

    def close(self):
        for school in self.schools.values():
            school.close()

    def begin_year(self, year):
        if year:
            self.time += timedelta(days=300)
            self.import_list(OFFICE, late=True)
        self.year = year
        steps = [self.start_event, self.import_list]
        for step in self.rng.sample(steps, 2):
            step(OFFICE, **({"late": bool(year)} if step == self.import_list else {}))
        if not year and self.rng.random() < 0.4:
            self.version_1(OFFICE)
        for pc in self.schools:
            if pc != OFFICE and self.rng.random() < 0.6:
                self.by_file(pc, OFFICE, "apply")

    def step(self):
        (name,) = self.rng.choices(list(self.steps), self.steps.values())
        pc = self.rng.choice(list(self.schools))
        self.time += timedelta(minutes=1)
        getattr(self, name)(pc)

    def gather(self):
        """Everyone's results reach one PC, and go out again, until nobody has anything new."""
        hub, *others = self.rng.sample(list(self.schools), len(self.schools))
        for _twice in range(2):
            for pc in others:
                self.by_file(hub, pc, "apply")
            for pc in others:
                if self.rng.random() < 0.5:
                    self.by_file(pc, hub, "apply")
                else:
                    self.by_feed(pc, hub)

    def note(self, pc, *what):
        self.diary.append(f"PC {pc}: {' '.join(map(str, what))}")

    # Pupils

    def pupils(self, pc):
        found = [p for p in self.schools[pc].players.all() if p.kind == "pupil"]
        return [(cast.child_of(self.children, player), player) for player in found]

    def pick(self, pc, twins=True):
        """A few pupils are picked far more often, so that what is done to them collides."""
        found = [(c, p) for c, p in self.pupils(pc) if not p.left and (twins or not c.is_twin)]
        weights = [5 if c.is_twin or self.children.index(c) % 4 == 0 else 1 for c, _p in found]
        return self.rng.choices(found, weights)[0] if found else (None, None)

    def import_list(self, pc, late=None):
        late = self.rng.random() < 0.6 if late is None else late
        wanted = [c for c in self.children if c.classes[self.year] and (late or not c.late)]
        if self.year:
            wanted = [c for c in self.children if c.classes[1]]
        classes = {child: child.classes[self.year] for child in wanted}
        players, before = self.schools[pc].players, self.pupils(pc)
        entries = cast.lines(self.rng, classes)
        self.note(pc, "imports year", self.year, entries[0], "late" * late)
        self.model.do(pc, "list", classes=classes, year=self.year)
        if not self.year:
            players.add(entries)
            return
        players.follow_list(entries, whole_school=True)
        for child, player in before:
            if child in classes and cast.class_of(player.school_class) != classes[child]:
                self.correct(pc, ("class", child), classes[child], under=player.id, by_list=True)

    def rename(self, pc):
        child, player = self.pick(pc, twins=False)
        if child:
            name = f"Name{len(self.diary)}"
            self.schools[pc].players.change(player.id, given=name)
            self.correct(pc, ("name", child), name.lower(), under=player.id)

    def change_class(self, pc):
        child, player = self.pick(pc, twins=False)
        other = {"4A": "4B", "4B": "4A", "5A": "5B", "5B": "5A"}
        if child and (name := other.get(cast.class_of(player.school_class))):
            school = self.schools[pc]
            school.players.change(player.id, school_class=name)
            event = school.events.current().id
            self.correct(pc, ("class", child), name, under=player.id, by_list=False, event=event)

    # Events

    def start_event(self, pc):
        divisions = tuple(
            Division(group, band, tuple(name for name in GROUPS if GROUPS[name] == group))
            for group, band in (("young", "8-9"), ("old", "10-11"))
        )
        tries = self.rng.choice([1, 1, 2])
        event = self.schools[pc].events.start(Event(tries=tries, divisions=divisions))
        self.note(pc, "starts", event.id)
        self.model.do(pc, "event", id=event.id, tries=tries, groups=GROUPS)

    def edit_event(self, pc):
        events = self.schools[pc].events
        event, name = events.current(), self.rng.choice(cast.CLASSES)
        if not event.divisions:
            return
        if self.rng.random() < 0.3:
            events.save(replace(event, tries=event.tries % 2 + 1))
            self.correct(pc, ("tries", event.id), event.tries % 2 + 1)
            return
        now = getattr(event.division_of_class(name), "id", None)
        group = self.rng.choice([each for each in ("young", "old", None) if each != now])
        divisions = [
            replace(
                d,
                classes=tuple(c for c in d.classes if cast.class_of(c) != name)
                + (name,) * (d.id == group),
            )
            for d in event.divisions
        ]
        events.save(replace(event, divisions=tuple(divisions)))
        self.correct(pc, ("group", event.id, name), group)

    # Rounds

    def play(self, pc):
        child, player = self.pick(pc)
        if not child:
            return
        rng, school = self.rng, self.schools[pc]
        game, event = rng.choice(["duel", "duel", "mines"]), school.events.current().id
        earlier = [r for r in school.rounds.of_player(player.id) if r.event == event]
        earlier = [r.id for r in earlier if (r.play.game, r.play.mode) == (game, "contest")]
        if len(earlier) > 2:
            return
        mode = rng.choices(["contest", "classic"], [9, 1])[0]
        kind = rng.choices(["real", "empty", "zero", "easy"], [7, 1, 1, 2])[0]
        score = (0,) if kind in ("empty", "zero") else (-rng.randint(1, 9),)
        options = {"level": "1" if kind == "easy" else "5"}
        play = Play(
            *(game, mode, options["level"], {}, "finished", score, 60_000),
            *(mode == "contest", {}),
            moved=kind != "empty",
            zero_score=not score[0],
            oldest_ranked=DUEL.oldest_ranked(options),
        )
        too_easy = is_too_easy(school, player, DUEL, options)
        told = Eligibility(school.rounds.tries_left(player.id, game), too_easy)
        saved = school.rounds.save(player.id, play)
        self.note(pc, child, "plays", game, kind, saved.id, "in", event, "as", player.id)
        if score[0] and mode == "contest":
            assert told.counts == (saved.reason is Reason.COUNTS), "the child was told otherwise"
        clock, known = self.clock(pc), self.model.known(pc)["play"]
        deed = self.play_deed(saved.id, child, event, player.during(event).school_class, clock)
        deed |= {"game": game, "mode": mode, "category": play.category, "score": score}
        deed |= {"moved": play.moved, "nothing": play.zero_score, "for_infants": kind == "easy"}
        deed["after"] = {*earlier, *(d["id"] for d in known if d["pc"] == pc and d["own"])}
        deed["unsure"] = any(
            d["id"] in earlier and (d["unsure"] or d["clock"] >= clock) for d in known
        )
        self.model.do(pc, "play", **deed)

    @staticmethod
    def play_deed(round_id, child, event, school_class, clock):
        return {
            "id": round_id, "child": child, "event": event, "class": cast.class_of(school_class),
            "clock": clock, "game": "duel", "mode": "contest", "category": "5", "moved": True,
            "nothing": False, "for_infants": False, "after": set(), "unsure": False, "own": True,
        }  # fmt: skip

    def version_1(self, pc):
        """A PC that still runs the first release imported the list too, and sends its results."""
        event, path = self.schools[pc].events.current().id, self.folder / "old.recreo"
        classes = {c: c.classes[0] for c in self.children if c.classes[0] and not c.is_twin}
        entries, rounds = cast.lines(self.rng, classes), []
        for entry in entries[:6]:
            self.time += timedelta(minutes=1)
            child, right = cast.child_of(self.children, entry), self.rng.randint(0, 9)
            deed = self.play_deed(f"old{len(rounds)}", child, event, entry.school_class, self.time)
            deed |= {"score": (-right, 0, 1), "nothing": not right, "own": False}
            rounds.append((entry, self.model.do(pc, "play", **deed)))
        self.note(pc, "merges version 1's", entries[0])
        self.model.do(pc, "list", classes=classes, year=0)
        cast.write_version_1(path, event, entries, rounds)
        exchange.merge(self.schools[pc], path)

    def correct(self, pc, key, value, **what):
        self.note(pc, "corrects", key, "to", value)
        self.model.correct(pc, self.schools[pc].store.pc_id, key, value, **what)

    def some_round(self, pc, *reasons):
        found = [r for r in self.schools[pc].rounds.all() if not reasons or r.reason in reasons]
        found.sort(key=lambda played: played.played_at)
        return self.rng.choice(found) if found else None

    def void(self, pc):
        if played := self.some_round(pc):
            self.schools[pc].rounds.void(played.id, played.reason is not Reason.VOID)
            self.correct(pc, ("void", played.id), played.reason is not Reason.VOID)

    def move(self, pc):
        played, (child, player) = self.some_round(pc), self.pick(pc, twins=False)
        if played and child:
            self.schools[pc].rounds.move(played.id, player.id)
            self.correct(pc, ("player", played.id), child)
            self.correct(pc, ("ruling", played.id), None)

    def prefer(self, pc):
        if not (chosen := self.some_round(pc, Reason.NO_TRIES)):
            return
        rounds, known = self.schools[pc].rounds, self.model.known(pc)["correct"]
        said = {d["key"]: d["value"] for d in sorted(known, key=lambda deed: deed["rank"])}
        rulings = {
            r.id: said.get(("ruling", r.id))
            for r in rounds.of_player(chosen.player)
            if (r.event, r.play.game) == (chosen.event, chosen.play.game)
            and r.reason in (Reason.COUNTS, Reason.NOTHING, Reason.NO_TRIES)
        }
        rounds.prefer(chosen.id)
        seen = {key: 0 for key in rulings if rulings[key] is None}
        first = max(0, *(ruling or 0 for ruling in rulings.values())) + 1
        for key, ruling in (seen | {chosen.id: first}).items():
            self.correct(pc, ("ruling", key), ruling)

    def grant(self, pc):
        child, player = self.pick(pc, twins=False)
        if not child:
            return
        rounds, fresh = self.schools[pc].rounds, self.rng.random() < 0.5
        event = self.schools[pc].events.current().id
        for played in rounds.of_player(player.id) if fresh else ():
            if (played.event, played.reason) == (event, Reason.NO_TRIES):
                self.correct(pc, ("ruling", played.id), -1)
        rounds.grant_try(player.id, fresh=fresh)
        self.note(pc, "grants a try to", child, "in", event)
        self.model.do(pc, "grant", child=child, event=event)

    # Erasing, disks and clocks

    def erase_pupil(self, pc):
        child, player = self.pick(pc, twins=False)
        if child:
            rounds = {played.id for played in self.schools[pc].rounds.of_player(player.id)}
            self.schools[pc].erase_player(player.id)
            self.erased(pc, {child}, rounds, set())

    def erase_everywhere(self, pc):
        school = self.schools[pc]
        children = {child for child, _player in self.pupils(pc)}
        # Twins who have yet to be told apart share an id.
        children |= {c for c in self.children for d in children if c.surname == d.surname}
        rounds = {played.id for played in school.rounds.all()}
        events = {event.id for event in school.events.all()[1:]}
        school.erase_everything(everywhere=True)
        self.erased(pc, children, rounds, events)
        self.start_event(pc)

    def erased(self, pc, children, rounds, events):
        again = self.rng.random() < 0.6
        listed = {child for child in children if again and child.classes[self.year]}
        self.note(pc, "erases", children, events)
        self.model.do(pc, "erase", children=children, rounds=rounds, events=events, again=listed)
        if again:
            self.import_list(pc, late=True)

    def may_forget(self, pc):
        """The model cannot say what an erasure did if it is then lost, and the office is safe."""
        others = set().union(*(self.model.heard[each] for each in self.schools if each != pc))
        return pc != OFFICE and all(d["n"] in others for d in self.model.known(pc)["erase"])

    def erase_here(self, pc):
        if self.may_forget(pc):
            self.note(pc, "erases everything here")
            self.schools[pc].erase_everything()
            self.model.heard[pc] = frozenset()
            if self.rng.random() < 0.7:
                self.import_list(pc)

    def take_image(self, pc):
        image = self.folder / f"image {pc}"
        self.note(pc, "is imaged")
        self.schools.pop(pc).close()
        shutil.rmtree(image, ignore_errors=True)
        shutil.copytree(self.folder / str(pc), image)
        self.images[pc] = image, self.model.heard[pc]
        self.restart(pc)

    def put_back(self, pc):
        """In the same folder it is the same PC, as after a reboot. In a new one it is another."""
        if pc not in self.images or not self.may_forget(pc):
            return
        folder, (image, self.model.heard[pc]) = self.folder / str(pc), self.images[pc]
        self.note(pc, "is put back")
        self.schools.pop(pc).close()
        if self.rng.random() < 0.3:
            folder.rename(self.folder / f"old {len(self.diary)}")
        for each in folder.glob("*"):
            shutil.rmtree(each) if each.is_dir() else each.unlink()
        shutil.copytree(image, folder, dirs_exist_ok=True)
        self.restart(pc)

    def restart(self, pc):
        if pc in self.schools:
            self.schools[pc].close()
        self.schools[pc] = school = School(self.folder / str(pc))
        self.schools = dict(sorted(self.schools.items()))
        school.rounds.now = lambda: self.clock(pc)
        school.players.today = lambda: self.clock(pc).date()

    def clock(self, pc):
        return self.time + self.drift[pc] + timedelta(milliseconds=pc + 1)

    def set_clock(self, pc):
        minutes = self.rng.choice([0, 3, -3, 60, -60, -26 * 525_600, 525_600])
        self.note(pc, "has a clock out by", minutes)
        self.drift[pc] = timedelta(minutes=minutes)

    # Merging

    def other_than(self, pc):
        return self.rng.choice([each for each in (OFFICE, *self.schools) if each != pc])

    def by_file(self, pc, source=None, erasures=None):
        source = self.other_than(pc) if source is None else source
        school, path = self.schools[pc], self.folder / f"from {source}.recreo"
        path.unlink(missing_ok=True)
        exchange.export(self.schools[source], path)
        adopt, erasures = source == OFFICE, erasures or self.rng.choice(["apply", "ask", "skip"])
        self.note(pc, "merges the file of", source, erasures)
        before = {played.id for played in school.rounds.all()} if erasures != "apply" else set()
        try:
            exchange.merge(school, path, adopt=adopt, erasures=erasures)
        except WouldErase:
            self.note(pc, "is asked, and merges without erasures")
            exchange.merge(school, path, adopt=adopt, erasures=(erasures := "skip"))
        if before:
            assert before <= {r.id for r in school.rounds.all()}, "rounds went, and nobody agreed"
        self.model.merge(pc, self.model.heard[source], erasures != "skip")
        if self.rng.random() < 0.1:
            assert exchange.merge(school, path, erasures=erasures).rounds == 0

    def by_feed(self, station, main=None):
        main = self.other_than(station) if main is None else main
        self.note(station, "is a station of", main)
        self.feed(station, main, as_station=True)
        self.model.merge(main, [d["n"] for d in self.model.known(station)["play"]])
        # A known limit (docs/formats.md): a move that only this PC has, to a pupil whose erasure
        # and heir come in different pages, loses its round. Stations have no desk to move one on.
        own = self.model.heard[station] - self.model.heard[main]
        whole = any(self.model.deeds[n].get("key", [""])[0] == "player" for n in own)
        self.feed(main, station, as_station=False, whole=whole)
        self.model.merge(station, self.model.heard[main])

    def feed(self, source, target, as_station, whole=False):
        giver, taker, key = self.schools[source], self.schools[target], f"{source} {as_station}"
        most, more = self.rng.choice([20, 2_000, 2_000]), True
        most = 2_000 if whole else most
        while more:
            after = feed.remembered(taker).get(key, "")
            lines, cursor, more = feed.read(giver, after, as_station=as_station, most_rows=most)
            rows = feed.check(json.loads(json.dumps(lines)), from_station=as_station)
            event = giver.events.current().id
            feed.take(taker, rows, from_station=as_station, event=event, remember={key: cursor})
