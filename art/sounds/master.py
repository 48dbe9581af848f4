"""Sets a sound's loudness, keeps its peaks under the ceiling, and encodes it as WAV."""

import wave
from io import BytesIO

import numpy as np
from scipy.signal import fftconvolve

from art.sounds.synthesis import RATE, Sound, band, rms, samples, shape

CEILING = 10 ** (-2 / 20)
KNEE = 0.5
MOMENT = 0.1


def effect(sound: Sound, level: float) -> bytes:
    """`level` is the loudness of the loudest tenth of a second, in dBFS."""
    # The silence keeps the circular filter from carrying the attack round to the end.
    lead = samples(0.1)
    clean = band(np.pad(sound, lead), 30, 8000)[lead:-lead]
    window = samples(MOMENT)
    loudest = np.sqrt(fftconvolve(audible(clean) ** 2, np.ones(window) / window).max())
    scaled = limit(clean * 10 ** (level / 20) / loudest)
    last = np.flatnonzero(np.abs(scaled) > 10 ** (-62 / 20))[-1]
    return encode(centre(shape(scaled[:last], 0.001, 0.02)))


def loop(sound: Sound, level: float) -> bytes:
    """`level` is the average loudness, in dBFS."""
    clean = band(sound, 30, 8000)
    scaled = limit(clean * 10 ** (level / 20) / rms(audible(clean)))
    return encode(scaled - scaled.mean())


def audible(sound: Sound) -> Sound:
    """Discounts the deep bass, which adds more to a meter than to the ear."""
    return band(sound, 120, RATE)


def limit(sound: Sound) -> Sound:
    """Leaves all below the knee alone, and bends the rest towards the ceiling."""
    room = CEILING - KNEE
    within = sound.clip(-KNEE, KNEE)
    return np.asarray(within + room * np.tanh((sound - within) / room))


def centre(sound: Sound) -> Sound:
    """Takes out DC without lifting the ends from zero."""
    window = np.hanning(len(sound))
    return sound - window * float(sound.sum() / window.sum())


def encode(sound: Sound) -> bytes:
    file = BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setnchannels(1)
        wav.setsampwidth(2)
        wav.setframerate(RATE)
        wav.writeframes((sound * 32767).round().astype(np.int16).tobytes())
    return file.getvalue()
