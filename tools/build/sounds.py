"""Synthesise the sounds in assets/sounds: python -m tools.build.sounds"""

import math
import random
import struct
import wave
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "sounds"
RATE = 22_050
ATTACK = 0.006  # Seconds. A note that starts at full strength clicks.

# Pitches in hertz, all from one scale so that sounds which overlap still agree.
C4, E4, G4, A4 = 261.63, 329.63, 392.0, 440.0
C5, E5, G5, A5 = 523.25, 659.26, 783.99, 880.0
C6, E6, G6 = 1046.5, 1318.5, 1568.0


class Note(NamedTuple):
    start: float  # seconds
    length: float  # seconds
    pitch: float
    bend: float = 1.0  # the last pitch, as a multiple of the first
    level: float = 1.0
    rattle: float = 0.0  # how much of it is noise, as in a snare drum or a clap


def run_of(pitches: tuple[float, ...], gap: float, length: float) -> list[Note]:
    return [Note(gap * step, length, pitch) for step, pitch in enumerate(pitches)]


def applause() -> list[Note]:
    """Many claps, thinning out."""
    chance = random.Random(1)
    starts = (chance.triangular(0.05, 1.7, 0.35) for _ in range(170))
    return [
        Note(at, 0.05, C5, level=chance.uniform(0.3, 0.8) * (2 - at), rattle=1) for at in starts
    ]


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
        run_of((C5, E5, G5), 0.1, 0.25) + [Note(0.32, 0.65, pitch) for pitch in (E5, G5, C6)],
    ),
    # It dips, then comes to rest on a major chord: "never mind".
    "lose": (
        0.26,
        [Note(0, 0.3, G4), Note(0.18, 0.3, E4)] + [Note(0.38, 0.55, p) for p in (C4, E4, G4)],
    ),
    "streak": (0.30, run_of((G5, C6, E6, G6), 0.055, 0.2)),
    "overtake": (0.22, [Note(0, 0.24, G4, bend=3, rattle=0.25)]),
    "finish": (
        0.36,
        run_of((G5, G5, G5), 0.09, 0.1) + [Note(0.29, 0.65, p) for p in (C5, G5, C6, E6)],
    ),
    # Two seconds of roll that swell towards the winner's name.
    "drum": (0.34, [Note(n / 22, 0.11, G4 / 2, 0.9, 0.3 + n / 60, 0.7) for n in range(42)]),
    "cheer": (0.36, applause() + [Note(0, 0.9, p) for p in (C5, E5, G5, C6)]),
    "sticker": (0.30, [Note(0, 0.09, C5, bend=2), *(Note(0.11, 0.45, p) for p in (C6, G6))]),
    "star": (0.26, [Note(0, 0.1, C6), Note(0.05, 0.3, E6)]),
}


def strike(note: Note) -> list[float]:
    """One note, like a wooden bar: it swells quickly and dies away to nothing."""
    count = round(note.length * RATE)
    samples = []
    phase = noise = 0.0
    chance = random.Random(note.start)  # seeded, so that every build gives the same file
    for index in range(count):
        progress = index / count
        phase += math.tau * note.pitch * note.bend**progress / RATE
        level = min(1, index / (ATTACK * RATE)) ** 2 * (1 - progress) ** 2.5
        # The octave above lets small speakers carry the low notes.
        tone = math.sin(phase) + 0.3 * (1 - progress) * math.sin(2 * phase)
        noise = 0.5 * noise + chance.uniform(-1, 1)  # smoothed, to take the hiss off
        samples.append(note.level * level * ((1 - note.rattle) * tone + note.rattle * noise))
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
