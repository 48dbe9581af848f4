"""The sounds of boons, skills, traps and bosses. All but a boss's repeat often in a fight, so they are short and dry."""

import numpy as np

from art.sounds.effects import effect, growl
from art.sounds.instruments import bell, bubble, bubbles, burst, chime, crackle, drum, harp, horn, metal, rattle, thump
from art.sounds.score import arpeggio, pitch
from art.sounds.synthesis import Sound, angle_of, band, contour, hall, mix, noise, samples, shape, strike, wind


def cut(sound: Sound, seconds: float) -> Sound:
    """Fades a sound out early, echo and all, to keep its file small."""
    return shape(sound[: samples(seconds)], 0.001, seconds / 3)


@effect(-20)
def bone_crack() -> Sound:
    snaps = mix((0, 0.6, burst(0.025, 1500, 5500)), (0.022, 1, burst(0.06, 900, 4500)))
    return mix((0, 1, snaps), (0.02, 0.5, thump(520, 210, 0.09)), (0.03, 0.4, rattle(4, 0.025, 1150)))


@effect(-22)
def bone_rattle() -> Sound:
    return mix((0, 1, rattle(8, 0.032, 880)), (0.015, 0.5, rattle(5, 0.048, 1400)))


@effect(-20)
def wave() -> Sound:
    swell = shape(wind(0.32, 280, 750, 420), 0.1, 0.2)
    foam = shape(noise(0.32, 1300, 4200), 0.06, 0.26)
    return cut(mix((0, 1, swell), (0.08, 0.55, foam), (0.1, 0.3, bubbles(0.2, 8, 450, 1300))), 0.4)


@effect(-24)
def drip() -> Sound:
    return mix((0, 1, bubble(pitch("A5"), 0.09)), (0.075, 0.35, bubble(pitch("D6"), 0.07)))


@effect(-22)
def ignite() -> Sound:
    flare = shape(wind(0.26, 320, 1100, 700), 0.05, 0.2)
    return mix((0, 0.6, burst(0.04, 2500, 6000)), (0.01, 1, flare), (0.04, 0.9, crackle(0.22, 10, 1400, 4500)))


@effect(-18)
def fire_burst() -> Sound:
    roar = strike(noise(0.38, 140, 1100), 0.015)
    return mix((0, 0.6, thump(210, 62, 0.26)), (0, 1.4, roar), (0.04, 0.6, strike(crackle(0.3, 24, 1000, 4200))))


@effect(-23)
def silk() -> Sound:
    thread = strike(np.sin(angle_of(contour(0.14, 700, 1700, 2100))), 0.008)
    return mix((0, 1, strike(wind(0.2, 1700, 4200, 3000), 0.02)), (0, 0.25, thread), (0.07, 0.2, harp(pitch("A5"), 0.14)))


@effect(-25)
def skitter() -> Sound:
    return mix((0, 1, rattle(10, 0.022, 2300)), (0, 0.6, crackle(0.22, 12, 2500, 6000)))


@effect(-20)
def ward() -> Sound:
    rise = shape(np.sin(angle_of(contour(0.16, pitch("D4"), pitch("D5")))), 0.04, 0.07)
    return mix((0, 0.35, rise), (0.08, 0.25, metal(pitch("D5"), 0.2)), (0.08, 0.5, arpeggio(chime, "D5 A5 D6", 0.26, 0.025)))


@effect(-20)
def whirl() -> Sound:
    turns = 0.55 - 0.45 * np.cos(angle_of(contour(0.38, 9, 14)))
    edge = np.sin(angle_of(contour(0.38, 1900, 2350, 2100)))
    return shape((wind(0.38, 650, 1700, 1400, 800) + 0.1 * edge) * turns, 0.03, 0.12)


@effect(-21)
def plate() -> Sound:
    latch = mix((0, 0.8, drum(150, 0.13)), (0, 0.6, burst(0.025, 1200, 3800)))
    return mix((0, 0.5, burst(0.02, 900, 3000)), (0, 0.25, shape(noise(0.08, 180, 800), 0.01, 0.03)), (0.07, 1, latch))


@effect(-19)
def trap() -> Sound:
    coil = strike(np.sin(angle_of(contour(0.22, 240, 380)) + 2.5 * np.sin(angle_of(contour(0.22, 42, 28)))))
    snap = mix((0, 0.8, burst(0.07, 1500, 5500)), (0, 0.6, metal(1250, 0.2)), (0, 0.5, thump(340, 140, 0.09)))
    return mix((0, 0.45, metal(1900, 0.03)), (0.05, 1, snap), (0.06, 0.35, coil))


@effect(-15)
def roar() -> Sound:
    roar = shape(band(growl(0.8, 62, 92, 98, 70) * (1 + noise(0.8, 15, 45)), 70, 1200), 0.12, 0.4)
    drums = mix((0, 0.8, drum(pitch("A1"), 0.4)), (0.24, 1, drum(pitch("D2"), 0.8)))
    return cut(hall(mix((0, 1, drums), (0.2, 0.4, roar), (0.24, 0.35, arpeggio(horn, "D3 A3 Eb4", 0.55))), 0.6, 0.35), 1.25)


@effect(-14)
def downfall() -> Sound:
    cry = shape(band(growl(0.7, 210, 170, 95, 48) * (1 + noise(0.7, 15, 45)), 70, 1800), 0.02, 0.4)
    fall = mix((0, 1, drum(50, 0.7)), (0, 0.8, burst(0.6, 90, 800)), (0, 0.45, bell(pitch("D3"), 1)))
    rubble = strike(crackle(0.6, 44, 500, 2800))
    blow = mix((0, 0.8, thump(240, 60, 0.35)), (0, 0.7, burst(0.18, 500, 3200)))
    return cut(hall(mix((0, 1, blow), (0, 0.55, cry), (0.46, 1, fall), (0.5, 1, rubble)), 0.6, 0.3), 1.25)
