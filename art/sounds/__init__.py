"""The sounds, synthesised from sines and seeded noise."""

from collections.abc import Iterator

from art.sounds import ambience, boss_theme, master, title_theme
from art.sounds.effects import EFFECTS


def files() -> Iterator[tuple[str, bytes]]:
    for name, (make, level) in EFFECTS.items():
        yield f"{name}.wav", master.effect(make(), level)
    yield "ambience.wav", master.loop(ambience.render(), -35)
    yield "music-title.wav", master.loop(title_theme.render(), -21)
    yield "music-boss.wav", master.loop(boss_theme.render(), -22)
