"""The title's music: a slow waltz in D minor for flute, harp and strings."""

from art.sounds.instruments import bell, chime, flute, harp, strings
from art.sounds.score import Metre, arpeggio, pitch
from art.sounds.synthesis import Sound, chord, hall, mix, wrap

METRE = Metre(tempo=90, beats=3)
# The strings' voicing and the harp's figure.
CHORDS = {
    "Dm": ("D2 A3 D4 F4", "D3 A3 D4 F4 E4 A3"),
    "Bb": ("Bb1 Bb3 D4 F4", "Bb2 F3 Bb3 D4 F4 D4"),
    "F": ("F2 A3 C4 F4", "F3 A3 C4 F4 C4 A3"),
    "C": ("C2 G3 C4 E4", "C3 G3 C4 E4 D4 G3"),
    "Gm": ("G2 Bb3 D4 G4", "G2 D3 G3 Bb3 D4 Bb3"),
    "A": ("A1 A3 C#4 E4", "A2 E3 A3 C#4 E4 C#4"),
}
PROGRESSION = "Dm Bb F C  Gm Dm Gm A  Dm Bb F C  Gm A Dm A"
TUNE = """
    A4:2 D5:1           | F5:1.5 E5:.5 D5:1     | C5:2 A4:1       | G4:2 -:1            |
    Bb4:1.5 C5:.5 D5:1  | A4:2 F4:1             | G4:1 A4:1 Bb4:1 | A4:2 -:1            |
    A4:1 D5:1 E5:1      | F5:1.5 G5:.5 F5:1     | A5:2 F5:1       | G5:1.5 F5:.5 E5:1   |
    D5:1.5 Bb4:.5 G4:1  | C#5:1 E5:1.5 C#5:.5   | D5:3            | -:3
"""
COUNTER_TUNE = "F4:3 | D4:2 Bb3:1 | C4:2 F4:1 | E4:2 C4:1 | Bb3:2 D4:1 | E4:2 G4:1 | F4:3 | E4:2 C#4:1"
# Each answers the flute as it draws breath: the bar, from 0, and the notes.
ANSWERS = {3: "E5 G5 C6", 7: "E5 A5 C#6", 15: "A5 E5 C#5"}


def render() -> Sound:
    voicings, figures = zip(*(CHORDS[name] for name in PROGRESSION.split()), strict=True)
    eighth = METRE.beat / 2
    band = mix(
        (0, 0.18, METRE.harmony(strings, voicings)),
        (0, 0.42, chord((arpeggio(harp, figure, 2.2, eighth) for figure in figures), METRE.bar)),
        (0, 0.38, METRE.melody(flute, TUNE)),
        (8 * METRE.bar, 0.3, METRE.melody(strings, COUNTER_TUNE)),
        *((bar * METRE.bar + 3 * eighth, 0.17, arpeggio(chime, notes, 1.8, eighth)) for bar, notes in ANSWERS.items()),
        *((bar * METRE.bar, 0.25, bell(pitch("D3"), 6)) for bar in (0, 8)),
    )
    return wrap(hall(band, 2.8, 0.5), len(voicings) * METRE.bar)
