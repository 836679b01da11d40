"""Every benchmark, as the Markdown tables of docs/programmers/performance.md. Needs Linux and Xvfb.

python tools/run.py bench [programs] [key] [frames] [built] [storage] [mines] [link]
                          [lobby] [progress] [tablets] [tutor] [races] [wine]

The last two take minutes more, and run only when named.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tools.bench import (
    built,
    launch,
    link,
    lobby,
    mines,
    programs,
    progress,
    simulate_races,
    simulate_tutor,
    storage,
)
from tools.qa import xserver


def start_up() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        empty, full = Path(scratch, "empty"), Path(scratch, "full")
        storage.fill(full, storage.PUPILS, storage.ROUNDS)
        commands = {
            "Bare window": [sys.executable, "-c", programs.BARE],
            "Recreo": programs.recreo(empty),
            "Recreo, 100,000 rounds": programs.recreo(full),
        }
        costs = programs.measure(commands | programs.peers())
    bare = costs["Bare window"]
    print("| | CPU to start, s | Memory, MB | Idle CPU, % of a core |\n|---|---:|---:|---:|")
    for name, cost in costs.items():
        cells = zip(cost, bare, (2, 0, 2), strict=True)
        print(
            f"| {name} |", " | ".join(f"{v:.{n}f} ({v / base:.1f}×)" for v, base, n in cells), "|"
        )
    for name in programs.PEERS.keys() - costs.keys():
        print(f"\n{name} is not installed.")


def frames() -> None:
    found = []
    for size, options in (((1920, 1080), ["--memory"]), ((3840, 2160), [])):
        with xserver.XServer(size) as x:
            command = [sys.executable, "-m", "tools.bench.frames", *options]
            child = x.launch(command, stdout=subprocess.PIPE)
            found.append(json.loads(child.communicate()[0]))
    print("| |", " | ".join("{}×{}".format(*each["size"]) for each in found), "|\n|---|---:|---:|")
    for scene in found[0]["p99_ms"]:
        cells = " | ".join(f"{each['p99_ms'][scene]:.1f}" for each in found)
        print(f"| {scene}, ms | {cells} |")
    for key, title in (
        ("latency", "Frames from a key or click to its effect"),
        ("most_mb", "Most memory, MB"),
        ("linked_mb", "Most memory, linked and at the desk, MB"),
    ):
        cells = " | ".join(f"{each[key]:.0f}" if key in each else "" for each in found)
        print(f"| {title} | {cells} |")


def tablets() -> None:
    subprocess.run([sys.executable, "-m", "tools.bench.tablets"], check=True)  # it opens a window


PARTS = {
    "programs": start_up,
    "key": launch.main,
    "frames": frames,
    "built": built.linux,
    "storage": storage.main,
    "lobby": lobby.main,
    "progress": progress.main,
    "mines": mines.main,
    "link": link.main,
    "tablets": tablets,
    "tutor": simulate_tutor.main,
    "races": simulate_races.main,
    "wine": built.wine,
}
ONLY_BY_NAME = ("races", "wine")


def main() -> int:
    chosen = sys.argv[1:] or [name for name in PARTS if name not in ONLY_BY_NAME]
    if not set(chosen) <= set(PARTS):
        sys.exit(f"Choose from: {', '.join(PARTS)}")
    if {"programs", "key", "frames", "built", "tablets", "wine"} & set(
        chosen
    ) and xserver.missing():
        sys.exit(f"Install these first: {' '.join(xserver.missing())}")
    for name in chosen:
        print(f"\n## {name}\n", flush=True)
        began = time.monotonic()
        PARTS[name]()
        print(f"\nThat took {time.monotonic() - began:.0f} s.", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
