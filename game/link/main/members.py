"""The main PC's list of the other PCs: who has been let in, and who put out."""

import time
from collections.abc import Container, Iterable
from dataclasses import asdict, dataclass, fields
from typing import Any

from game.link.folder.share_files import PcCard
from game.link.wire.messages import MOST_PCS


@dataclass
class Member:
    key: str
    pc: str
    computer: str
    given: str = ""  # the teacher's name for it
    replaced: bool = False  # off the list, by a PC of the same name, until it is heard again
    let_in: bool = False  # by network. In a folder, the room code is enough.
    teacher: bool = False  # let in with its corrections
    put_out: bool = False
    by_folder: bool = False  # how it was last heard
    heard: float = 0.0  # by `time.time()`
    edition: int = 0  # of the teacher's changes that it has
    card: float = 0.0  # when it last wrote in the folder, by its own clock

    @property
    def name(self) -> str:
        return self.given or self.computer or self.pc


class MemberList:
    def __init__(self, stored: list[dict[str, Any]]) -> None:
        known = {field.name for field in fields(Member)}
        members = (Member(**{k: v for k, v in each.items() if k in known}) for each in stored)
        self.members = {member.key: member for member in members}

    def as_stored(self) -> list[dict[str, Any]]:
        return [asdict(member) for member in self.members.values()]

    def put_out(self) -> list[str]:
        return [key for key, member in self.members.items() if member.put_out]

    def enter(self, key: str, pc: str, name: str) -> Member | None:
        """Find a PC, or add it. A full list forgets the longest unheard of, but never a ban."""
        if key not in self.members:
            if len(self.members) >= MOST_PCS:
                day_ago = time.time() - 86_400
                old = [m for m in self.members.values() if m.heard < day_ago and not m.put_out]
                if not old:
                    return None
                del self.members[min(old, key=lambda member: member.heard).key]
            self.members[key] = Member(key, pc, name, heard=time.time())
        member = self.members[key]
        member.pc, member.computer = pc, name
        return member

    def succeed(self, member: Member, online: Container[str]) -> None:
        """Replace the entry of a wiped PC with the new one that has its computer's name."""
        for old in self.members.values():
            absent = old.key not in online and not (old.put_out or old.by_folder or old.replaced)
            if absent and old is not member and old.computer == member.computer:
                old.replaced, member.given = True, member.given or old.given

    def note_cards(self, cards: Iterable[PcCard], online: Container[str]) -> None:
        """What stations have said of themselves in the share folder."""
        for card in cards:
            known = card.key in self.members
            member = self.enter(card.key, card.pc, card.name)
            if member and card.key not in online and (not known or member.card != card.written):
                member.heard, member.by_folder, member.replaced = time.time(), True, False
                member.edition = max(member.edition, card.edition)
            if member:
                member.card = card.written
