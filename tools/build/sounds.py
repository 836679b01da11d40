"""Synthesise the sounds in assets/sounds: python -m tools.build.sounds"""

import math
import struct
import wave
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "sounds"
RATE = 22_050
ATTACK = 0.006  # Seconds. A note that starts at full strength clicks.

# Pitches in hertz, all from one scale so that sounds which overlap still agree.
C4, E4, G4, A4 = 261.63, 329.63, 392.0, 440.0
C5, E5, G5, A5, C6 = 523.25, 659.26, 783.99, 880.0, 1046.5


class Note(NamedTuple):
    start: float  # seconds
    length: float  # seconds
    pitch: float
    bend: float = 1.0  # the last pitch, as a multiple of the first


# Each sound has a peak level, out of 1, and its notes. The most frequent are the quietest.
SOUNDS = {
    "tap": (0.16, [Note(0, 0.06, C5)]),
    "right": (0.30, [Note(0, 0.12, G5), Note(0.07, 0.22, C6)]),
    "wrong": (0.26, [Note(0, 0.14, E4), Note(0.11, 0.22, C4)]),
    "tick": (0.18, [Note(0, 0.09, G5)]),
    "go": (0.34, [Note(0, 0.4, C5), Note(0, 0.4, G5), Note(0, 0.4, C6)]),
    "flip": (0.15, [Note(0, 0.08, A4, bend=1.5)]),
    "open": (0.18, [Note(0, 0.1, G4, bend=2)]),
    "flag": (0.20, [Note(0, 0.06, E5), Note(0.045, 0.1, A5)]),
    # A rubber ball that bounces away, not an explosion.
    "boom": (0.36, [Note(0, 0.3, C4, bend=0.5), Note(0.18, 0.28, G4 / 2, bend=0.67)]),
    "win": (
        0.36,
        [Note(0.1 * step, 0.25, pitch) for step, pitch in enumerate((C5, E5, G5))]
        + [Note(0.32, 0.65, pitch) for pitch in (E5, G5, C6)],
    ),
    # It dips, then comes to rest on a major chord: "never mind".
    "lose": (
        0.26,
        [Note(0, 0.3, G4), Note(0.18, 0.3, E4)] + [Note(0.38, 0.55, p) for p in (C4, E4, G4)],
    ),
}


def strike(note: Note) -> list[float]:
    """One note, like a wooden bar: it swells quickly and dies away to nothing."""
    count = round(note.length * RATE)
    samples = []
    phase = 0.0
    for index in range(count):
        progress = index / count
        phase += math.tau * note.pitch * note.bend**progress / RATE
        level = min(1, index / (ATTACK * RATE)) ** 2 * (1 - progress) ** 2.5
        # The octave above lets small speakers carry the low notes.
        samples.append(level * (math.sin(phase) + 0.3 * (1 - progress) * math.sin(2 * phase)))
    return samples


def mix(notes: list[Note], peak: float) -> list[int]:
    """Add the notes together as 16-bit samples."""
    parts = [(round(note.start * RATE), strike(note)) for note in notes]
    total = [0.0] * max(start + len(samples) for start, samples in parts)
    for start, samples in parts:
        for index, sample in enumerate(samples, start):
            total[index] += sample
    gain = peak * 32_767 / max(map(abs, total))
    return [round(sample * gain) for sample in total]


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, (peak, notes) in SOUNDS.items():
        samples = mix(notes, peak)
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(struct.pack(f"={len(samples)}h", *samples))
    print(f"Built {len(SOUNDS)} sounds.")


if __name__ == "__main__":
    main()
