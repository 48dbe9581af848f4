"""The sounds, synthesised from sines and seeded noise."""

from collections.abc import Iterator

from art.sounds import ambience, biomes, boss_theme, master, powers, saga_theme, title_theme
from art.sounds.effects import EFFECTS

# Importing `powers` is what registers its effects.
__all__ = ["files", "powers"]


def files() -> Iterator[tuple[str, bytes]]:
    for name, (make, level) in EFFECTS.items():
        yield f"{name}.wav", master.effect(make(), level)
    yield "ambience.wav", master.loop(ambience.render(), -35)
    yield "music-title.wav", master.loop(title_theme.render(), -21)
    yield "music-boss.wav", master.loop(boss_theme.render(), -22)
    yield "music-saga.wav", master.loop(saga_theme.render(), -22)
    for biome, render in biomes.LOOPS.items():
        yield f"ambience-{biome}.wav", master.loop(render(), -35)
