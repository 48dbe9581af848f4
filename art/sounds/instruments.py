"""The voices that the music and the effects share. A pitched one takes hertz and seconds."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from art.sounds.synthesis import RATE, Sound, angle_of, chord, clock, contour, mix, noise, shape, strike

HIGHEST = RATE * 0.42


def ring(hertz: float, seconds: float, partials: Sequence[tuple[float, float, float]]) -> Sound:
    """A struck thing, from the pitch ratio, gain and share of the length of each of its partials."""
    return chord(
        gain * strike(np.sin(2 * np.pi * hertz * ratio * clock(seconds * life)))
        for ratio, gain, life in partials
        if hertz * ratio < HIGHEST
    )


def sustain(hertz: float, seconds: float, harmonics: Sequence[float], vibrato: float, rate: float = 5.1) -> Sound:
    """A held tone, whose vibrato grows over its first half second."""
    time = clock(seconds)
    angle = angle_of(hertz * (1 + vibrato * np.minimum(time * 2, 1) * np.sin(2 * np.pi * rate * time)))
    return chord(gain * np.sin(n * angle + n * n * rate) for n, gain in enumerate(harmonics, 1) if hertz * n < HIGHEST)


@cache
def harp(hertz: float, seconds: float) -> Sound:
    return ring(hertz, seconds, [(n, n**-1.35, n**-0.6) for n in range(1, 10)])


def chime(hertz: float, seconds: float) -> Sound:
    return ring(hertz, seconds, [(1, 1, 1), (2, 0.3, 0.6), (3, 0.1, 0.4), (4.16, 0.12, 0.2)])


def bell(hertz: float, seconds: float) -> Sound:
    partials = [(0.5, 0.4, 1), (1, 0.8, 0.9), (1.004, 0.3, 0.9), (1.19, 0.35, 0.7), (1.5, 0.2, 0.5), (2, 0.5, 0.5), (3, 0.2, 0.3)]
    return ring(hertz, seconds, [*partials, (4.07, 0.12, 0.18)])


def metal(hertz: float, seconds: float) -> Sound:
    return ring(hertz, seconds, [(1, 0.6, 1), (1.47, 0.5, 0.8), (2.09, 0.4, 0.6), (2.76, 0.3, 0.5), (3.92, 0.2, 0.3)])


@cache
def strings(hertz: float, seconds: float) -> Sound:
    harmonics = [1 / n / (1 + (hertz * n / 1500) ** 2) for n in range(1, 15)]
    players = [(0.996, 4.6, 0.25), (1, 5.2, 0.5), (1.0045, 5.7, 0.25)]
    section = chord(gain * sustain(hertz * detune, seconds + 0.5, harmonics, 0.003, rate) for detune, rate, gain in players)
    return shape(section, 0.4, 0.6)


@cache
def spiccato(hertz: float, seconds: float) -> Sound:
    harmonics = [1 / n / (1 + (hertz * n / 1300) ** 2) for n in range(1, 28)]
    return strike(sustain(hertz, seconds * 2.2, harmonics, 0), 0.012)


@cache
def flute(hertz: float, seconds: float) -> Sound:
    breath = noise(seconds + 0.1, hertz, hertz * 3) * 0.035
    return shape(sustain(hertz, seconds + 0.1, [1, 0.28, 0.13, 0.04, 0.02], 0.005) + breath, 0.07, 0.22)


@cache
def horn(hertz: float, seconds: float) -> Sound:
    """The upper harmonics arrive after the lower, as they do in brass."""
    warm = shape(sustain(hertz, seconds + 0.06, [0.8, 0.5, 0.22], 0.004), 0.03, 0.11)
    brassy = shape(sustain(hertz, seconds + 0.06, [0, 0.1, 0.2, 0.26, 0.18, 0.11, 0.06, 0.03], 0.004), 0.1, 0.16)
    return warm + brassy


@cache
def choir(hertz: float, seconds: float) -> Sound:
    formants = [(320, 0.6), (680, 1), (1080, 0.5), (2600, 0.08)]
    harmonics = [sum(gain / (1 + ((hertz * n - centre) / 130) ** 2) for centre, gain in formants) / n**0.5 for n in range(1, 15)]
    singers = [(0.995, 4.7), (1, 5.3), (1.006, 5.9)]
    return (
        shape(chord(sustain(hertz * detune, seconds + 0.3, harmonics, 0.006, rate) for detune, rate in singers), 0.25, 0.45) / 2
    )


def thump(start: float, end: float, seconds: float) -> Sound:
    """A falling tone, overdriven a little so that small speakers can play it."""
    hertz = end + (start - end) * np.exp(-clock(seconds) * 9 / seconds)
    return np.tanh(2 * strike(np.sin(angle_of(hertz))))


def drum(hertz: float, seconds: float) -> Sound:
    skin = ring(hertz, seconds, [(1.59, 0.5, 0.5), (2.14, 0.35, 0.4), (2.92, 0.25, 0.25)])
    return mix((0, 0.8, thump(hertz * 2, hertz, seconds)), (0, 0.6, skin), (0, 0.45, burst(0.06, 250, 1800)))


def burst(seconds: float, low: float, high: float, seed: int = 0) -> Sound:
    return strike(noise(seconds, low, high, seed), 0.001)


def crackle(seconds: float, count: int, low: float, high: float) -> Sound:
    """Small pops at random times, most of them faint."""
    random = np.random.default_rng(count)
    pops = [
        (random.uniform(0, seconds), random.uniform(0.35, 1) ** 3, burst(random.uniform(0.008, 0.035), low, high, seed))
        for seed in range(count)
    ]
    return mix(*pops)


def bubble(hertz: float, seconds: float) -> Sound:
    return strike(np.sin(angle_of(contour(seconds, hertz, hertz * 1.9))))


def bubbles(seconds: float, count: int, low: float, high: float) -> Sound:
    """Bubbles at random times and pitches. The big ones are lower, and last longer."""
    random = np.random.default_rng([count, round(low)])
    pitches = low * (high / low) ** random.random(count)
    return mix(*((random.uniform(0, seconds), random.uniform(0.3, 1), bubble(hertz, 2.4 / hertz**0.5)) for hertz in pitches))


def rattle(count: int, spacing: float, hertz: float) -> Sound:
    """An uneven run of dry knocks that dies away."""
    random = np.random.default_rng([count, round(hertz)])
    partials = [(1, 1, 1), (2.3, 0.6, 0.6), (3.7, 0.35, 0.4)]
    knocks = [ring(hertz * random.uniform(0.75, 1.3), 0.045, partials) for _ in range(count)]
    return mix(*(((n + random.uniform(0, 0.6)) * spacing, 1 - 0.7 * n / count, knock) for n, knock in enumerate(knocks)))
