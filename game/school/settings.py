"""Values that belong to this PC, and are never exported."""

from typing import Any

from game.school.storage.store import KIOSK_SETTING as KIOSK_SETTING
from game.school.storage.store import Store


class Settings:
    """A setting is anything that JSON can hold. `get` answers from memory, and `set` writes."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, key: str, default: Any = None) -> Any:
        return self._store.local("setting", key, default)

    def set(self, key: str, value: object) -> None:
        self._store.set_local("setting", key, value)
