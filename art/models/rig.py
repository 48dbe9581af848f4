"""A model's tree of parts, and the clips that pose it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.spatial.transform import Rotation

from art.models.solid import Floats, Point, Solid

FRAMES_PER_SECOND = 60


@dataclass(frozen=True)
class Part:
    """Solids that move as one, about a pivot given in the parent's space."""

    name: str
    pivot: Point
    solids: Sequence[Solid]
    children: Sequence["Part"] = ()

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Joint(NamedTuple):
    """A part's departure from rest: degrees about x, y and z, then a shift and a scale.

    On a model that faces -z, pitch swings a hanging limb forward and leans an upright part back, and yaw turns left.
    """

    pitch: float = 0
    yaw: float = 0
    roll: float = 0
    x: float = 0
    y: float = 0
    z: float = 0
    width: float = 1
    height: float = 1


Pose = Mapping[str, Joint]


@dataclass(frozen=True)
class Clip:
    """Poses by time in seconds. A part that a pose leaves out is at rest."""

    name: str
    keys: Mapping[float, Pose]

    def times(self) -> Floats:
        seconds = max(self.keys)
        return np.linspace(0, seconds, round(seconds * FRAMES_PER_SECOND) + 1, dtype=np.float64)

    def tracks(self, part: Part) -> dict[str, Floats]:
        """The part's transform at each of `times`, by glTF's names. The curve never overshoots a key."""
        joints = np.array([pose.get(part.name, Joint()) for pose in self.keys.values()], dtype=np.float64)
        frames = PchipInterpolator(list(self.keys), joints)(self.times())
        return {
            "rotation": Rotation.from_euler("YXZ", frames[:, [1, 0, 2]], degrees=True).as_quat(),
            "translation": frames[:, 3:6] + np.array(part.pivot),
            "scale": frames[:, [6, 7, 6]],
        }
