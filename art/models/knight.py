"""The knight's body. It faces -z, with its right hand at +x."""

from itertools import pairwise

from art.models.rig import Part
from art.models.solid import Paint, Solid, box, hull, lathe, symmetric

STEEL = Paint("#cfd6e4")
PLATE = Paint("#98a2ba")
MAIL = Paint("#4d5268")
SHADOW = Paint("#0c0a14")
GOLD = Paint("#ffc44d")
LEATHER = Paint("#70432a")
CLOTH = Paint("#ffffff", "tint")
FOLD = Paint("#c4c4c4", "tint")
EYE = Paint("#ffc978", "glow")
EDGE = Paint("#dfe9f7", "glow")
FLAT = Paint("#94a9c9", "glow")


def build() -> Part:
    trunk = Part("torso", (0, 0.33, 0), torso(), [head(), cape(), arm(1, "right_arm", sword()), arm(-1, "left_arm", shield())])
    return Part("knight", (0, 0, 0), [], [Part("body", (0, 0, 0), [], [trunk, leg(1, "right_leg"), leg(-1, "left_leg")])])


def torso() -> list[Solid]:
    return [
        lathe(CLOTH, (0.02, 0.15), (0.19, 0.19), (0.29, 0.15), depth=0.8),
        lathe(MAIL, (-0.09, 0.185), (0.02, 0.15), depth=0.8),
        lathe(LEATHER, (0, 0.167), (0.055, 0.167), depth=0.82),
        box(GOLD, 0.075, 0.07, 0.03).at(0, 0.028, -0.14),
        symmetric(CLOTH, (0.075, 0, -0.14), (0.075, 0, -0.11), (0.095, -0.13, -0.185), (0, -0.18, -0.195), (0, -0.16, -0.16)),
        symmetric(GOLD, (0, 0.22, -0.15), (0.05, 0.15, -0.145), (0, 0.08, -0.13), (0, 0.15, -0.175)),
        lathe(FOLD, (0.25, 0.17), (0.29, 0.185), (0.32, 0.14), depth=0.92),
    ]


def head() -> Part:
    solids = [
        lathe(PLATE, (0, 0.165), (0.03, 0.19), (0.2, 0.19)),
        lathe(GOLD, (0.215, 0.197), (0.255, 0.19)),
        lathe(STEEL, (0.2, 0.19), (0.26, 0.18), (0.345, 0.13), (0.385, 0.05)),
        # The slit leans back, over a jutting visor, so that a camera above can see into it.
        symmetric(SHADOW, (0.085, 0.115, -0.222), (0.085, 0.212, -0.196), (0.182, 0.125, -0.11), (0.175, 0.21, -0.105)),
        symmetric(
            STEEL,
            (0, 0.11, -0.262),
            (0.1, 0.12, -0.225),
            (0.2, 0.125, -0.09),
            (0, -0.01, -0.225),
            (0.09, 0, -0.2),
            (0.19, 0.03, -0.08),
        ),
        symmetric(GOLD, (0.016, 0.1, -0.245), (0.02, 0.255, -0.21), (0.02, 0.255, -0.18), (0.016, 0.1, -0.2)),
        lathe(GOLD, (0.37, 0.055), (0.42, 0.04), sides=6),
        *(
            lathe(GOLD, (0.18, 0.052), (0.215, 0.036), sides=6).turned(roll=-90).at(0, 0.13, -0.03).sided(side)
            for side in (1, -1)
        ),
    ]
    eyes = [box(EYE, 0.046, 0.05, 0.02).turned(pitch=15, yaw=-12).at(0.062, 0, 0).sided(side) for side in (1, -1)]
    return Part("head", (0, 0.3, 0), solids, [plume(), Part("eyes", (0, 0.167, -0.207), eyes)])


def plume() -> Part:
    # Height, distance back, half width and lean of each cross-section.
    spine = [
        (0, -0.02, 0.03, 0),
        (0.075, -0.02, 0.062, 25),
        (0.11, 0.08, 0.078, 85),
        (0.07, 0.2, 0.068, 120),
        (-0.03, 0.29, 0.042, 150),
        (-0.13, 0.36, 0.006, 140),
    ]
    rings = [lathe(CLOTH, (0, width), depth=0.8, sides=5).turned(pitch=lean).at(0, y, z).points for y, z, width, lean in spine]
    tufts = [hull(FOLD if index % 2 else CLOTH, *near, *far) for index, (near, far) in enumerate(pairwise(rings))]
    return Part("plume", (0, 0.4, 0), tufts)


