"""A sound for each action. The pitched ones are in D, like the music; those that repeat most are short and dry."""

from collections.abc import Callable

import numpy as np

from art.sounds.instruments import bell, bubbles, burst, chime, choir, crackle, drum, harp, horn, metal, rattle, strings, thump
from art.sounds.score import arpeggio, pitch
from art.sounds.synthesis import Sound, angle_of, band, chord, contour, hall, mix, noise, shape, strike, wind

Recipe = Callable[[], Sound]
EFFECTS: dict[str, tuple[Recipe, float]] = {}


def effect(level: float) -> Callable[[Recipe], Recipe]:
    """Registers a recipe under its own name, with the loudness of its loudest moment in dBFS."""

    def register(recipe: Recipe) -> Recipe:
        EFFECTS[recipe.__name__.replace("_", "-")] = recipe, level
        return recipe

    return register


def growl(seconds: float, *hertz: float) -> Sound:
    angle = angle_of(contour(seconds, *hertz))
    return np.sin(angle + 1.8 * np.sin(angle) + 0.7 * np.sin(angle / 2))


def chain(links: int, spacing: float) -> Sound:
    return chord((metal(560 + link * 137 % 190, 0.09) for link in range(links)), spacing)


@effect(-21)
def swing() -> Sound:
    return mix((0, 1, shape(wind(0.22, 600, 2000, 1200, 600), 0.07, 0.15)), (0.05, 0.06, metal(2100, 0.2)))


@effect(-18)
def kick() -> Sound:
    return mix((0, 0.6, shape(wind(0.2, 350, 950, 400), 0.06, 0.13)), (0.07, 0.8, drum(92, 0.22)))


@effect(-16)
def hit() -> Sound:
    return hall(mix((0, 0.8, thump(380, 120, 0.14)), (0, 0.9, burst(0.1, 700, 3800)), (0, 0.45, metal(930, 0.17))), 0.22, 0.2)


@effect(-15)
def kill() -> Sound:
    embers = strike(crackle(0.28, 22, 1200, 4500))
    cry = strike(growl(0.28, 440, 260, 130, 80))
    return mix(
        (0, 0.8, thump(260, 65, 0.26)),
        (0, 0.7, burst(0.3, 300, 2400)),
        (0, 0.6, cry),
        (0.08, 1.3, embers),
        (0.07, 0.2, chime(pitch("A5"), 0.38)),
    )


@effect(-14)
def hurt() -> Sound:
    groan = strike(growl(0.34, 250, 185, 140, 120), 0.01)
    return mix((0, 0.7, thump(200, 70, 0.22)), (0, 0.9, groan), (0, 0.6, metal(410, 0.26)), (0, 0.5, burst(0.09, 400, 2200)))


@effect(-15)
def death() -> Sound:
    armour = mix((0, 0.8, drum(62, 0.6)), (0, 0.35, chain(3, 0.09)))
    lament = arpeggio(horn, "A3 F3 E3", 0.24, 0.2)
    layers = (0, 0.7, drum(80, 0.4)), (0, 0.3, lament), (0.58, 1, armour), (0.6, 0.5, bell(pitch("D3"), 2.2))
    return hall(mix(*layers, (0.55, 0.3, arpeggio(strings, "D3 F3 A3", 0.9))), 1.3, 0.4)


@effect(-19)
def dash() -> Sound:
    return mix(
        (0, 1, shape(wind(0.32, 500, 1500, 2400, 2900), 0.03, 0.28)), (0.02, 0.2, arpeggio(chime, "A5 D6 E6 A6", 0.3, 0.035))
    )


@effect(-33)
def step() -> Sound:
    return mix((0, 0.6, thump(190, 105, 0.06)), (0, 0.6, burst(0.06, 350, 1500)), (0.025, 0.2, burst(0.05, 1400, 3200)))


@effect(-18)
def chest() -> Sound:
    creak = shape(growl(0.14, 150, 210, 300), 0.03, 0.06)
    coins = chord((metal(hertz, 0.14) for hertz in (2300, 2750, 2480, 3050, 2600)), 0.055)
    reward = arpeggio(chime, "D5 A5 D6 F#6", 0.6, 0.06)
    return hall(mix((0, 0.6, drum(170, 0.09)), (0.02, 0.16, creak), (0.1, 0.5, reward), (0.14, 0.16, coins)), 0.5, 0.25)


