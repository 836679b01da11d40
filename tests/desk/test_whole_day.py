"""One teacher, 300 pupils, three PCs and a stick, all through the real loop."""

import datetime
import random
from itertools import permutations, product

from game.desk.prizes.ceremony import Ceremony
from game.minigames.duel.race_round import RaceRound
from game.selfcheck import bots
from game.shell.entry.welcome import Welcome

# Each class, with the division that the desk should work out for it.
CLASSES = {
    f"{year} {group}": ages
    for year, ages in (
        ("3º Primaria", "Ages 8 to 9"),
        ("4º Primaria", "Ages 8 to 9"),
        ("6º Primaria", "Ages 10 to 11"),
        ("1º ESO", "Ages 12 to 14"),
        ("3º ESO", "Ages 12 to 14"),
        ("1º Bach", "Ages 15 to 17"),
    )
    for group in "AB"
}
# Made-up names that all differ, so that a name on the podium means one pupil.
NAMES = [
    "".join(parts)
    for parts in product(
        ("Al", "Bel", "Cel", "Dor", "El", "Fel", "Gal", "Is", "Lor", "Mar"),
        ("a", "e", "i", "o", "u"),
        ("na", "ra", "lia", "no", "ro", "lio"),
    )
]
CLASS_OF = dict(zip(NAMES, (name for name in CLASSES for _ in range(25)), strict=True))
CLOCKS = ("2027-03-14T10:00", "2001-01-01T00:00", "2038-07-09T23:59")


def take_turn(pc, given, right, pace=0.25):
    """Play, class, name, yes; so many right answers, then three mistakes."""
    pupil = pc.pupil(given)
    pc.click("play", f"class:{pupil.school_class}", f"pupil:{pupil.id}", "yes")
    duel = pc.sees(RaceRound)
    while duel.phase == "warm-up":
        bots.answer(pc, 0.25)
    for _ in range(right):
        bots.answer(pc, pace)
    for _ in range(3):
        bots.answer(pc, right=False)
    bots.reach_results(pc)
    pc.click("finish")
    pc.sees(Welcome)
    return -right, right * pace


def podiums_by_hand(scores):
    """More right answers win, then less time. Equals share a place."""
    podiums = {}
    for name, score in scores.items():
        ages = CLASSES[CLASS_OF[name]]
        ahead = sum(s < score for n, s in scores.items() if CLASSES[CLASS_OF[n]] == ages)
        if ahead < 3:
            podiums.setdefault(ages, set()).add(
                (ahead + 1, f"{name} V.\n{CLASS_OF[name]}", -score[0])
            )
    return podiums


def podiums_at_the_ceremony(pc):
    pc.hold_ceremony()
    podiums = {}
    while isinstance(ceremony := pc.app.top, Ceremony):
        slide = ceremony.slides[ceremony.at]
        for row in slide.rows[slide.hidden :] if slide.title != "Class cup" else ():
            shown = (row.place, row.person.name, int(row.score.split()[0]))
            podiums.setdefault(slide.category.split(" · ")[0], set()).add(shown)
        pc.wait(2.5)
        pc.press("enter")
    return podiums


def only_round(pc, given):
    (played,) = pc.school.rounds.of_player(pc.pupil(given).id)
    pc.look_up(f"{given} vidal {CLASS_OF[given]}")
    return f"round:{played.id}"


