"""Values that belong to this PC, and are never exported."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from game.school.storage.store import Store

# Whether the PC is locked as a kiosk. Like the PIN, it outlives "erase everything".
KIOSK_SETTING = "kiosk"


class Settings:
    """A setting is anything that JSON can hold."""

    def __init__(self, store: "Store") -> None:
        self._store = store

    def get(self, key: str, default: Any = None) -> Any:
        return self._store.local("setting", key, default)

    def set(self, key: str, value: object) -> None:
        self._store.set_local("setting", key, value)
