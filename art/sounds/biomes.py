"""A loop for each biome past the first."""

import numpy as np

from art.sounds.instruments import bell, bubble, bubbles, burst, choir, crackle, drum, harp, rattle
from art.sounds.score import arpeggio, pitch
from art.sounds.synthesis import Sound, angle_of, band, clock, contour, hall, mix, noise, shape, wind, wrap

SECONDS = 12


def tide(turns: int, offset: float) -> Sound:
    """Rises and falls between 0 and 1, a whole number of times in the loop."""
    return 0.5 + 0.5 * np.sin(2 * np.pi * (turns * clock(SECONDS) / SECONDS + offset))


def drone(note: str) -> Sound:
    return np.sin(2 * np.pi * round(pitch(note) * SECONDS) / SECONDS * clock(SECONDS))


def crypt() -> Sound:
    """Dry bones close by, and a choir a long way off."""
    voices = mix(
        *((start, 1, shape(arpeggio(choir, notes, 7), 2.2, 2.6)) for start, notes in ((0, "D3 A3 F4"), (6, "Eb3 G3 Bb3")))
    )
    bones = mix((1.4, 1, rattle(7, 0.07, 820)), (5.2, 0.6, rattle(3, 0.16, 560)), (8.7, 0.9, rattle(11, 0.055, 1050)))
    whole = mix(
        (0, 0.1, hall(band(voices, 120, 1100), 3.5, 1.8)),
        (0, 1, hall(bones, 0.5, 0.25)),
        (3.6, 0.06, hall(bell(pitch("D3"), 5), 3, 1.5)),
        (0, 0.08, drone("D2")),
        (0, 0.04, noise(SECONDS, 400, 1200) * tide(2, 0.2)),
    )
    return wrap(whole, SECONDS)


def drowned() -> Sound:
    """Drips in a flooded hall, over the swell of deep water."""
    moan = shape(np.sin(angle_of(contour(3.5, 147, 196, 175, 131))), 1.4, 1.8)
    whole = mix(
        (0, 0.42, hall(bubbles(SECONDS, 19, 750, 1700), 2.6, 1)),
        (7.4, 0.2, hall(bubbles(0.9, 12, 200, 480), 1.5, 0.8)),
        (2, 0.06, hall(moan, 3, 1.2)),
        (0, 0.3, band(noise(SECONDS, 60, 240), 40, 400) * (0.3 + 0.7 * tide(2, 0))),
        (0, 0.07, noise(SECONDS, 450, 1300) * tide(3, 0.15) ** 3 * tide(17, 0) ** 2),
        (0, 0.09, drone("A1") * tide(1, 0.5)),
    )
    return wrap(whole, SECONDS)


def magma() -> Sound:
    """A rumble, thick bubbles and vents of steam."""
    events = mix(
        (0, 0.9, bubbles(SECONDS, 64, 130, 420)),
        *((start, 0.7, bubble(hertz, 0.35)) for start, hertz in ((1.9, 92), (6.1, 120), (10.3, 80))),
        *((start, 0.25, shape(burst(2.4, 2200, 5000), 0.3, 1)) for start in (2.1, 10.5)),
        (4.4, 0.4, drum(42, 2)),
    )
    whole = mix(
        (0, 0.6, noise(SECONDS, 35, 110) * (0.55 + 0.3 * tide(2, 0.1) + 0.15 * tide(7, 0))),
        (0, 0.1, noise(SECONDS, 150, 450) * tide(3, 0.5)),
        (0, 0.25, crackle(SECONDS, 110, 700, 2800)),
        (0, 0.9, hall(events, 1.2, 0.4)),
    )
    return wrap(whole, SECONDS)


def hollows() -> Sound:
    """Small legs on stone, and wind that sings in the webs."""
    runs = (0.9, 14, 2100), (3.8, 8, 2700), (4.5, 17, 1800), (8.2, 22, 2400), (10.6, 6, 1600)
    legs = mix(*((start, 1, rattle(count, 0.034, hertz)) for start, count, hertz in runs))
    gusts = (0, (420, 640, 560, 400)), (4, (520, 470, 830, 600)), (8, (380, 560, 700, 450))
    whistles = mix(
        *((start, 1, shape(noise(6, 2, 14, start) * np.sin(angle_of(contour(6, *hertz))), 2.5, 3)) for start, hertz in gusts)
    )
    threads = mix((2.6, 1, arpeggio(harp, "D6 Eb6", 1.4, 0.3)), (6.9, 1, harp(pitch("G#5"), 1.6)))
    whole = mix(
        (0, 0.22, hall(legs, 0.7, 0.4)),
        (0, 0.13, hall(whistles, 2, 0.6)),
        (0, 0.07, hall(threads, 2.4, 1.2)),
        (5, 0.07, shape(wind(6, 500, 1100, 600), 3, 3)),
        (0, 0.11, noise(SECONDS, 160, 480) * (0.35 + 0.65 * tide(2, 0.7))),
        (0, 0.05, drone("G#2") * tide(1, 0)),
    )
    return wrap(whole, SECONDS)


LOOPS = {"crypt": crypt, "drowned": drowned, "magma": magma, "hollows": hollows}
