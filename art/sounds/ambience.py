"""The dungeon's loop: a low drone, a draught, torches, dripping water and far-off stone and chains."""

import numpy as np

from art.sounds.instruments import crackle, drum, metal
from art.sounds.score import pitch
from art.sounds.synthesis import Sound, angle_of, chord, clock, contour, hall, mix, noise, strike, wrap

SECONDS = 28
DRIPS = [(2.1, 980), (6.7, 1240), (7.3, 860), (13.9, 1100), (18.2, 920), (23.4, 1320), (24.3, 1010)]


def tide(turns: int, offset: float) -> Sound:
    """Rises and falls between 0 and 1, a whole number of times in the loop."""
    return 0.5 + 0.5 * np.sin(2 * np.pi * (turns * clock(SECONDS) / SECONDS + offset))


def drone(note: str, turns: int, offset: float) -> Sound:
    whole_cycles = round(pitch(note) * SECONDS) / SECONDS
    return np.sin(2 * np.pi * whole_cycles * clock(SECONDS)) * (0.25 + 0.75 * tide(turns, offset))


def render() -> Sound:
    events = mix(
        *((start, 0.45, strike(np.sin(angle_of(contour(0.09, hertz, hertz * 1.9))))) for start, hertz in DRIPS),
        (10.2, 0.5, drum(48, 1.6)),
        (20.1, 0.1, chord((metal(hertz, 0.3) for hertz in (820, 910, 760, 870, 800)), 0.13)),
    )
    whole = mix(
        (0, 0.16, drone("D2", 2, 0)),
        (0, 0.1, drone("A2", 3, 0.3)),
        (0, 0.08, drone("D3", 5, 0.6)),
        (0, 0.045, drone("F3", 1, 0.1)),
        (0, 0.02, drone("E4", 2, 0.55)),
        (0, 0.16, noise(SECONDS, 50, 170)),
        (0, 0.13, noise(SECONDS, 260, 420) * tide(3, 0) ** 2),
        (0, 0.05, noise(SECONDS, 600, 800) * tide(2, 0.4) ** 3),
        (0, 0.3, crackle(SECONDS, 170, 900, 3600)),
        (0, 0.6, hall(events, 2.6, 1.3)),
    )
    return wrap(whole, SECONDS)
