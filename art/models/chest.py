"""The treasure chest and its one clip. It faces +z."""

import math

from art.models.rig import Clip, Joint, Part, Pose
from art.models.solid import Paint, Solid, box, lathe, symmetric

WOODS = (Paint("#96552b"), Paint("#7a4122"))
HOLLOW = Paint("#26130e")
BAND = Paint("#ffffff", "tint")
COINS = (Paint("#ffcf5a", "glow"), Paint("#e8962a", "glow"))
GEM = Paint("#ff6a2a", "glow")

RIM = 0.26
HALF_DEPTH = 0.2
COIN_PLACES = [(-0.17, 0.03, 0.05), (-0.08, 0.08, -0.06), (0.02, 0.1, 0.03), (0.11, 0.06, -0.07), (0.17, 0.03, 0.06)]


def build() -> Part:
    return Part("chest", (0, 0, 0), [], [Part("coffer", (0, 0, 0), coffer(), [lid(), *hoard()])])


def coffer() -> list[Solid]:
    solids = [box(WOODS[row % 2], 0.55, 0.07, 0.36).at(0, 0.055 + 0.07 * row, 0) for row in range(3)]
    solids += [box(HOLLOW, 0.52, 0.01, 0.33).at(0, 0.232, 0), box(BAND, 0.11, 0.1, 0.03).at(0, 0.18, 0.195)]
    solids.append(box(HOLLOW, 0.026, 0.045, 0.01).at(0, 0.17, 0.21))
    for side in (1, -1):
        solids.append(box(BAND, 0.6, 0.035, 0.04).at(0, RIM - 0.0175, 0.18 * side))
        solids.append(box(BAND, 0.04, 0.035, 0.32).at(0.28 * side, RIM - 0.0175, 0))
        solids.append(box(BAND, 0.025, 0.03, 0.13).at(0.285 * side, 0.14, 0))
        solids += [box(BAND, 0.07, 0.225, 0.07).at(0.257 * side, 0.1125, z) for z in (0.158, -0.158)]
    return solids


def lid() -> Part:
    def vault(paint: Paint, half_width: float, radius: float, steps: range) -> Solid:
        """A slice of a half barrel of five staves."""
        angles = [step * math.pi / 5 for step in steps]
        arc = [(half_width, 0.85 * radius * math.sin(angle), radius * math.cos(angle)) for angle in angles]
        return symmetric(paint, (half_width, 0, 0), *arc)

    solids = [vault(WOODS[stave % 2], 0.285, 0.185, range(stave, stave + 2)) for stave in range(5)]
    solids += [vault(BAND, 0.034, 0.205, range(6)).at(x, -0.002, 0) for x in (-0.2, 0.2)]
    solids.append(box(BAND, 0.11, 0.1, 0.04).turned(pitch=-18).at(0, 0.04, 0.185))
    solids.append(symmetric(GEM, (0, 0.085, 0.19), (0.036, 0.045, 0.203), (0, 0.005, 0.216), (0, 0.055, 0.235)))
    solids.append(box(HOLLOW, 0.51, 0.012, 0.3))
    return Part("lid", (0, RIM, -HALF_DEPTH), [solid.at(0, 0, HALF_DEPTH) for solid in solids])


def hoard() -> list[Part]:
    coin = lathe(COINS[0], (0, 0.04), (0.016, 0.04), sides=6)
    heap = Part("heap", (0, 0.238, 0), [lathe(COINS[1], (0, 0.22), (0.035, 0.14), (0.05, 0.05), depth=0.6)])
    coins = [coin.turned(pitch=35, yaw=70 * index).at(*place) for index, place in enumerate(COIN_PLACES)]
    return [heap, Part("coins", (0, 0.238, 0), coins)]


def opening(angle: float, stretch: float, heap: float, coins: float = 1, leap: float = 0) -> Pose:
    return {
        "coffer": Joint(y=max(stretch, 0) * 0.4, width=1 - stretch / 2, height=1 + stretch),
        "lid": Joint(-angle),
        "heap": Joint(width=heap, height=heap),
        "coins": Joint(yaw=leap * 200, y=leap, width=coins, height=coins),
    }


# The hoard leaps out and vanishes, so that a claimed chest looks empty.
OPEN = Clip(
    "open",
    {
        0: opening(0, 0, 1),
        0.06: opening(0, -0.16, 1),
        0.16: opening(95, 0.16, 0.9, 1.1, 0.1),
        0.23: opening(128, 0.04, 0.4, 1.35, 0.34),
        0.31: opening(104, -0.06, 0.001, 1.1, 0.5),
        0.4: opening(114, 0, 0.001, 0.001, 0.55),
    },
)
