"""A model of a school, written from docs/rankings.md and docs/formats.md. It imports no product code.

Everything that anyone does is a *deed*, a plain dict. A PC is the set of deeds that it has heard
of: a merge is a union, and a disk that is put back is an earlier set. The functions at the end say
what a PC that knows some deeds must show. Where the documents leave a choice, they allow each.
"""

from collections import defaultdict
from itertools import permutations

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

    def correct(self, pc, pc_id, key, value):
        """A correction beats whatever its PC had seen, and then the higher PC id wins."""
        seen = [d["rank"][0] for d in self.known(pc)["correct"] if d["key"] == key]
        return self.do(pc, "correct", key=key, value=value, rank=(max(seen, default=0) + 1, pc_id))

    def merge(self, pc, deeds, erasures=True):
        self.heard[pc] |= {n for n in deeds if erasures or self.deeds[n]["kind"] != "erase"}

    def known(self, pc):
        by_kind = defaultdict(list)
        for n in sorted(self.heard[pc]):
            by_kind[self.deeds[n]["kind"]].append(self.deeds[n])
        return by_kind


def corrections(known):
    return {d["key"]: d["value"] for d in sorted(known["correct"], key=lambda d: d["rank"])}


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
            if child in erasure["children"] and erasure["n"] not in knew:
                # A round that the eraser never saw follows a pupil who was imported again.
                if not erasure["listed_again"]:
                    answer = EITHER
    return answer


def orders(tries):
    """Every order of one pupil's tries at one game that the rules allow."""

    def allowed(order):
        return not any(
            later["n"] in play["after"] for i, play in enumerate(order) for later in order[i + 1 :]
        )

    by_clock = sorted(tries, key=lambda play: play["clock"])
    if allowed(by_clock) and not any(play["clock_was_behind"] for play in tries):
        return [by_clock]
    return filter(allowed, permutations(tries))


def uses_no_try(play, fixed, in_a_group):
    if play["mode"] != "contest":
        return "NOT_CONTEST"
    if fixed.get(("void", play["id"])):
        return "VOID"
    if not play["moved"]:
        return "NO_MOVE"
    if play["for_infants"] and not in_a_group:
        return "TOO_EASY"
    return None


def verdicts(tries, fixed, allowed):
    """Each way in which the tries may be judged, as {round id: reason}."""
    for order in orders(tries):
        picked_first = sorted(order, key=lambda play: -fixed.get(("ruling", play["id"]), 0))
        wanted = [play for play in picked_first if fixed.get(("ruling", play["id"]), 0) >= 0]
        verdict = {play["id"]: "NO_TRIES" for play in tries}
        for play in wanted[:allowed]:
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
