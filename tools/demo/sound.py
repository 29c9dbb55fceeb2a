"""Rain, a drone and a few notes. Every part is periodic in the film's length, so the loop has no seam."""

import numpy as np
from scipy.fft import irfft, rfft, rfftfreq

RATE = 32000
PEAK = 0.3
# MIDI notes in D minor; None is a rest.
MELODY = [
    69,
    None,
    65,
    64,
    None,
    62,
    None,
    None,
    69,
    70,
    None,
    67,
    65,
    None,
    64,
    None,
    74,
    None,
    72,
    69,
    None,
    70,
    67,
    None,
    65,
    None,
    64,
    61,
    None,
    62,
    None,
    None,
]


def hertz(note: float) -> float:
    return 440 * 2 ** ((note - 69) / 12)


def rain(rng: np.random.Generator, samples: int) -> np.ndarray:
    frequency = rfftfreq(samples, 1 / RATE)
    drops = rng.normal(size=samples) * (1 + 9 * (rng.random(samples) < 0.002))
    hiss = irfft(rfft(drops) * frequency / (frequency + 400) ** 1.6 * np.exp(-frequency / 4500), samples)
    return hiss / hiss.std() * (1 + 0.25 * np.sin(np.arange(samples) * 6 * np.pi / samples))


def drone(rng: np.random.Generator, samples: int) -> np.ndarray:
    turn = np.arange(samples) * 2 * np.pi / samples
    voices = np.zeros(samples)
    for note, gain in ((38, 1), (45, 0.6), (50, 0.5), (53, 0.25), (57, 0.15)):
        cycles = round(hertz(note) * samples / RATE)
        swell = 0.6 + 0.4 * np.sin(turn * rng.integers(2, 7) + rng.uniform(0, 6))
        voices += gain * swell * (np.sin(turn * cycles) + 0.4 * np.sin(turn * (cycles + 17)))
    return voices


def notes(rng: np.random.Generator, samples: int) -> np.ndarray:
    """A vibraphone in a large room."""
    seconds = np.arange(6 * RATE) / RATE
    envelope = (1 - np.exp(-seconds * 150)) * np.exp(-seconds * 1.1) * (1 + 0.2 * np.sin(seconds * 28))
    dry = np.zeros(samples)
    for beat, note in enumerate(MELODY):
        if note is not None:
            phase = 2 * np.pi * hertz(note) * seconds
            bar = np.sin(phase) + 0.2 * np.sin(4 * phase) * np.exp(-seconds * 5)
            start = round((beat + 0.5) * samples / len(MELODY))
            dry[(start + np.arange(len(seconds))) % samples] += bar * envelope * rng.uniform(0.7, 1)
    room = rng.normal(size=len(seconds)) * np.exp(-seconds * 1.5)
    return dry + 0.5 * irfft(rfft(dry) * rfft(room / np.linalg.norm(room), samples), samples)


def soundtrack(rng: np.random.Generator, samples: int) -> np.ndarray:
    """Mono, float32 (samples,)."""
    mix = 0.07 * rain(rng, samples) + 0.14 * drone(rng, samples) + 0.6 * notes(rng, samples)
    # An AAC frame at either end of a file has no neighbour to overlap, so meet the seam in near silence.
    edge = np.minimum(np.arange(samples), np.arange(samples)[::-1])
    mix *= np.sin(np.minimum(edge / (0.03 * RATE), 1) * np.pi / 2)
    return (mix * PEAK / abs(mix).max()).astype(np.float32)
