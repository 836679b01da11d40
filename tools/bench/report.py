"""Every benchmark, as the Markdown tables of docs/performance.md. Needs Linux and Xvfb.

python tools/run.py bench [programs] [key] [frames] [built] [storage] [mines] [link] [races] [wine]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.bench import built, launch, link, mines, programs, simulate_races, storage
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
    for size in ((1920, 1080), (3840, 2160)):
        with xserver.XServer(size) as x:
            child = x.launch([sys.executable, "-m", "tools.bench.frames"], stdout=subprocess.PIPE)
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
        print(f"| {title} |", " | ".join(f"{each[key]:.0f}" for each in found), "|")


PARTS = {
    "programs": start_up,
    "key": launch.main,
    "frames": frames,
    "built": built.linux,
    "storage": storage.main,
    "mines": mines.main,
    "races": simulate_races.main,
    "link": link.main,
    "wine": built.wine,
}


def main() -> int:
    chosen = sys.argv[1:] or list(PARTS)
    if not set(chosen) <= set(PARTS):
        sys.exit(f"Choose from: {', '.join(PARTS)}")
    if {"programs", "key", "frames", "built", "wine"} & set(chosen) and xserver.missing():
        sys.exit(f"Install these first: {' '.join(xserver.missing())}")
    for name in chosen:
        print(f"\n## {name}\n")
        PARTS[name]()
    return 0


if __name__ == "__main__":
    sys.exit(main())
