"""Synthesise every sound effect. The tunes share one pentatonic scale, so overlaps stay sweet.

python assets/tools/make_sounds.py
"""

import argparse
import itertools
import math
import random
import struct
import wave
from pathlib import Path

SOUNDS = Path(__file__).parent.parent / "lantable_assets" / "sounds"
RATE = 44100
HIGHEST_PEAK = 0.6  # Leaves room for sounds that play together.

# Loudness, as the RMS of the loudest twentieth of a second.
FAINT, QUIET, CLEAR, CALLING = 0.035, 0.06, 0.11, 0.16

Samples = list[float]
# Each partial is (frequency ratio, amplitude, how many times faster than the note it dies).
Timbre = tuple[tuple[float, float, float], ...]

WOOD: Timbre = ((1, 1, 1), (2.57, 0.35, 2), (4.2, 0.12, 3))
MARIMBA: Timbre = ((1, 1, 1), (4, 0.22, 3.5), (9.9, 0.04, 8))
CHIME: Timbre = ((1, 1, 1), (1.003, 0.3, 1), (2, 0.25, 1.6), (3, 0.08, 2.5), (5.4, 0.04, 5))
GLASS: Timbre = ((1, 1, 1), (1.004, 0.5, 1.1), (2.32, 0.5, 1.8), (3.9, 0.2, 3), (5.6, 0.08, 5))
GONG: Timbre = ((1, 1, 1), (1.01, 0.5, 1), (2, 0.6, 1.2), (2.76, 0.35, 1.6), (4.07, 0.2, 2.4))
ZITHER: Timbre = tuple((n, abs(math.sin(n * 0.6)) / n**1.4, 0.7 + 0.3 * n) for n in range(1, 9))

SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "G": -2, "A": 0}


def pitch(name: str) -> float:
    return 440 * math.pow(2, int(name[1]) - 4 + SEMITONES_FROM_A[name[0]] / 12)


def note(timbre: Timbre, name: str, seconds: float, bend: float = 0) -> Samples:
    """A struck note that dies away in `seconds` while it slides by `bend` semitones."""
    count = int(seconds * RATE)
    step = math.tau * pitch(name) / RATE
    phases = itertools.accumulate(step * math.pow(2, bend * i / count / 12) for i in range(count))
    return faded(
        [
            sum(
                level * math.exp(-5.5 * haste * i / count) * math.sin(ratio * phase)
                for ratio, level, haste in timbre
            )
            for i, phase in enumerate(phases)
        ]
    )


def swish(seconds: float, start_hz: float, end_hz: float, seed: int = 0) -> Samples:
    """Paper sliding: noise through a moving band-pass filter, swelling early."""
    noise = random.Random(seed)
    count = int(seconds * RATE)
    low = band = smooth = 0.0
    samples = []
    for i in range(count):
        progress = i / count
        tuning = 2 * math.sin(math.pi * (start_hz + (end_hz - start_hz) * progress) / RATE)
        low += tuning * band
        band += tuning * (noise.uniform(-1, 1) - low - band)
        smooth += 0.4 * (band - smooth)
        samples.append(smooth * math.sin(math.pi * math.sqrt(progress)) ** 2)
    return samples


def faded(samples: Samples) -> Samples:
    """Ramp both ends to zero, because a sudden edge is heard as a click."""
    attack, release, last = 0.002 * RATE, len(samples) / 6, len(samples) - 1
    return [value * min(1, i / attack, (last - i) / release) for i, value in enumerate(samples)]


def mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Add up (start in seconds, gain, samples) parts."""
    total = [0.0] * max(int(start * RATE) + len(samples) for start, _, samples in parts)
    for start, gain, samples in parts:
        for i, value in enumerate(samples, int(start * RATE)):
            total[i] += gain * value
    return total


def tune(timbre: Timbre, names: str, gap: float, ring: float) -> Samples:
    return mix(*((i * gap, 1, note(timbre, name, ring)) for i, name in enumerate(names.split())))


def in_room(samples: Samples) -> Samples:
    reflections = ((0, 1), (0.031, 0.16), (0.053, 0.12), (0.089, 0.09), (0.137, 0.05))
    return mix(*((delay, gain, samples) for delay, gain in reflections))


def levelled(samples: Samples, loudness: float) -> Samples:
    window = RATE // 20
    energy = [0.0, *itertools.accumulate(value * value for value in samples + [0.0] * window)]
    loudest = max(after - before for before, after in zip(energy, energy[window:], strict=False))
    gain = min(loudness / math.sqrt(loudest / window), HIGHEST_PEAK / max(map(abs, samples)))
    return [gain * value for value in samples]


def handling() -> dict[str, tuple[float, Samples]]:
    """Buttons and cards: heard all the time, so dry and low."""
    tap = note(WOOD, "G3", 0.07, bend=-3)
    riffle = [
        (0.5 * (i / 18) ** 0.8, 0.5 + i / 30, swish(0.035, 1700 + 50 * i, 2400, seed=i))
        for i in range(18)
    ]
    return {
        "click": (FAINT, note(WOOD, "A5", 0.045, bend=-2)),
        "tick": (FAINT, note(WOOD, "E6", 0.035)),
        "deal": (FAINT, swish(0.13, 1400, 3200)),
        "card": (QUIET, mix((0, 1, swish(0.08, 2600, 1300)), (0.035, 0.5, tap))),
        "discard": (FAINT, mix((0, 1, swish(0.22, 2600, 600)), (0.16, 0.15, tap))),
        "shuffle": (FAINT, mix(*riffle, (0.54, 0.8, swish(0.16, 2000, 900)), (0.68, 0.3, tap))),
        "refuse": (QUIET, tune(WOOD, "E4 C4", 0.085, 0.13)),
        "chat": (QUIET, note(MARIMBA, "E5", 0.14, bend=9)),
    }


def moments() -> dict[str, tuple[float, Samples]]:
    clink = mix((0, 1, note(GLASS, "A6", 0.9)), (0.012, 0.7, note(GLASS, "D7", 0.7)))
    snap = mix((0, 1, swish(0.05, 3500, 1500)), (0.01, 0.5, note(ZITHER, "A4", 0.35, bend=-7)))
    drum = note(WOOD, "A2", 0.25, bend=-4)
    sounds = {
        "join": (CLEAR, tune(MARIMBA, "C5 E5 G5", 0.07, 0.35)),
        "your-turn": (CALLING, tune(CHIME, "G5 C6", 0.14, 0.7)),
        "toast": (CLEAR, mix((0, 1, clink), (0.13, 0.4, note(GLASS, "E7", 0.6)))),
        "invite": (CLEAR, mix((0, 1, tune(ZITHER, "E5 G5", 0.1, 0.5)),
                              (0.2, 1, note(ZITHER, "A5", 0.6)))),
        "date": (CLEAR, mix((0, 1, tune(ZITHER, "C4 G4 C5 D5 E5 G5", 0.06, 0.8)),
                            (0.4, 0.6, tune(CHIME, "C6 E6", 0.02, 0.8)))),
        "busy": (CLEAR, tune(MARIMBA, "G4 G4 D4", 0.11, 0.22)),
        "break-up": (CLEAR, mix((0, 1, snap), (0.16, 0.7, tune(ZITHER, "E4 C4 A3", 0.13, 0.7)))),
        "charm-up": (QUIET, tune(CHIME, "E5 A5 E6", 0.055, 0.35)),
        "charm-down": (QUIET, tune(MARIMBA, "E5 C5 A4", 0.08, 0.3)),
        "grace": (CLEAR, tune(CHIME, "G5 A5 C6 D6 E6 G6", 0.05, 0.7)),
        "match-point": (CALLING, mix((0, 1, drum), (0.15, 0.7, drum),
                                     (0.4, 0.7, note(GONG, "A3", 1.4)),
                                     (0.45, 0.3, tune(ZITHER, "A4 D5 E5 A5", 0.08, 0.9)))),
        "victory": (CALLING, mix((0, 1, tune(MARIMBA, "G4 C5 E5 G5 E5 G5", 0.11, 0.4)),
                                 (0.7, 0.8, tune(ZITHER, "C4 G4 E5", 0.02, 1.4)),
                                 (0.7, 0.6, tune(CHIME, "C6 E6 G6", 0.09, 1.2)))),
        "defeat": (CLEAR, mix((0, 1, tune(ZITHER, "E5 D5 C5", 0.22, 0.7)),
                              (0.7, 0.8, tune(ZITHER, "A3 E4 A4", 0.03, 1.1)))),
    }  # fmt: skip
    return {name: (loudness, in_room(samples)) for name, (loudness, samples) in sounds.items()}


def write_wave(path: Path, samples: Samples) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(b"".join(struct.pack("=h", round(32767 * value)) for value in samples))


def main() -> None:
    parser = argparse.ArgumentParser(description="Synthesise every sound effect.")
    parser.add_argument("--out", type=Path, default=SOUNDS, help="where to write the WAV files")
    folder = parser.parse_args().out
    folder.mkdir(parents=True, exist_ok=True)
    for name, (loudness, samples) in (handling() | moments()).items():
        write_wave(folder / f"{name}.wav", levelled(samples, loudness))


if __name__ == "__main__":
    main()
