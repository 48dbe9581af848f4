"""Oscillators, noise, envelopes, filters and reverberation.

Filters work on the spectrum, so they treat a sound as a circle: a loop stays a loop.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.signal import fftconvolve

Sound = NDArray[np.float64]
RATE = 22050


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Sound:
    return np.arange(samples(seconds), dtype=np.float64) / RATE


def rms(sound: Sound) -> float:
    return float(np.sqrt(np.mean(sound**2)))


def contour(seconds: float, *values: float) -> Sound:
    """Passes through evenly spaced values."""
    return np.asarray(np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values))


def angle_of(hertz: Sound) -> Sound:
    """The running phase of a tone whose pitch varies."""
    return 2 * np.pi * np.cumsum(hertz) / RATE


def shape(sound: Sound, attack: float, release: float) -> Sound:
    """Fades a sound in from silence and out to it."""
    time = np.arange(len(sound), dtype=np.float64) / RATE
    ramp = np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)
    return np.asarray(sound * np.sin(ramp * np.pi / 2) ** 2)


def strike(sound: Sound, attack: float = 0.002) -> Sound:
    """Gives a sound a sharp start, and a decay that lasts its length."""
    return shape(sound * np.exp(np.linspace(0, -5, len(sound))), attack, len(sound) / RATE / 4)


def band(sound: Sound, low: float, high: float) -> Sound:
    """Rolls off at 12 dB an octave below `low` and above `high`, and takes out any DC."""
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE)
    gain = hertz**2 / np.sqrt(hertz**4 + low**4) / np.sqrt(1 + (hertz / high) ** 4)
    return np.fft.irfft(np.fft.rfft(sound) * gain, len(sound))


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Sound:
    """A band of noise, about as loud as a sine."""
    sound = band(
        np.random.default_rng([seed, samples(seconds), round(low), round(high)]).uniform(-1, 1, samples(seconds)), low, high
    )
    return sound * 0.5 / rms(sound)


def wind(seconds: float, *hertz: float) -> Sound:
    """Noise whose centre glides through the given pitches."""
    return noise(seconds, 5, min(hertz) * 0.7) * np.sin(angle_of(contour(seconds, *hertz))) * 1.4


def mix(*layers: tuple[float, float, Sound]) -> Sound:
    """Sums layers of (start in seconds, gain, sound)."""
    total = np.zeros(max(samples(start) + len(sound) for start, _, sound in layers))
    for start, gain, sound in layers:
        total[samples(start) : samples(start) + len(sound)] += gain * sound
    return total


def chord(sounds: Iterable[Sound], spacing: float = 0) -> Sound:
    return mix(*((index * spacing, 1, sound) for index, sound in enumerate(sounds)))


def hall(sound: Sound, seconds: float, wet: float) -> Sound:
    """Adds a stone room's echo, in which high notes die first. The result is longer by about `seconds`."""
    echo = mix((0.018, 1, strike(noise(seconds, 160, 1500), 0.02)), (0.012, 0.6, strike(noise(seconds / 2, 1200, 4000), 0.01)))
    return mix((0, 1, sound), (0, wet, np.asarray(fftconvolve(sound, echo / np.linalg.norm(echo)), dtype=np.float64)))


def wrap(sound: Sound, seconds: float) -> Sound:
    """Makes a loop, by adding whatever rings past its end to its start."""
    length = samples(seconds)
    return np.asarray(np.pad(sound, (0, -len(sound) % length)).reshape(-1, length).sum(axis=0))
