"""One browser's connection, once it has proved its key."""

import json
import time
from collections import deque
from collections.abc import Mapping, Sequence
from statistics import median_low

from websockets.asyncio.server import ServerConnection, broadcast

from game.tablets.web.cipher import Cipher
from game.tablets.web.inputs import BrowserWindow

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Browser:
    def __init__(
        self, connection: ServerConnection, cipher: Cipher, key: str, language: str
    ) -> None:
        self.key, self.language = key, language
        self.host: str = connection.remote_address[0]
        self.window: BrowserWindow | None = None
        self.visible = True
        self._connection, self._cipher = connection, cipher
        self._round_trips: deque[float] = deque(maxlen=5)
        self._clock_gaps: deque[float] = deque(maxlen=20)

    def send(self, message: Mapping[str, object], pictures: Sequence[bytes] = ()) -> None:
        """Send a line of JSON followed by its PNG files, without waiting."""
        data = b"".join((_to_json(message).encode(), b"\n", *pictures))
        broadcast([self._connection], self._cipher.seal(data))

    def tell(self, notice: str) -> None:
        """Show one of the page's `NOTICES` in place of a seat."""
        self.send({"notice": notice})

    def turn_away(self, notice: str) -> None:
        self.tell(notice)
        self._connection.loop.create_task(self._connection.close())

    def note_message(self, sent_at: float) -> None:
        """Call it for each message, with the browser's clock."""
        self._clock_gaps.append(time.monotonic() - sent_at)
        if (latest := self._connection.latency) and latest not in self._round_trips:
            self._round_trips.append(latest)

    @property
    def round_trip(self) -> float:
        """From WebSocket pings, which the browser itself answers: no script can hold them back."""
        return median_low(self._round_trips or [0.0])

    def due_at(self, sent_at: float) -> float:
        """When a message would have been read, by our clock, had nothing held it up."""
        return sent_at + min(self._clock_gaps)