@effect(-19)
def heal() -> Sound:
    return hall(mix((0, 0.6, arpeggio(harp, "F4 A4 C5 F5 A5", 0.7, 0.065)), (0, 0.25, arpeggio(choir, "F4 C5", 0.4))), 0.7, 0.4)


@effect(-21)
def door_open() -> Sound:
    grind = shape(noise(0.65, 90, 420), 0.08, 0.2)
    return hall(
        mix((0, 0.5, metal(300, 0.2)), (0, 0.5, grind), (0.08, 0.25, chain(8, 0.065)), (0.6, 0.6, drum(105, 0.25))), 0.7, 0.3
    )


@effect(-18)
def door_shut() -> Sound:
    slam = mix((0, 1, drum(64, 0.5)), (0, 0.7, metal(205, 0.65)), (0, 0.5, burst(0.2, 300, 2200)), (0.11, 0.25, metal(290, 0.25)))
    return hall(mix((0, 0.2, chain(4, 0.035)), (0.15, 1, slam)), 0.8, 0.35)


@effect(-23)
def stair() -> Sound:
    treads = chord((0.8**tread * drum(190 - 16 * tread, 0.09) for tread in range(5)), 0.115)
    return hall(mix((0, 1, treads), (0, 0.16, shape(wind(0.8, 750, 500, 280), 0.3, 0.45))), 0.8, 0.45)


@effect(-16)
def clear() -> Sound:
    call, answer = arpeggio(horn, "A3 D4 E4", 0.13, 0.12), arpeggio(horn, "D3 A3 D4 F#4 A4", 0.65)
    sparkle = arpeggio(chime, "D5 F#5 A5 D6", 1.1, 0.07)
    return hall(mix((0, 0.5, call), (0.38, 0.25, answer), (0.38, 0.6, drum(pitch("D2"), 0.6)), (0.38, 0.3, sparkle)), 1.1, 0.4)


@effect(-17)
def pick() -> Sound:
    rise = arpeggio(harp, "D4 A4 D5 E5 A5", 0.6, 0.04)
    return hall(mix((0, 0.4, thump(220, 110, 0.2)), (0, 0.5, rise), (0.2, 0.35, arpeggio(chime, "A5 D6", 0.8))), 0.7, 0.35)


@effect(-16)
def circle() -> Sound:
    quiver = 0.65 + 0.35 * np.sin(angle_of(contour(0.75, 8, 22)))
    tritone = chord(np.sin(angle_of(contour(0.75, hertz, hertz * 1.12, hertz * 1.5))) for hertz in (pitch("D4"), pitch("G#4")))
    return hall(shape(tritone * quiver + 0.5 * wind(0.75, 500, 800, 1600), 0.06, 0.2), 0.4, 0.25)


@effect(-15)
def blast() -> Sound:
    debris = strike(crackle(0.6, 40, 700, 3200))
    return hall(
        mix((0, 1, thump(170, 44, 0.6)), (0, 1.2, burst(0.75, 90, 750)), (0, 0.6, burst(0.2, 600, 3000)), (0.08, 1, debris)),
        0.6,
        0.3,
    )


@effect(-14)
def phase() -> Sound:
    roar = shape(band(growl(1.2, 70, 104, 96, 58) * (1 + noise(1.2, 15, 45)), 70, 1200), 0.08, 0.7)
    voices = arpeggio(choir, "D3 A3 Eb4", 0.9)
    return hall(mix((0, 1, drum(52, 1)), (0, 0.55, bell(pitch("D3"), 2)), (0, 0.55, roar), (0.05, 0.35, voices)), 1.2, 0.4)


@effect(-18)
def summon() -> Sound:
    rising = shape(growl(0.45, 90, 130, 260) + wind(0.45, 350, 600, 1500), 0.35, 0.06)
    return hall(mix((0, 0.4, rising), (0.4, 0.6, thump(330, 110, 0.2)), (0.4, 0.3, arpeggio(chime, "D5 G#5", 0.5))), 0.6, 0.4)


@effect(-17)
def revive() -> Sound:
    rise = arpeggio(harp, "D4 F#4 A4 D5 F#5 A5 D6", 0.9, 0.07)
    return hall(
        mix((0, 0.5, rise), (0.1, 0.3, arpeggio(choir, "D4 F#4 A4", 0.8)), (0.5, 0.25, chime(pitch("A6"), 0.9))), 1.1, 0.45
    )


