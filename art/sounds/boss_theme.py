"""The boss's music: war drums and a driving bass under horns and choir, in D minor with a flattened second."""

from art.sounds.instruments import bell, burst, choir, drum, harp, horn, spiccato, thump
from art.sounds.score import Metre, arpeggio, pitch
from art.sounds.synthesis import Sound, chord, hall, mix, noise, shape, wrap

METRE = Metre(tempo=135, beats=4)
# The bass note, the choir's voicing and the harp's figure.
CHORDS = {
    "Dm": ("D2", "A3 D4 F4", "D5 A4 F5 A4"),
    "Eb": ("Eb2", "Bb3 Eb4 G4", "Eb5 Bb4 G5 Bb4"),
    "Bb": ("Bb1", "Bb3 D4 F4", "D5 Bb4 F5 Bb4"),
    "Gm": ("G2", "Bb3 D4 G4", "D5 Bb4 G5 Bb4"),
    "A": ("A1", "A3 C#4 E4", "C#5 A4 E5 A4"),
}
PROGRESSION = "Dm Dm Eb Dm  Dm Bb Gm A  Gm Dm Eb Bb  Gm Eb A A"
TUNE = """
    D4:1.5 D4:.5 A4:2           | G4:.5 F4:.5 E4:.5 F4:.5 D4:2 | Eb4:1.5 G4:1.5 Bb4:1 | A4:3 -:1          |
    D4:1.5 D4:.5 A4:2           | Bb4:1.5 A4:.5 F4:2           | G4:1.5 Bb4:1.5 G4:1  | E4:2 A4:1 -:1     |
    D5:1.5 C5:.5 Bb4:1 G4:1     | A4:1.5 F4:.5 D4:1 A4:1       | Bb4:1.5 G4:.5 Eb5:2  | D5:3 -:1          |
    D5:1.5 Bb4:1.5 G4:1         | Eb5:1.5 Bb4:1.5 G4:1         | A4:1.5 Bb4:.5 C#5:2  | A4:1.5 G4:.5 E4:1 C#4:1
"""
# Eighths grouped three, three and two: the ratio to the bass note, and the accent.
OSTINATO = [(1, 1), (1, 0.55), (2, 0.6), (1, 1), (1, 0.55), (2, 0.6), (1.5, 0.9), (1, 0.6)]
LOW_DRUM = ["X.....X.....X...", "X.....X...x.X...", "X.....X.....X...", "X.....X.X......."] * 4
HIGH_DRUM = ["....x.....x...x.", "....x...x.....xx", "....x.....x...x.", "....x...x.XxXxXx"] * 4
SNARE = ["........X......."] * 7 + ["........X...xxxx"] + ["....X.......X..x"] * 7 + ["....X...xxxxXxXX"]
SHAKER = ["x.X.x.X.x.X.x.X."] * 8 + ["xxXxxxXxxxXxxxXx"] * 8


def bass(note: str) -> Sound:
    eighth = METRE.beat / 2
    return chord((accent * spiccato(pitch(note) * ratio, eighth) for ratio, accent in OSTINATO), eighth)


def drums() -> Sound:
    snare = mix((0, 0.8, burst(0.2, 700, 3800)), (0, 0.5, thump(300, 185, 0.11)))
    swell = shape(noise(METRE.bar / 2, 2500, 5000), METRE.bar / 2, 0.05)
    return mix(
        (0, 0.85, METRE.rhythm(drum(pitch("A1"), 0.5), LOW_DRUM)),
        (0, 0.55, METRE.rhythm(drum(pitch("D3"), 0.24), HIGH_DRUM)),
        (0, 0.55, METRE.rhythm(snare, SNARE)),
        (0, 0.12, METRE.rhythm(burst(0.07, 4000, 7000), SHAKER)),
        *(((bar - 0.5) * METRE.bar, 0.06, swell) for bar in (8, 16)),
        *((bar * METRE.bar, 0.16, burst(2.2, 2200, 5000)) for bar in (0, 8)),
    )


def render() -> Sound:
    roots, voicings, figures = zip(*(CHORDS[name] for name in PROGRESSION.split()), strict=True)
    ripples = chord((arpeggio(harp, f"{figure} " * 4, 0.45, METRE.beat / 4) for figure in figures[8:]), METRE.bar)
    distant = mix(
        (0, 0.17, METRE.harmony(choir, voicings)),
        (0, 0.33, METRE.melody(horn, TUNE)),
        (0, 0.14, METRE.melody(horn, TUNE, transpose=0.5)),
        (8 * METRE.bar, 0.15, ripples),
        *((bar * METRE.bar, 0.3, bell(pitch(note), 3.5)) for bar, note in ((0, "D4"), (4, "D4"), (8, "G3"), (12, "G3"))),
    )
    near = mix((0, 0.75, chord(map(bass, roots), METRE.bar)), (0, 1, drums()))
    return wrap(mix((0, 1, hall(distant, 2, 0.45)), (0, 1, hall(near, 1.1, 0.22))), len(roots) * METRE.bar)
