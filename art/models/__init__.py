"""The glTF models: rigid, flat-shaded parts under animated nodes."""

from collections.abc import Iterator

from art.models import chest, knight, knight_clips
from art.models.glb import encode


def files() -> Iterator[tuple[str, bytes]]:
    yield "knight.glb", encode(knight.build(), knight_clips.CLIPS)
    yield "chest.glb", encode(chest.build(), [chest.OPEN])