@effect(-19)
def brazier() -> Sound:
    flare = strike(wind(1.1, 220, 700, 420, 300, 260), 0.12)
    warmth = arpeggio(chime, "D4 A4", 1.1, 0.12)
    return hall(
        mix((0, 1.6, flare), (0, 0.4, thump(120, 65, 0.35)), (0.1, 0.4, crackle(0.9, 18, 1000, 4000)), (0.14, 0.22, warmth)),
        0.6,
        0.3,
    )


@effect(-22)
def shoot() -> Sound:
    return mix(
        (0, 0.7, harp(pitch("D3"), 0.16)), (0, 0.5, burst(0.03, 900, 3500)), (0.01, 0.6, strike(wind(0.24, 2600, 1100), 0.03))
    )


@effect(-23)
def impact() -> Sound:
    return mix((0, 0.8, thump(420, 150, 0.1)), (0, 0.8, burst(0.07, 500, 2600)), (0.03, 0.2, rattle(3, 0.03, 700)))


@effect(-18)
def block() -> Sound:
    clang = mix((0, 0.8, metal(620, 0.36)), (0, 0.4, metal(1480, 0.25)), (0, 0.5, burst(0.04, 1500, 5000)))
    return hall(mix((0, 1, clang), (0, 0.4, thump(260, 150, 0.08))), 0.22, 0.2)


@effect(-20)
def snare() -> Sound:
    stretch = shape(growl(0.3, 170, 230, 390) * (0.6 + 0.4 * np.sin(angle_of(contour(0.3, 22, 45)))), 0.04, 0.15)
    return mix((0, 1, strike(wind(0.16, 2200, 600))), (0.05, 0.35, stretch), (0.04, 0.5, crackle(0.28, 16, 1500, 4500)))


@effect(-17)
def loot() -> Sound:
    rise = arpeggio(harp, "A4 D5 F#5 A5", 0.5, 0.07)
    return hall(mix((0, 0.4, chain(2, 0.06)), (0.1, 0.5, rise), (0.36, 0.35, arpeggio(chime, "D6 F#6 A6", 0.7, 0.03))), 0.5, 0.3)


@effect(-21)
def buy() -> Sound:
    coins = chord((metal(hertz, 0.12) for hertz in (2500, 2150, 2900, 2350)), 0.045)
    return mix((0, 0.4, drum(190, 0.07)), (0, 0.4, coins), (0.16, 0.5, arpeggio(chime, "A5 D6", 0.4, 0.07)))


@effect(-18)
def kindle() -> Sound:
    flare = strike(wind(0.7, 300, 1200, 700, 450), 0.07)
    glow = arpeggio(chime, "D5 E5 A5", 0.7, 0.08)
    return hall(mix((0, 1.3, flare), (0.05, 0.5, crackle(0.6, 14, 1200, 4500)), (0.12, 0.3, glow)), 0.5, 0.3)


@effect(-19)
def plunge() -> Sound:
    fall = shape(wind(0.65, 1700, 800, 300) + 0.35 * np.sin(angle_of(contour(0.65, 760, 420, 170))), 0.04, 0.45)
    return hall(mix((0, 0.7, fall), (0.55, 0.6, drum(58, 0.4))), 0.7, 0.5)


@effect(-22)
def burn() -> Sound:
    sizzle = strike(noise(0.5, 2400, 5500), 0.02)
    return mix((0, 0.7, sizzle), (0, 0.8, strike(wind(0.35, 300, 650, 280), 0.03)), (0, 0.6, crackle(0.38, 20, 900, 3800)))


@effect(-21)
def choke() -> Sound:
    gulps = chord((band(strike(growl(0.17, hertz, hertz * 0.6), 0.02), 90, 700) for hertz in (230, 190)), 0.18)
    return mix((0, 1, gulps), (0.05, 0.4, bubbles(0.4, 11, 300, 900)))


@effect(-22)
def splash() -> Sound:
    spray = strike(noise(0.45, 900, 4200), 0.025)
    return mix((0, 0.5, thump(260, 110, 0.12)), (0, 1, spray), (0.06, 0.3, bubbles(0.35, 13, 500, 1700)))


