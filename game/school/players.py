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
from game.school import passwords, pupils
from game.school.model import Entry, Player
from game.school.signing_in import PasswordCheck
from game.school.storage import merging
from game.school.storage.row_format import PLAYER_FIELDS, new_id
from game.school.storage.store import Store
from game.school.words.profanity import rude_name

MAX_NICKNAME = 20
BUILTINS = {
    player.id: player
    for player in (
        Player("progra02", "builtin", "Programador Total", "", "progra02", "", 0, "gt", "15-17"),
        Player("progra01", "builtin", "Lúa Curiosa", "", "progra01", "", 1, "es-ga", "8-9"),
        Player("progra03", "builtin", "Pol Llampec", "", "progra03", "", 2, "es-ct", "12-14"),
    )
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
        self.uncorrected = {key: self.by_id[key] for key in corrections.keys() & self.by_id.keys()}
        for player_id, player in self.uncorrected.items():
            self.by_id[player_id] = replace(player, **corrections[player_id])
        self.by_class: dict[str, list[Player]] = defaultdict(list)
        self.by_username: dict[str, list[Player]] = defaultdict(list)
        for player in self.by_id.values():
            if player.school_class or player.kind == "pupil":
                self.by_class[player.school_class].append(player)
            if player.username:
                self.by_username[fold(player.username)].append(player)


def _by_name(player: Player) -> tuple[list[Any], str]:
    return natural(player.name), player.id


def _as_fact(player: Player) -> tuple[str, str, str, object]:
    return "player", player.id, "", {key: getattr(player, key) for key in ("kind", *PLAYER_FIELDS)}


class Players:
    def __init__(self, store: Store, clock: passwords.Clock, renamed: Callable[[], object]) -> None:
        self._store, self._renamed = store, renamed
        self._passwords = PasswordCheck(store, clock, self.has_password)

    @property
    def _register(self) -> _Register:
        return self._store.cache.view("player", _Register)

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

    def named_classes(self) -> list[str]:
        """Those that can join a division. "" cannot: it is the guests' class too."""
        return [name for name in self.classes() if name]

    def in_class(self, name: str) -> list[Player]:
        return sorted(self._register.by_class.get(name, ()), key=_by_name)

    def sign_in(self, username: str, password: str) -> Player:
        namesakes = self._register.by_username.get(fold(pupils.tidy(username)), [])
        return self._passwords.admit(sorted(namesakes, key=_by_name), password)

    def register(
        self, nickname: str, portrait: int, flag: str, age_band: str, password: str
    ) -> Player:
        nickname = pupils.tidy(nickname)
        self._check_nickname(nickname)
        player = Player(new_id(), "guest", nickname, "", nickname, "", portrait, flag, age_band)
        self._passwords.set_password(player, password, _as_fact(player))
        return player

    def add(self, entries: Sequence[Entry]) -> int:
        """Import a class list. Returns how many pupils were new."""
        newcomers = self._newcomers(entries)
        self._store.correct(*map(_as_fact, newcomers))
        return len(newcomers)

    def count_new(self, entries: Sequence[Entry]) -> int:
        return len(self._newcomers(entries))

    def count_erased(self, entries: Sequence[Entry]) -> int:
        """How many of a list's new pupils were here before, and were erased."""
        return pupils.count_erased(self._newcomers(entries), self.by_id(), self._erased())

    def add_one(self, entry: Entry) -> Player:
        """Always one more pupil, even beside a namesake."""
        (entry,) = self._respelt([entry])
        player = pupils.latecomer(entry, self.by_id(), self._erased())
        if not player.given:
            raise Refusal(_("Type a name first."))
        self._store.correct(_as_fact(player))
        return player

    def change(self, player_id: str, **fields: Any) -> Player:
        old = self.need(player_id)
        fields = {k: pupils.tidy(v) if isinstance(v, str) else v for k, v in fields.items()}
        if fields.get("school_class", old.school_class) != old.school_class:
            fields["school_class"] = pupils.Spellings(self.classes()).of(fields["school_class"])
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
        self._passwords.set_password(self.need(player_id), password)

    def has_password(self, player_id: str) -> bool:
        return self._register.locked.get(player_id, False)

    def remember(self, player_id: str, key: str, value: object) -> None:
        if self.get(player_id):
            self._store.write(lambda db: merging.put_local(db, "memory", player_id, key, value))

    def recall(self, player_id: str, key: str, default: Any = None) -> Any:
        return self._store.read(lambda db: merging.get_local(db, "memory", player_id, key, default))

    def _newcomers(self, entries: Sequence[Entry]) -> list[Player]:
        register, entries = self._register, self._respelt(entries)
        return pupils.newcomers(entries, register.by_id, register.uncorrected, self._erased())

    def _respelt(self, entries: Sequence[Entry]) -> list[Entry]:
        spellings = pupils.Spellings(self.classes())
        return [Entry(e.given, e.surname, spellings.of(e.school_class)) for e in entries]

    def _erased(self) -> set[str]:
        return {erased_id for (erased_id,) in self._store.cache.rows("erased")}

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