def test_the_whole_day(new_pc):
    def set_clock(moment):
        for pc in pcs:
            pc.school.rounds.now = lambda: datetime.datetime.fromisoformat(moment)

    # Before.
    first, second, third = pcs = [new_pc(name) for name in ("first", "second", "third")]
    lines = (f'"Vidal, {name}";{group}\n' for name, group in CLASS_OF.items())
    first.set_up("Alumno;Grupo\n" + "".join(lines))
    event_file = first.export()
    for pc in (second, third):
        pc.files("choose", f"item:{event_file.name}", "open")
    event_file.unlink()
    for pc in pcs:
        pc.go("play", "choice:locked")

    # During. Each correction below concerns a score that would otherwise win.
    voided, wrong_name, erased, twice, granted, *_ = NAMES[5::50][:5]
    right_name, misspelt = NAMES[56], NAMES[299]
    special = {voided: 14, wrong_name: 14, erased: 14, twice: 1, granted: 1, misspelt: 12}
    special |= {NAMES[1]: 11, NAMES[2]: 11}  # a tie, on two PCs
    rng, scores = random.Random(14), {}
    for number, name in enumerate(NAMES):
        set_clock(CLOCKS[number % 3])
        if name in special:
            scores[name] = take_turn(pcs[number % 3], name, special[name])
        elif name != right_name:
            right, pace = int(rng.triangular(1, 10, 1)), rng.choice((0.25, 0.5, 0.75))
            scores[name] = take_turn(pcs[number % 3], name, right, pace)

    def pc_of(name, shift=0):
        return pcs[(NAMES.index(name) + shift) % 3]

    # A second try on another PC, whose clock says that it came first.
    set_clock("1999-12-31T08:00")
    take_turn(pc_of(twice, 1), twice, 15)
    for pc in pcs:
        pc.unlock()
    pc = pc_of(voided)
    pc.click(only_round(pc, voided), "void")
    del scores[voided]
    pc = pc_of(wrong_name)
    pc.click(only_round(pc, wrong_name), "move")
    pc.type(right_name)
    pc.click(f"player:{pc.pupil(right_name).id}", "yes")
    scores[right_name] = scores[wrong_name]
    pc.home()
    pc.click("play")
    scores[wrong_name] = take_turn(pc, wrong_name, 2)  # the move gave the try back
    pc.unlock()
    pc = pc_of(erased, 1)  # a PC that has never seen the round
    pc.look_up(f"{erased} vidal {CLASS_OF[erased]}")
    pc.click("erase", "yes")
    del scores[erased]
    pc = pc_of(misspelt, 1)
    pc.look_up(f"{misspelt} vidal {CLASS_OF[misspelt]}")
    pc.click("edit")
    pc.retype("given", "Zoe")
    pc.click("ok")
    pc = pc_of(granted)
    only_round(pc, granted)
    pc.click("grant", "yes")
    pc.home()
    pc.click("play")
    scores[granted] = take_turn(pc, granted, 13)
    pc.unlock()

    # After.
    expected = podiums_by_hand(scores)
    expected["Ages 15 to 17"] ^= {
        (1, f"{misspelt} V.\n{CLASS_OF[misspelt]}", 12),
        (1, f"Zoe V.\n{CLASS_OF[misspelt]}", 12),
    }
    assert [place for place, *_ in sorted(expected["Ages 8 to 9"])][:2] == [1, 2]
    files = []
    for pc in pcs:
        files.append(pc.export())
    orders = list(permutations(files))
    fresh = [new_pc(f"spare{number}") for number in range(len(orders))]
    tables = []
    for pc, order in zip([*fresh, *pcs], [*orders, *orders[::2]], strict=True):
        pc.home()
        pc.drop(*order, order[0])
        for name in [name for name in pc.names() if name.startswith("erase:")]:
            pc.click(name, "yes")  # the pupil who was erased
        pc.click("back")
        state, event = pc.screen.state, pc.arcade.event
        assert (state.pupils, state.played) == (299, len(scores))
        assert sum(pc.rounds > 0 for pc in pc.school.rankings.pcs(event.id)) == 3
        pc.click("prizes", "doubles")
        ((double, affects_podium),) = pc.screen.cases
        (late,), (real,) = double.counted, double.set_aside
        assert (double.player.given, late.played_at[:4], late.play.score[0]) == (twice, "1999", -15)
        assert affects_podium
        pc.click(f"round:{real.id}")
        assert podiums_at_the_ceremony(pc) == expected
        tables.append((pc.school.rankings.prizes(event), pc.school.rankings.classes(event)))
    assert all(table == tables[0] for table in tables)