def cape() -> Part:
    def panels(paint: tuple[Paint, Paint], top: float, bottom: float, drop: float, flare: float) -> list[Solid]:
        """Four pleats, between two half widths."""
        pleats = [(-1, -0.03), (-0.5, 0.02), (0, 0), (0.5, 0.02), (1, -0.03)]
        return [
            hull(
                paint[index % 2],
                *(
                    (x * width, y, z + back + skin)
                    for x, z in edges
                    for width, y, back in ((top, 0.012, 0), (bottom, -drop, flare))
                    for skin in (0, -0.02)
                ),
            )
            for index, edges in enumerate(pairwise(pleats))
        ]

    hem = [solid.at(0, -0.165, 0.06) for solid in panels((GOLD, GOLD), 0.252, 0.26, 0.026, 0.012)]
    tail = Part("cape_tail", (0, -0.23, 0.07), [*panels((CLOTH, FOLD), 0.205, 0.25, 0.16, 0.055), *hem])
    return Part("cape", (0, 0.28, 0.155), panels((CLOTH, FOLD), 0.14, 0.205, 0.23, 0.07), [tail])


def arm(side: int, name: str, held: Part) -> Part:
    solids = [
        lathe(STEEL, (-0.02, 0.105), (0.045, 0.095), (0.095, 0.045), sides=6).turned(roll=-22).at(0.03, 0, 0),
        lathe(GOLD, (-0.045, 0.112), (-0.018, 0.112), sides=6).turned(roll=-22).at(0.03, 0, 0),
        lathe(MAIL, (-0.17, 0.045), (0, 0.052), sides=6).at(0.03, 0, 0),
        lathe(PLATE, (-0.2, 0.05), (-0.13, 0.068), sides=6).at(0.03, 0, 0),
        lathe(LEATHER, (-0.295, 0.04), (-0.26, 0.06), (-0.2, 0.052), sides=6).at(0.03, 0, 0),
    ]
    return Part(name, (0.225 * side, 0.235, 0), [solid.sided(side) for solid in solids], [held])


def sword() -> Part:
    """Points forward from the fist, flat side up."""
    ridge = [(0, y, z) for y in (0.02, -0.02) for z in (-0.09, -0.53)]
    half = [*ridge, (0.042, 0, -0.09), (0.056, 0, -0.52), (0, 0, -0.66)]
    solids = [
        hull(EDGE, *half),
        hull(FLAT, *half).sided(-1),
        symmetric(
            GOLD,
            (0, 0.034, -0.08),
            (0, -0.034, -0.08),
            (0, 0, -0.135),
            (0.04, 0, -0.05),
            (0.125, 0.02, -0.11),
            (0.125, -0.02, -0.11),
            (0.12, 0, -0.075),
        ),
        box(LEATHER, 0.036, 0.036, 0.16),
        lathe(GOLD, (0.07, 0.018), (0.095, 0.036), (0.125, 0.018), sides=5).turned(pitch=90),
    ]
    return Part("sword", (0.03, -0.25, 0), solids)


def shield() -> Part:
    def heater(paint: Paint, size: float, ridge: float) -> Solid:
        outline = [(0, 0.17), (0.135, 0.135), (0.125, -0.04), (0, -0.2)]
        face = [(x * size, y * size, z - (0 if x else 0.025)) for x, y in outline for z in (-ridge, 0.02)]
        return symmetric(paint, *face)

    boss = symmetric(GOLD, (0, 0.08, -0.05), (0.05, 0, -0.035), (0, -0.08, -0.05), (0, 0, -0.085))
    return Part("shield", (-0.085, -0.2, -0.04), [heater(GOLD, 1, 0.012), heater(CLOTH, 0.8, 0.024).at(0, 0, -0.003), boss])


def leg(side: int, name: str) -> Part:
    sole = [(0.062, -0.31, 0.065), (0.068, -0.31, -0.08), (0.03, -0.31, -0.145)]
    solids = [
        lathe(MAIL, (-0.16, 0.052), (0, 0.065), sides=6),
        lathe(PLATE, (-0.25, 0.054), (-0.14, 0.07), (-0.11, 0.055), sides=6),
        symmetric(STEEL, *sole, (0.055, -0.225, 0.055), (0.055, -0.225, -0.05), (0.028, -0.265, -0.135)),
    ]
    return Part(name, (0.095 * side, 0.31, 0), solids)
