"""The Citadel's music: a march for horns, strings and drums that climbs from D minor to F major, and is pulled back."""

from art.sounds.instruments import bell, burst, choir, drum, flute, harp, horn, spiccato, strings, thump
from art.sounds.score import Metre, arpeggio, pitch
from art.sounds.synthesis import Sound, chord, hall, mix, wrap

METRE = Metre(tempo=96, beats=4)
# The bass's four steps, the strings' voicing and the harp's figure.
CHORDS = {
    "Dm": ("D2 A2 D3 A2", "A3 D4 F4", "D4 A4 D5 A4"),
    "C": ("C2 G2 C3 G2", "G3 C4 E4", "E4 G4 C5 G4"),
    "Bb": ("Bb1 F2 Bb2 F2", "Bb3 D4 F4", "D4 F4 Bb4 F4"),
    "F": ("F2 C3 F2 C3", "A3 C4 F4", "F4 A4 C5 A4"),
    "Gm": ("G2 D2 G2 D3", "Bb3 D4 G4", "D4 G4 Bb4 G4"),
    "Eb": ("Eb2 Bb2 Eb3 Bb2", "G3 Bb3 Eb4", "Eb4 G4 Bb4 G4"),
    "A": ("A1 E2 A2 E2", "A3 C#4 E4", "C#4 E4 A4 E4"),
}
PROGRESSION = "Dm C Bb Dm  F C Gm Bb  F Gm Eb A"
CALL = "D4:1 D4:.75 F4:.25 A4:2 | G4:1 E4:.75 G4:.25 C5:2 | Bb4:1 A4:.75 G4:.25 F4:1 G4:1 | A4:3 -:1"
ANSWER = """
    F4:1 F4:.75 A4:.25 C5:2    | C5:1 G4:.75 C5:.25 E5:2 | D5:1.5 C5:.5 Bb4:1 G4:1  | Bb4:1 C5:1 D5:2 |
    C5:1.5 Bb4:.5 A4:1 C5:1    | Bb4:1.5 A4:.5 G4:2      | G4:1 Bb4:.75 G4:.25 Eb4:2 | E4:2 A3:1 -:1
"""
LOW_DRUM = ["X...x...", "X...x...", "X...x...", "X...x.xx"] * 3
SNARE = ["....X..x....X.xx", "....X..x..x.X...", "....X..x....X.xx", "....X..xx.xxX.xx"] * 3


def render() -> Sound:
    steps, voicings, figures = zip(*(CHORDS[name] for name in PROGRESSION.split()), strict=True)
    snare = mix((0, 0.8, burst(0.16, 900, 3600)), (0, 0.4, thump(290, 190, 0.09)))
    distant = mix(
        (0, 0.14, METRE.harmony(strings, voicings)),
        (0, 0.32, METRE.melody(horn, f"{CALL} | {ANSWER}")),
        (0, 0.11, METRE.melody(horn, f"{CALL} | {ANSWER}", transpose=0.5)),
        (4 * METRE.bar, 0.09, METRE.melody(flute, ANSWER, transpose=2)),
        (4 * METRE.bar, 0.17, chord((arpeggio(harp, f"{figure} " * 2, 1, METRE.beat / 2) for figure in figures[4:]), METRE.bar)),
        (8 * METRE.bar, 0.1, METRE.harmony(choir, voicings[8:])),
        *((bar * METRE.bar, 0.24, bell(pitch(note), 4)) for bar, note in ((0, "D3"), (10, "G3"))),
    )
    near = mix(
        (0, 0.5, chord((arpeggio(spiccato, notes, METRE.beat * 0.7, METRE.beat) for notes in steps), METRE.bar)),
        (0, 0.5, METRE.rhythm(drum(pitch("D2"), 0.5), LOW_DRUM)),
        (0, 0.3, METRE.rhythm(snare, SNARE)),
    )
    return wrap(mix((0, 1, hall(distant, 2.2, 0.45)), (0, 1, hall(near, 1.2, 0.25))), len(steps) * METRE.bar)
