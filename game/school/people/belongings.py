"""What is a player's own: the things that their stars bought, and their two secret pictures."""

import json
from collections.abc import Callable, Collection, Iterable
from typing import Any

from game.i18n import _
from game.refusal import Refusal
from game.school.people.passwords import Clock, Throttle
from game.school.people.players import register_of
from game.school.storage.fields import OWN, SECRET
from game.school.storage.row_format import new_id
from game.school.storage.store import Store
from game.things import THINGS, Thing


def _by_player(facts: list[Any]) -> dict[str, dict[str, str]]:
    """Each player's fields, still as JSON: few of them are ever asked for."""
    found: dict[str, dict[str, str]] = {}
    for _kind, player, field, value, *_version in facts:
        found.setdefault(player, {})[field] = value
    return found


def _value(store: Store, player_id: str, field: str) -> Any:
    return json.loads(store.cache.view(OWN, _by_player).get(player_id, {}).get(field, "null"))


def _first(store: Store, player_id: str, field: str) -> Any:
    """A pupil's value, or else that of a record which was joined to them."""
    values = (_value(store, key, field) for key in register_of(store).ids_of(player_id))
    return next((value for value in values if value is not None), None)


def stated_age(store: Store, player_id: str) -> str:
    """The age band that a pupil gave, when their class did not show one, or ""."""
    return _first(store, player_id, "age") or ""


class Belongings:
    """Look-ups come from memory, and changes write to the disk. `stars_left` reads it.

    These facts are of a kind of their own, so that a new hat does not rebuild the whole register.

    All that a player has bought is one fact, with the prices paid. If two PCs that are out of touch
    both spend the same stars, one's list stands and the other's stars come back. So what a player
    owns is always a list that they could afford.
    """

    def __init__(self, store: Store, clock: Clock, earned: Callable[[str], int]) -> None:
        self._store, self._clock, self._earned = store, clock, earned
        self._throttles: dict[tuple[str, str], Throttle] = {}

    def owned(self, player_id: str) -> dict[str, int]:
        """Each thing's id, with the stars that it cost."""
        lists = (_value(self._store, key, "bought") or {} for key in self._ids(player_id))
        return {thing: paid for bought in lists for thing, paid in bought.items()}

    def worn(self, player_id: str) -> tuple[str, ...]:
        worn = _first(self._store, player_id, "worn")
        owned = self.owned(player_id).keys() & THINGS.keys() if worn else ()
        return tuple(thing for thing in worn or () if thing in owned)

    def stars_left(self, player_id: str) -> int:
        """A teacher who voids rounds can leave too few. The things are kept even so."""
        return max(0, self._earned(player_id) - sum(self.owned(player_id).values()))

    def buy(self, player_id: str, thing: Thing) -> None:
        """Buy a thing, unless they have it already, and put it on."""
        with self._store.writing:
            player_id, facts = self._ids(player_id)[0], {}
            if thing.id not in self.owned(player_id):
                if self.stars_left(player_id) < thing.price:
                    raise Refusal(_("You need more stars for that."))
                bought = _value(self._store, player_id, "bought") or {}
                facts["bought"] = bought | {thing.id: thing.price}
            others = [each for each in self.worn(player_id) if THINGS[each].kind != thing.kind]
            self._record(player_id, facts | {"worn": [*others, thing.id]})

    def take_off(self, player_id: str, thing: Thing) -> None:
        with self._store.writing:
            self._record(player_id, {"worn": [t for t in self.worn(player_id) if t != thing.id]})

    def state_age(self, player_id: str, age_band: str) -> None:
        self._record(player_id, {"age": age_band})

    def has_secret(self, player_id: str) -> bool:
        return bool(self._secret(player_id))

    def choose_secret(self, player_id: str, pictures: Collection[str]) -> None:
        with self._store.writing:
            field = self._secret_field(self._ids(player_id)[0])
            self._record(player_id, {field: sorted(pictures)})

    def check_secret(self, player_id: str, pictures: Iterable[str]) -> None:
        """Refuse wrong pictures, and any at all for a while after several wrong ones."""
        secret = self._secret(player_id)
        if not secret:
            return
        # Counted for each secret, so that a reset ends the wait too.
        key = player_id, self._secret_field(player_id)
        throttle = self._throttles.setdefault(key, Throttle(self._clock))
        throttle.refuse_if_waiting()
        if sorted(pictures) != secret:
            throttle.fail()
            raise Refusal(_("Those are not the ones. Try again, or ask your teacher."))
        del self._throttles[key]

    def reset_secret(self, player_id: str) -> None:
        """The teacher's reset. No pictures chosen before it count, whenever they arrive."""
        self._store.correct(*((OWN, key, "reset", new_id()[:16]) for key in self._ids(player_id)))

    def _secret_field(self, player_id: str) -> str:
        return SECRET + str(_value(self._store, player_id, "reset") or "")

    def _secret(self, player_id: str) -> list[str]:
        ids = self._ids(player_id)
        return next(filter(None, (_value(self._store, k, self._secret_field(k)) for k in ids)), [])

    def _ids(self, player_id: str) -> list[str]:
        register = register_of(self._store)
        return register.ids_of(register.main_ids.get(player_id, player_id))

    def _record(self, player_id: str, values: dict[str, Any]) -> None:
        player = register_of(self._store).get(player_id)
        if player is None:
            raise Refusal(_("That player is no longer here."))
        self._store.correct(*((OWN, player.id, field, values[field]) for field in values))