@effect(-18)
def portal() -> Sound:
    swirl = shape(wind(0.9, 300, 700, 1900, 900) * (0.65 + 0.35 * np.sin(angle_of(contour(0.9, 5, 16)))), 0.35, 0.4)
    shimmer = arpeggio(chime, "D5 E5 F#5 G#5 Bb5 D6", 0.6, 0.08)
    return hall(mix((0, 0.7, swirl), (0, 0.2, arpeggio(choir, "D4 A4", 0.6)), (0.2, 0.25, shimmer)), 0.7, 0.45)


@effect(-18)
def curse() -> Sound:
    sinking = chord(np.sin(angle_of(contour(0.9, hertz, hertz * 0.94, hertz * 0.7))) for hertz in (pitch("D5"), pitch("Eb5")))
    whisper = shape(wind(0.8, 3000, 1800, 2400, 1200), 0.2, 0.5)
    return hall(
        mix((0, 0.5, arpeggio(choir, "D3 G#3 Eb4", 0.65)), (0, 0.2, shape(sinking, 0.08, 0.6)), (0, 0.2, whisper)), 0.7, 0.4
    )


@effect(-20)
def glyph() -> Sound:
    hum = shape(growl(0.5, 147, 147) * (0.6 + 0.4 * np.sin(angle_of(contour(0.5, 26, 12)))), 0.03, 0.4)
    return hall(
        mix((0, 0.3, hum), (0, 0.5, burst(0.05, 2000, 5500)), (0, 0.4, arpeggio(chime, "G#5 D6 G#6", 0.45, 0.06))), 0.4, 0.35
    )


@effect(-15)
def collapse() -> Sound:
    falls = mix(*((start, 1 - start / 2, drum(hertz, 0.6)) for start, hertz in ((0.1, 58), (0.36, 76), (0.55, 49), (0.95, 66))))
    rumble = shape(noise(1.7, 50, 380), 0.12, 1.2)
    rubble = shape(crackle(1.6, 90, 400, 2400), 0.1, 0.9)
    return hall(mix((0, 0.8, burst(0.14, 700, 3500)), (0, 0.7, falls), (0, 0.9, rumble), (0.1, 0.8, rubble)), 0.7, 0.35)


@effect(-15)
def victory() -> Sound:
    chords = (0.39, "Bb3 D4 F4 Bb4", 0.34), (0.78, "C4 E4 G4 C5", 0.34), (1.17, "D3 A3 F#4 A4 D5", 1.1)
    fanfare = mix(*((start, 1, arpeggio(horn, notes, seconds)) for start, notes, seconds in chords))
    drums = chord((drum(pitch(note), 0.6) for note in ("Bb1", "C2", "D2")), 0.39)
    sparkle = arpeggio(chime, "D5 F#5 A5 D6 F#6 A6", 1.2, 0.08)
    call = arpeggio(horn, "A4 A4 A4", 0.08, 0.13)
    return hall(mix((0, 0.45, call), (0, 0.25, fanfare), (0.39, 0.55, drums), (1.17, 0.25, sparkle)), 1.1, 0.4)


@effect(-16)
def defeat() -> Sound:
    lament = mix((0, 1, arpeggio(horn, "A3 G3 Eb3", 0.42, 0.42)), (1.26, 1, horn(pitch("D3"), 1)))
    chords = mix((0, 1, arpeggio(strings, "G2 Bb3 D4", 1)), (1.1, 1, arpeggio(strings, "D2 F3 A3", 1.1)))
    return hall(mix((0, 0.4, lament), (0, 0.25, chords), (0, 0.5, drum(55, 0.8)), (1.26, 0.45, bell(pitch("D3"), 1.9))), 1.1, 0.4)


@effect(-30)
def ui_move() -> Sound:
    return mix((0, 1, chime(pitch("A5"), 0.07)), (0, 0.2, burst(0.012, 1200, 3500)))


@effect(-23)
def ui_press() -> Sound:
    return mix((0, 0.4, thump(320, 190, 0.05)), (0, 0.7, arpeggio(harp, "A4 D5", 0.22, 0.05)))


@effect(-25)
def chat() -> Sound:
    return hall(arpeggio(chime, "A5 E6", 0.3, 0.085), 0.3, 0.2)
