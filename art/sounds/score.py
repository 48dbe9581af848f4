"""The notation that the music is written in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from art.sounds.synthesis import Sound, chord, mix

Voice = Callable[[float, float], Sound]
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}


def pitch(note: str) -> float:
    """The hertz of a note such as `Bb3`."""
    from_a4 = SEMITONES[note[0]] + ACCIDENTALS[note[1:-1]] + 12 * int(note[-1]) - 57
    return 440 * 2 ** (from_a4 / 12)


def arpeggio(voice: Voice, notes: str, seconds: float, spacing: float = 0) -> Sound:
    return chord((voice(pitch(note), seconds) for note in notes.split()), spacing)


@dataclass(frozen=True)
class Metre:
    tempo: float
    beats: int

    @property
    def beat(self) -> float:
        return 60 / self.tempo

    @property
    def bar(self) -> float:
        return self.beat * self.beats

    def melody(self, voice: Voice, bars: str, transpose: float = 1) -> Sound:
        """Plays bars parted by `|`, of notes such as `A4:1.5`: a pitch, or `-` for a rest, and its beats."""
        notes = []
        for index, bar in enumerate(bars.split("|")):
            beat = 0.0
            for word in bar.split():
                note, length = word.split(":")
                if note != "-":
                    sound = voice(pitch(note) * transpose, float(length) * self.beat)
                    notes.append((index * self.bar + beat * self.beat, 0.85 if beat else 1, sound))
                beat += float(length)
            if beat != self.beats:
                raise ValueError(f"bar {index + 1} ({bar.strip()}) has {beat} beats, not {self.beats}")
        return mix(*notes)

    def harmony(self, voice: Voice, chords: Sequence[str]) -> Sound:
        """Holds each chord for a bar."""
        return chord((arpeggio(voice, notes, self.bar) for notes in chords), self.bar)

    def rhythm(self, sound: Sound, bars: Sequence[str]) -> Sound:
        """Plays bars of even steps: `X` is loud, `x` is soft and `.` is silent."""
        return mix(
            *(
                ((index + step / len(bar)) * self.bar, 1 if mark == "X" else 0.5, sound)
                for index, bar in enumerate(bars)
                for step, mark in enumerate(bar)
                if mark != "."
            )
        )
