"""A computer room inside one Linux machine: a network namespace for each PC, and a switch.

It needs root. The namespaces have no names and no way out, and the system removes them when the
last process and descriptor are gone, so even a test that is killed leaves nothing behind.
The switch is ours, because it must delay and lose packets, pull cables and keep a capture.
"""

import ctypes
import os
import random
import selectors
import shutil
import socket
import struct
import subprocess
import sys
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

CARD = "lab0"
_NEW_NETWORK, _SET_INTERFACE, _PLAIN_TAP = 0x40000000, 0x400454CA, 0x1002


def missing() -> str:
    """Why there can be no lab here, if there cannot."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return "root on Linux"
    lacking = [tool for tool in ("ip", "nsenter", "unshare") if not shutil.which(tool)]
    return " ".join(lacking + ([] if Path("/dev/net/tun").exists() else ["/dev/net/tun"]))


class LabPc:
    def __init__(self, name: str, address: str) -> None:
        self.name, self.plugged = name, True
        # A namespace belongs to a thread, so one is spent on making it.
        with ThreadPoolExecutor(1) as thread:
            self._namespace, self.cable = thread.submit(self._make).result()
        self._ip("link", "set", "lo", "up")
        self._ip("link", "set", CARD, "up")
        self.set_address(address)

    @staticmethod
    def _make() -> tuple[int, int]:
        import fcntl

        if ctypes.CDLL(None, use_errno=True).unshare(_NEW_NETWORK):
            raise OSError(ctypes.get_errno(), "no network namespace")
        cable = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
        fcntl.ioctl(cable, _SET_INTERFACE, struct.pack("16sH22x", CARD.encode(), _PLAIN_TAP))
        return os.open("/proc/thread-self/ns/net", os.O_RDONLY), cable

    def set_address(self, address: str) -> None:
        self.address = address
        self._ip("address", "flush", "dev", CARD)
        self._ip("address", "add", f"{address}/24", "dev", CARD)

    def command(self, *command: object) -> list[str]:
        """What runs a command on this PC, under its name."""
        named = ["unshare", "--uts", "sh", "-c", 'hostname "$0" && exec "$@"', self.name]
        return [*self._enter(), *named, *map(str, command)]

    def connect(self, address: tuple[str, int]) -> socket.socket:
        """A connection that this PC makes, for use by any thread."""

        def inside() -> socket.socket:
            if ctypes.CDLL(None, use_errno=True).setns(self._namespace, _NEW_NETWORK):
                raise OSError(ctypes.get_errno(), "cannot enter the namespace")
            return socket.create_connection(address, 60)

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(inside).result()

    def close(self) -> None:
        os.close(self.cable)
        os.close(self._namespace)

    def _enter(self) -> list[str]:
        return ["nsenter", f"--net=/proc/{os.getpid()}/fd/{self._namespace}"]

    def _ip(self, *arguments: str) -> None:
        subprocess.run([*self._enter(), "ip", *arguments], check=True, timeout=60)


class Lab:
    def __init__(self, seed: int = 1) -> None:
        self.loss = 0.0  # the share of frames that never arrive
        self.lost = 0
        self.delay = 0.0  # seconds that each frame takes
        self.capture: list[bytes] = []  # every frame that a plugged PC sent
        self._pcs: list[LabPc] = []
        self._programs: list[subprocess.Popen[Any]] = []
        self._rng = random.Random(seed)
        self._cables = selectors.DefaultSelector()
        self._running = True
        self._switch = threading.Thread(target=self._forward, daemon=True)

    def __enter__(self) -> Self:
        self._switch.start()
        return self

    def __exit__(self, *_error: object) -> None:
        for program in self._programs:
            with program:
                program.kill()
        self._running = False
        self._switch.join()
        self._cables.close()
        for pc in self._pcs:
            pc.close()

    def add(self, name: str, address: str) -> LabPc:
        pc = LabPc(name, address)
        self._pcs.append(pc)
        self._cables.register(pc.cable, selectors.EVENT_READ, pc)
        return pc

    def launch(self, pc: LabPc, *command: object, **options: Any) -> subprocess.Popen[Any]:
        self._programs.append(subprocess.Popen(pc.command(*command), **options))
        return self._programs[-1]

    def _forward(self) -> None:
        seen_at: dict[bytes, LabPc] = {}
        on_the_way: deque[tuple[float, LabPc, bytes]] = deque()
        while self._running:
            wait = on_the_way[0][0] - time.monotonic() if on_the_way else 0.1
            for ready, _events in self._cables.select(max(0, wait)):
                sender, frame = ready.data, os.read(ready.fd, 65_536)
                if not sender.plugged:
                    continue
                self.capture.append(frame)
                seen_at[frame[6:12]] = sender
                for pc in [seen_at[frame[:6]]] if frame[:6] in seen_at else list(self._pcs):
                    if self._rng.random() < self.loss:
                        self.lost += 1
                    elif pc.plugged and pc is not sender:
                        on_the_way.append((time.monotonic() + self.delay, pc, frame))
            while on_the_way and on_the_way[0][0] <= time.monotonic():
                _due, pc, frame = on_the_way.popleft()
                with suppress(OSError):
                    os.write(pc.cable, frame)
