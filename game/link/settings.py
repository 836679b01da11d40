"""What a PC remembers of its link from one run to the next."""

from typing import Any, NamedTuple, Self


class LinkSettings(NamedTuple):
    is_main: bool
    # On a station, the main PC's key, once known. On a main PC, that of the one it took over from.
    key: str = ""
    address: str = ""  # where a station last found the main PC
    admitted: bool = False  # whether the station has ever been let in, or been given the event
    listening: bool = False
    port: int = 0  # that a main PC was given, when any would do
    folder: str = ""
    called: str = ""
    locked: bool | None = None
    term: int = 0  # how many take-overs the room has had: of two main PCs, the later one leads
    teacher: bool = False  # a station that may hold corrections which its main PC has not stored
    leaving: bool = False  # the teacher has agreed to give up this PC's school for the main PC's
    was_station: bool = False  # in the school that it is leaving, so another PC has most of that
    alone: bool = False  # a main PC only for its tablets, which is never stored

    def joined(self, key: str) -> Self:
        """As it is once this PC holds the school of the main PC with that key."""
        return self._replace(key=key, admitted=True, leaving=False, was_station=False)

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        return cls(**{field: stored[field] for field in cls._fields if field in stored})
