"""Convex, flat-shaded solids, from which every model is assembled."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

Floats = NDArray[np.float64]
Point = tuple[float, float, float]
Material = Literal["body", "tint", "glow"]


@dataclass(frozen=True)
class Paint:
    srgb: str
    material: Material = "body"

    def linear(self) -> Floats:
        value = np.array(list(bytes.fromhex(self.srgb.removeprefix("#")))) / 255
        return np.asarray(np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4))


@dataclass(frozen=True)
class Solid:
    """The convex hull of some points."""

    points: Floats
    paint: Paint

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> Self:
        return replace(self, points=self.points + np.array([x, y, z]))

    def turned(self, pitch: float = 0, yaw: float = 0, roll: float = 0) -> Self:
        return replace(self, points=Rotation.from_euler("YXZ", [yaw, pitch, roll], degrees=True).apply(self.points))

    def sided(self, side: int) -> Self:
        """Itself for 1 (the right), and its mirror image for -1."""
        return replace(self, points=self.points * np.array([side, 1, 1]))

    def facets(self) -> tuple[Floats, Floats]:
        """A position and a normal for each corner of each triangle, anticlockwise from outside."""
        surface = ConvexHull(self.points)
        corners, normals = self.points[surface.simplices], surface.equations[:, :3]
        winding = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        backwards = (winding * normals).sum(axis=1) < 0
        corners[backwards] = corners[backwards, ::-1]
        return corners.reshape(-1, 3), np.repeat(normals, 3, axis=0)


def hull(paint: Paint, *points: Point) -> Solid:
    return Solid(np.array(points, dtype=np.float64), paint)


def symmetric(paint: Paint, *points: Point) -> Solid:
    """The hull of the points and of their mirror images in x."""
    return hull(paint, *points, *((-x, y, z) for x, y, z in points if x))


def box(paint: Paint, width: float, height: float, depth: float) -> Solid:
    return Solid(np.array(list(product((-0.5, 0.5), repeat=3))) * np.array([width, height, depth]), paint)


def lathe(paint: Paint, *rings: tuple[float, float], depth: float = 1, sides: int = 8) -> Solid:
    """Rings of (height, half width) round the y axis, with a flat to the front. `depth` squeezes them in z."""
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    reach = 1 / np.cos(np.pi / sides)
    return hull(paint, *((r * reach * np.sin(a), y, -r * reach * depth * np.cos(a)) for y, r in rings for a in angles))
