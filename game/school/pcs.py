"""The school's PCs: what they are called, and which have sent their results."""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterable
from typing import Any

from game.i18n import _
from game.refusal import Refusal
from game.school.model import Pc
from game.school.people.enrolment import Change
from game.school.spelling import natural, tidy
from game.school.storage.fields import MAX_PC_NAME
from game.school.storage.store import Store


def computer_name() -> str:
    name = os.environ.get("COMPUTERNAME", "") if sys.platform == "win32" else os.uname().nodename
    return tidy(name.split(".")[0])[:MAX_PC_NAME].strip()


def code_name(pc: str) -> str:
    return _("PC {code}", code=pc[:4].upper())


def _by_pc(facts: Iterable[Any]) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for _kind, pc, field, text, *_order in facts:
        found.setdefault(pc, {})[field] = json.loads(text)
    return found


class Pcs:
    """A PC goes by its computer's name until a teacher renames it. Names come from memory."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: tuple[object, dict[str, str]] = None, {}

    @property
    def name(self) -> str:
        """This PC's name."""
        return self.name_of(self._store.pc_id)

    def name_of(self, pc: str) -> str:
        """A PC's name, with a code added if another has the same, as cloned disks do."""
        return self._names().get(pc) or code_name(pc)

    def rename(self, pc: str, name: str) -> None:
        """Rename a PC. An empty name restores the computer's own."""
        name = tidy(name)
        if len(name) > MAX_PC_NAME:
            raise Refusal(_("A PC's name can have up to {n} characters.", n=MAX_PC_NAME))
        self._store.correct(("pc", pc, "name", name))

    def announce(self, pc: str | None = None, computer: str = "") -> None:
        """Record this computer's name, or the one that another gave, so that every PC learns it."""
        facts = self.introduction()
        if pc is not None and not self._facts().get(pc, {}).get(""):
            facts.append(Change("pc", pc, "", tidy(computer)[:MAX_PC_NAME].strip()))
        if facts:
            self._store.correct(*facts)

    def introduction(self) -> list[Change]:
        """The fact that names this PC, unless it is recorded already."""
        this, name = self._store.pc_id, computer_name()
        return [] if self._facts().get(this, {}).get("") == name else [Change("pc", this, "", name)]

    def retire(self, pc: str, retired: bool = True) -> None:
        """Stop expecting results from a PC. Any that it does send still count."""
        self._store.correct(("pc", pc, "retired", retired))

    def of_event(self, event_id: str) -> list[Pc]:
        """Reads the disk. This PC, then by name each other that has sent rounds or is expected."""
        sql = "SELECT kiosk, count(*), max(played_at) FROM results WHERE event = ? GROUP BY kiosk"
        played = {pc: (count, last) for pc, count, last in self._store.fetch(sql, (event_id,))}
        this, pcs = self._store.pc_id, []
        for pc in {this, *played, *self._expected()}:
            count, last = played.get(pc, (0, ""))
            pcs.append(Pc(pc, self.name_of(pc), count, pc == this, last))
        return sorted(pcs, key=lambda pc: (not pc.is_this, natural(pc.name), pc.id))

    def _expected(self) -> list[str]:
        facts = self._facts()
        return [pc for pc in self._names() if not facts.get(pc, {}).get("retired")]

    def _names(self) -> dict[str, str]:
        facts, known = self._facts(), self._known
        if known[0] is not facts:
            computers = {pc: by_field.get("") for pc, by_field in facts.items()}
            computers[self._store.pc_id] = computer_name()
            names = {pc: facts.get(pc, {}).get("name") or name for pc, name in computers.items()}
            holders = Counter(names.values())
            told_apart = {
                pc: f"{name} ({pc[:4].upper()})" if holders[name] > 1 else name
                for pc, name in names.items()
                if name
            }
            known = self._known = facts, told_apart
        return known[1]

    def _facts(self) -> dict[str, dict[str, Any]]:
        return self._store.cache.view("pc", _by_pc)
