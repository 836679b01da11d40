"""A model of a school, from docs/rankings.md and docs/formats.md. It imports no product code.

Everything that anyone does is a *deed*, a plain dict. A PC is the set of deeds that it has heard
of: a merge is a union, and a disk that is put back is an earlier set. The functions at the end say
what a PC that knows some deeds must show. Where the documents leave a choice, they allow each.
"""

from collections import defaultdict
from itertools import permutations, product

YES, NO, EITHER = "yes", "no", "either"
FREE_PLAY = "open"


class Model:
    def __init__(self):
        self.deeds = []
        self.heard = defaultdict(frozenset)

    def do(self, pc, kind, **what):
        deed = {"n": len(self.deeds), "kind": kind, "pc": pc, "knew": self.heard[pc], **what}
        self.deeds.append(deed)
        self.heard[pc] |= {deed["n"]}
        return deed

    def correct(self, pc, pc_id, key, value, **what):
        """A correction beats whatever its PC had seen, and then the higher PC id wins."""
        seen = [d["rank"][0] for d in self.known(pc)["correct"] if d["key"] == key]
        rank = max(seen, default=0) + 1, pc_id
        return self.do(pc, "correct", key=key, value=value, rank=rank, **what)

    def merge(self, pc, deeds, erasures=True):
        self.heard[pc] |= {n for n in deeds if erasures or self.deeds[n]["kind"] != "erase"}

    def known(self, pc):
        by_kind = defaultdict(list)
        for n in sorted(self.heard[pc]):
            by_kind[self.deeds[n]["kind"]].append(self.deeds[n])
        return by_kind


def values(known, key, first):
    """What a thing may be after its corrections. A disk that was put back can tie with itself."""
    deeds = [d for d in known["correct"] if d["key"] == key]
    top = max((d["rank"] for d in deeds), default=None)
    return {d["value"] for d in deeds if d["rank"] == top} or {first}


def of_child(known, field, child, first):
    """The names or classes that a pupil may have.

    An erasure takes a pupil's corrections with it, and those made under a second id have no set
    order among the others. Then any may stand.
    """
    deeds = [d for d in known["correct"] if d["key"] == (field, child)]
    if any(child in erasure["children"] for erasure in known["erase"]):
        return {*first, *(d["value"] for d in deeds)}
    if len({d["under"] for d in deeds}) > 1:
        return {d["value"] for d in deeds}
    return values(known, (field, child), None) if deeds else set(first)


def classes_in_event(known, child, event, plays):
    """A pupil competes in the class that they played in, unless a teacher has corrected it."""
    changes = [d for d in known["correct"] if d["key"] == ("class", child)]
    listed = {d["classes"][child] for d in known["list"] if child in d["classes"]}
    played_in = {play["class"] if play["child"] == child else None for play in plays}
    erased = any(child in erasure["children"] for erasure in known["erase"])
    if event != FREE_PLAY and not erased:
        if all(d["by_list"] for d in changes) and len(played_in) == 1 and None not in played_in:
            return played_in
        if all(not d["by_list"] and d["event"] == event for d in changes):
            return of_child(known, "class", child, listed)
    return listed | {d["value"] for d in changes}


def is_there(known, child):
    """A pupil is there if a list brought them after every erasure of them."""
    listings = [d for d in known["list"] if child in d["classes"]]
    erasures = [d for d in known["erase"] if child in d["children"]]
    if any(all(e["n"] in d["knew"] for e in erasures) for d in listings):
        return YES
    if not listings or any(all(d["n"] in e["knew"] for d in listings) for e in erasures):
        return NO
    return EITHER


def is_kept(known, play):
    """A round goes only if someone erased it, its pupil or its event."""
    moves = [d for d in known["correct"] if d["key"] == ("player", play["id"])]
    holders = [(d["child"] if d is play else d["value"], d["knew"]) for d in [play, *moves]]
    answer = YES
    for erasure in known["erase"]:
        if play["id"] in erasure["rounds"]:
            return NO
        if play["event"] in erasure["events"]:
            answer = EITHER
        for child, knew in holders:
            # A round that the eraser never saw follows a pupil who was imported again.
            if child in erasure["children"] - erasure["again"] and erasure["n"] not in knew:
                answer = EITHER
    return answer


def holders(known, play):
    """Whose a round may be. Saving it from an erasure is a move too, and may undo a teacher's."""
    moves = [d["value"] for d in known["correct"] if d["key"] == ("player", play["id"])]
    everyone = {play["child"], *moves}
    if any(everyone & erasure["children"] for erasure in known["erase"]):
        return everyone
    return values(known, ("player", play["id"]), play["child"])


def allowances(known, child, event, tries):
    """How many tries may count. None is no limit. An erasure takes a pupil's grants with it."""
    grants = sum((d["child"], d["event"]) == (child, event) for d in known["grant"])
    erased = any(child in erasure["children"] for erasure in known["erase"])
    return range(tries + (0 if erased else grants), tries + grants + 1) if tries else [None]


def orders(tries):
    """Every order of one pupil's tries at one game that the rules allow."""

    def allowed(order):
        return not any(
            later["id"] in play["after"] for i, play in enumerate(order) for later in order[i + 1 :]
        )

    by_clock = sorted(tries, key=lambda play: play["clock"])
    if allowed(by_clock) and not any(play["unsure"] for play in tries):
        return [by_clock]
    return filter(allowed, permutations(tries))


def uses_no_try(play, void, in_a_group):
    if void:
        return "VOID"
    if play["mode"] != "contest":
        return "NOT_CONTEST"
    if not play["moved"]:
        return "NO_MOVE"
    if play["for_infants"] and not in_a_group:
        return "TOO_EASY"
    return None


def verdicts(known, tries, allowed):
    """Each way in which the tries may be judged, as {round id: reason}."""
    choices = [values(known, ("ruling", play["id"]), None) for play in tries]
    for chosen, order in product(product(*choices), list(orders(tries))):
        ruling = {play["id"]: each or 0 for play, each in zip(tries, chosen, strict=True)}
        picked_first = sorted(order, key=lambda play: -ruling[play["id"]])
        verdict = {play["id"]: "NO_TRIES" for play in tries}
        for play in [play for play in picked_first if not allowed or ruling[play["id"]] >= 0][
            :allowed
        ]:
            verdict[play["id"]] = "NOTHING" if play["nothing"] else "COUNTS"
        yield verdict


def places(results):
    """From (child, score) pairs: a pupil's best is their result, and equal scores share a place."""
    best = {}
    for child, score in results:
        best[child] = min(score, best.get(child, score))
    return {
        child: (1 + sum(other < score for other in best.values()), score)
        for child, score in best.items()
    }
