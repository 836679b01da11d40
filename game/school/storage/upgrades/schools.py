"""Which school the data of formats 1 and 2 belong to. They did not say.

Each PC upgrades by itself, so the ids come from what PCs of one school have in common: the key of
their main PC, and their first event. Two PCs are of one school if they share any id.
"""

from collections.abc import Iterable, Mapping, Sequence
from sqlite3 import Connection
from typing import Any

from game.school.rules import event_facts
from game.school.spelling import digest
from game.school.storage import merging
from game.school.storage.checks import is_id
from game.school.storage.row_format import Fact, new_id


def of_room(main_keys: Iterable[str], facts: Sequence[Fact] = ()) -> list[str]:
    events = event_facts.read_all(fact for fact in facts if fact.kind == "event")
    first_event = list(events)[1:2]  # after the open one
    return [digest("school", each) for each in (*main_keys, *first_event) if each]


def name_the_school(db: Connection, facts: Sequence[Fact]) -> None:
    """Store the ids of an upgraded database's school, if it has one."""
    link = merging.get_local(db, "setting", "", "link", None) or {}
    keys = [link.get("key", "")] if link.get("is_main") or link.get("admitted") else []
    if link.get("is_main"):
        keys += merging.get_local(db, "setting", "", "link_keys", {}).get("keys", [])[:1]
    ids = of_room(keys, facts)
    if not ids and any(map(merging.founds_a_school, facts)):
        ids = [digest("school", merging.get_local(db, "pc", "", "seed", ""))]
    merging.put_local(db, "pc", "", "school", ids)
    known = {fact.subject for fact in facts if fact.kind == "pc"}
    merging.put_local(db, "pc", "", "pcs_before_schools", sorted(known))


def of_file(db: Connection, header: Mapping[str, Any], facts: Sequence[Fact]) -> list[str]:
    """A file from a PC that this one had exchanged rows with is of this PC's school."""
    sender = header["pc"] if is_id(header.get("pc")) else ""
    if sender in merging.get_local(db, "pc", "", "pcs_before_schools", []):
        return list(merging.get_local(db, "pc", "", "school", []))
    return of_room([sender], facts) or [new_id()]
