"""Everyone who can play: the built-in accounts, guests and pupils."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from game.i18n import _
from game.letters import fold
from game.refusal import Refusal
from game.school import ledger, passwords, pupils
from game.school.manners import rude_name
from game.school.model import Entry, Player
from game.school.records import PLAYER_FIELDS, new_id
from game.school.store import Store

MAX_NICKNAME = 20
BUILTINS = {
    player.id: player
    for player in (
        Player("progra02", "builtin", "Programador Total", "", "progra02", "", 0, "gt", "15-17"),
        Player("progra01", "builtin", "Lúa Curiosa", "", "progra01", "", 1, "es-ga", "8-9"),
        Player("progra03", "builtin", "Pol Llampec", "", "progra03", "", 2, "es-ct", "12-14"),
    )
}
# Worked out beforehand, so that the first start is as quick as any other.
_BUILTIN_HASHES = {
    "progra02": "scrypt$16384$8$5$78de483485cdb322bcb36e8a2d2d1f1f"
    "$99a6a3a213cad774673c499dddbd40ed3d4f199f4f5afc831a68565ca932d50a",
    "progra01": "scrypt$16384$8$5$9182594217640d7c3a3f437895681150"
    "$f732a539001a941c1819bf884d5b4642ca34aa9c572c50dd38a61fba71f1ece9",
    "progra03": "scrypt$16384$8$5$1b2ef17922e82771f88d26a39fb96bc3"
    "$a039cbf8553bc0a07e57f0ddf4f3a3ed60dd7c2157c83e8d3be1dec55229423c",
}


def natural(text: str) -> list[Any]:
    """A sort key that ignores case and accents, and puts 2A before 10A and ñ after n."""
    pieces = re.split("([0-9]+)", fold(text).replace("ñ", "n~").replace("ç", "c"))
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


class _Register:
    """The players as their facts now have them."""

    def __init__(self, facts: list[Any]) -> None:
        self.by_id = dict(BUILTINS)
        self.locked = dict.fromkeys(BUILTINS, True)
        corrections: dict[str, dict[str, Any]] = defaultdict(dict)
        for _kind, player_id, part, text, *_order in facts:
            value = json.loads(text)
            if not part:
                self.by_id[player_id] = Player(player_id, **value)
            elif part == "locked":
                self.locked[player_id] = value
            else:
                corrections[player_id][part] = value
        for player_id in corrections.keys() & self.by_id.keys():
            self.by_id[player_id] = replace(self.by_id[player_id], **corrections[player_id])
        self.by_class: dict[str, list[Player]] = defaultdict(list)
        self.by_username: dict[str, list[Player]] = defaultdict(list)
        for player in self.by_id.values():
            if player.school_class or player.kind == "pupil":
                self.by_class[player.school_class].append(player)
            if player.username:
                self.by_username[fold(player.username)].append(player)


def _hashes(rows: list[Any]) -> dict[str, str]:
    return _BUILTIN_HASHES | {owner: json.loads(value) for _kind, owner, _key, value in rows}


def _by_name(player: Player) -> tuple[list[Any], str]:
    return natural(player.name), player.id


def _as_fact(player: Player) -> tuple[str, str, str, object]:
    return "player", player.id, "", {key: getattr(player, key) for key in ("kind", *PLAYER_FIELDS)}


class Players:
    def __init__(self, store: Store, clock: passwords.Clock, renamed: Callable[[], object]) -> None:
        self._store, self._renamed = store, renamed
        self._throttles: dict[str, passwords.Throttle] = defaultdict(
            lambda: passwords.Throttle(clock)
        )

    @property
    def _register(self) -> _Register:
        return self._store.shelves.view("player", _Register)

    def by_id(self) -> dict[str, Player]:
        """Everyone, for looking up many at once. Not to be changed."""
        return self._register.by_id

    def get(self, player_id: str) -> Player | None:
        return self.by_id().get(player_id)

    def need(self, player_id: str) -> Player:
        player = self.get(player_id)
        if player is None:
            raise Refusal(_("That player is no longer here."))
        return player

    def all(self) -> list[Player]:
        return sorted(self.by_id().values(), key=_by_name)

    def has_pupils(self) -> bool:
        """Asked at start-up, so it does not load them all to find out."""
        sql = (
            "SELECT 1 FROM facts WHERE kind = 'player' AND part = ''"
            " AND json_extract(value, '$.kind') = 'pupil' LIMIT 1"
        )
        return bool(self._store.fetch(sql))

    def classes(self) -> list[str]:
        """Pupils from a list that named no class are in the class ""."""
        return sorted(self._register.by_class, key=lambda name: (natural(name), name))

    def in_class(self, name: str) -> list[Player]:
        return sorted(self._register.by_class.get(name, ()), key=_by_name)

    def sign_in(self, username: str, password: str) -> Player:
        key = fold(pupils.tidy(username))
        namesakes = self._register.by_username.get(key, [])
        throttle = self._throttles[key if namesakes else ""]
        throttle.refuse_if_waiting()
        hashes = self._store.shelves.view("password", _hashes)
        # Guests of two PCs may share a nickname. Those who registered here come first.
        here = [player for player in namesakes if player.id in hashes]
        for player in here or sorted(namesakes, key=_by_name):
            if self.has_password(player.id):
                right = passwords.matches(password, hashes.get(player.id, ""))
            else:
                right = not password
            if right:
                throttle.failures = 0
                return player
        throttle.fail()
        if namesakes and all(self.has_password(p.id) and not hashes.get(p.id) for p in namesakes):
            raise Refusal(_("That password is kept on another PC. Ask a teacher for a new one."))
        raise Refusal(_("That name or password is not right."))

    def register(
        self, nickname: str, portrait: int, flag: str, age_band: str, password: str
    ) -> Player:
        nickname = pupils.tidy(nickname)
        self._check_nickname(nickname)
        player = Player(new_id(), "guest", nickname, "", nickname, "", portrait, flag, age_band)
        self._save_password(player.id, password, _as_fact(player))
        return player

    def add(self, entries: Sequence[Entry]) -> int:
        """Import a class list. Returns how many pupils were new."""
        newcomers = self._newcomers(entries)
        self._store.correct(*map(_as_fact, newcomers))
        return len(newcomers)

    def count_new(self, entries: Sequence[Entry]) -> int:
        return len(self._newcomers(entries))

    def add_one(self, entry: Entry) -> Player:
        player = pupils.pupil(new_id(), entry)
        if not player.given:
            raise Refusal(_("Type a name first."))
        self._store.correct(_as_fact(player))
        return player

    def change(self, player_id: str, **fields: Any) -> Player:
        old = self.need(player_id)
        fields = {k: pupils.tidy(v) if isinstance(v, str) else v for k, v in fields.items()}
        new = replace(old, **fields)
        if not new.given:
            raise Refusal(_("Type a name first."))
        if old.kind == "guest" and new.given != old.given:
            self._check_nickname(new.given, player_id)
            fields["username"] = new.given
        # Only what differs is recorded, so that it does not undo another PC's correction.
        changed = {key: value for key, value in fields.items() if value != getattr(old, key)}
        self._store.correct(*(("player", player_id, key, value) for key, value in changed.items()))
        if new.name != old.name:
            self._renamed()
        return self.need(player_id)

    def set_password(self, player_id: str, password: str) -> None:
        player = self.need(player_id)
        self._save_password(player_id, password)
        self._throttles.pop(fold(player.username), None)

    def has_password(self, player_id: str) -> bool:
        return self._register.locked.get(player_id, False)

    def remember(self, player_id: str, key: str, value: object) -> None:
        if self.get(player_id):
            self._store.write(lambda db: ledger.put_local(db, "memory", player_id, key, value))

    def recall(self, player_id: str, key: str, default: Any = None) -> Any:
        return self._store.read(lambda db: ledger.get_local(db, "memory", player_id, key, default))

    def _newcomers(self, entries: Sequence[Entry]) -> list[Player]:
        erased = {erased_id for (erased_id,) in self._store.shelves.rows("erased")}
        return pupils.newcomers(entries, self.by_id(), erased)

    def _save_password(
        self, player_id: str, password: str, *facts: tuple[str, str, str, object]
    ) -> None:
        """That there is a password travels to other PCs. Its hash never does."""
        stored = passwords.hashed(password) if password else ""
        self._store.correct(
            *facts,
            ("player", player_id, "locked", bool(password)),
            also=lambda db: ledger.put_local(db, "password", player_id, "", stored),
        )

    def _check_nickname(self, nickname: str, player_id: str = "") -> None:
        if not fold(nickname):
            raise Refusal(_("Type a nickname first."))
        if len(nickname) > MAX_NICKNAME:
            raise Refusal(_("A nickname can have up to {n} characters.", n=MAX_NICKNAME))
        if rude_name(nickname):
            raise Refusal(_("Let's pick a kinder nickname."))
        holders = self._register.by_username.get(fold(nickname), [])
        holders = holders + [p for p in BUILTINS.values() if fold(p.name) == fold(nickname)]
        if any(player.id != player_id for player in holders):
            raise Refusal(_("Someone already has that nickname. Try another."))
