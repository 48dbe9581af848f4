"""The HUD's icons. Each is a 14 by 14 drawing in `drawings/`, a letter for each pixel, and gains a dark outline here."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image

SIZE = 16
OUTLINE = "#1c0f14"
EMPTY = "."
# Capitals are lighter than their small letters.
INKS = {
    "k": OUTLINE,
    "W": "#fff6e0",
    "w": "#d8c4a0",
    "Y": "#ffe48f",
    "G": "#f2b94e",
    "g": "#b97a2c",
    "O": "#ff8a2a",
    "P": "#ff9684",
    "R": "#e2453c",
    "r": "#98242e",
    "B": "#9a5a2e",
    "b": "#5e331f",
    "S": "#b4bed2",
    "s": "#69708c",
    "F": "#8fcfff",
    "f": "#4584cc",
    "T": "#35e6c8",
    "t": "#178f88",
    "U": "#dfbcff",
    "V": "#b45cff",
    "v": "#7238b8",
    "L": "#c6f24a",
    "E": "#62e884",
    "e": "#2a9a56",
}


def files() -> Iterator[tuple[str, bytes]]:
    for path in sorted((Path(__file__).parent / "drawings").glob("*.txt")):
        png = BytesIO()
        paint(read(path)).save(png, "PNG", optimize=True)
        yield f"{path.stem}.png", png.getvalue()


def read(path: Path) -> dict[tuple[int, int], str]:
    """The colour of each drawn pixel, by its place in the icon."""
    rows = path.read_text(encoding="utf-8-sig").split()
    if [len(row) for row in rows] != [SIZE - 2] * (SIZE - 2):
        raise ValueError(f"{path} must have {SIZE - 2} rows of {SIZE - 2} letters")
    if unknown := set("".join(rows)) - INKS.keys() - {EMPTY}:
        raise ValueError(f"{path} uses letters that have no ink: {sorted(unknown)}")
    return {(x, y): INKS[letter] for y, row in enumerate(rows, 1) for x, letter in enumerate(row, 1) if letter != EMPTY}


def paint(pixels: dict[tuple[int, int], str]) -> Image.Image:
    outline = {(x + dx, y + dy): OUTLINE for x, y in pixels for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    image = Image.new("RGBA", (SIZE, SIZE))
    for (x, y), colour in (outline | pixels).items():
        image.paste(colour, (x, y, x + 1, y + 1))
    return image
