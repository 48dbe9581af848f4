"""The knight's clips. A blow lands as its key is pressed, so wind-ups are brief and follow-throughs are long."""

import math
from collections.abc import Callable

from art.models.rig import Clip, Joint, Pose

GUARD: Pose = {
    "torso": Joint(-2, -6),
    "head": Joint(6, 6),
    "right_arm": Joint(24, -8, 20),
    "sword": Joint(-2, -30, -15),
    "left_arm": Joint(22, 0, -14),
    "shield": Joint(-4, 48, 10),
    "right_leg": Joint(0, -14, 3, z=0.02),
    "left_leg": Joint(0, 10, -3, z=-0.02),
}


def pose(**joints: Joint) -> Pose:
    return {**GUARD, **joints}


def cycle(name: str, seconds: float, at: Callable[[float], Pose]) -> Clip:
    """A loop, from its pose at each angle of one turn."""
    steps = 32
    return Clip(name, {seconds * step / steps: at(math.tau * step / steps) for step in range(steps + 1)})


def idle(angle: float) -> Pose:
    breath, late, later = (math.sin(2 * angle - lag) for lag in (0, 0.8, 1.6))
    return pose(
        torso=Joint(-2 + 1.5 * breath, -6, y=0.01 * breath - 0.006),
        head=Joint(6 + 2 * late, 6 + 8 * math.sin(angle)),
        eyes=Joint(height=0.1 if abs(angle - math.tau * 0.75) < 0.05 else 1),
        plume=Joint(5 * later, 8 * math.sin(angle - 1)),
        right_arm=Joint(24 + 3 * late, -8, 20 + 2 * breath),
        sword=Joint(-2 + 3 * later, -30, -15),
        left_arm=Joint(22 + 2 * late, 0, -14 - 2 * breath),
        cape=Joint(-3 - 3 * late),
        cape_tail=Joint(-3 - 5 * later),
    )


def run(angle: float) -> Pose:
    stride, lift = math.sin(angle), math.cos(angle)
    bounce, late, later = (-math.cos(2 * angle - lag) for lag in (0, 1.2, 2.4))
    return pose(
        body=Joint(-7, 0, 3 * lift, y=0.028 + 0.028 * bounce, height=1 + 0.025 * bounce),
        torso=Joint(-6, -13 * stride),
        head=Joint(13 + 3 * late, 10 * stride),
        plume=Joint(-8 + 12 * later, 14 * lift),
        right_leg=Joint(7 + 52 * stride, y=0.05 * max(lift, 0), z=-0.04 * stride),
        left_leg=Joint(7 - 52 * stride, y=0.05 * max(-lift, 0), z=0.04 * stride),
        right_arm=Joint(22 - 28 * stride, -8, 24),
        sword=Joint(8 + 20 * stride, -34, -15),
        left_arm=Joint(26 + 30 * stride, 0, -18),
        cape=Joint(-26 - 7 * late, 0, 7 * stride),
        cape_tail=Joint(-14 - 18 * later),
    )


def slash(turn: float, sweep: float, lunge: float, billow: float) -> Pose:
    """A moment of a level cut: the yaw of the trunk and of the sword arm, how far the weight is forward, and the cape's lift."""
    return pose(
        body=Joint(0, turn * 0.35, z=-0.16 * lunge),
        torso=Joint(-11 * lunge, turn * 0.65),
        head=Joint(6 + 6 * lunge, -turn * 0.65),
        plume=Joint(-billow * 0.35, -turn * 0.5),
        right_arm=Joint(86, sweep, z=-0.06 * max(sweep, 0) / 60),
        sword=Joint(-76 + 6 * lunge),
        left_arm=Joint(20 - 50 * max(lunge, 0), 0, -18 - 22 * abs(lunge)),
        right_leg=Joint(30 * lunge, -10, 5),
        left_leg=Joint(-32 * lunge, 14, -5),
        cape=Joint(-billow, 0, -turn * 0.25),
        cape_tail=Joint(-billow * 0.5),
    )


RIGHT = Clip(
    "right",
    {
        0: slash(-25, -55, -0.1, 4),
        0.06: slash(-52, -78, -0.4, 8),
        0.11: slash(5, -10, 0.7, 26),
        0.16: slash(52, 42, 1, 44),
        0.27: slash(60, 50, 0.9, 24),
        0.42: GUARD,
    },
)

LEFT = Clip(
    "left",
    {
        0: slash(38, 40, 0.1, 8),
        0.06: slash(62, 58, -0.3, 8),
        0.11: slash(8, 0, 0.7, 26),
        0.16: slash(-42, -56, 1, 44),
        0.27: slash(-50, -68, 0.9, 24),
        0.42: GUARD,
    },
)


def kick(reach: float, hop: float) -> Pose:
    """A moment of the kick, from -1 (coiled) to 1 (the boot at full stretch)."""
    out = max(reach, 0)
    return pose(
        body=Joint(14 * reach, 28 * reach, y=hop, z=-0.3 * out - 0.05 * min(reach, 0), height=1 + 0.1 * min(reach, 0)),
        torso=Joint(15 * reach, -8 * reach),
        head=Joint(4 - 16 * reach, -18 * reach),
        plume=Joint(-24 * reach),
        right_leg=Joint(22 + 60 * reach, -24 * out, y=0.04 * out, z=-0.1 * out, width=1 + 0.35 * out, height=1 + 0.45 * out),
        left_leg=Joint(-30 * out, 10),
        right_arm=Joint(20 - 45 * reach, -10, 32 + 36 * out),
        sword=Joint(-10 - 35 * out, -20, -30),
        left_arm=Joint(25 + 10 * reach, 0, -20 - 45 * out),
        cape=Joint(-10 - 55 * out),
        cape_tail=Joint(-25 * out),
    )


KICK = Clip(
    "kick",
    {0: kick(-0.4, 0), 0.06: kick(-1, 0), 0.13: kick(1.05, 0.15), 0.25: kick(0.92, 0.12), 0.35: kick(-0.25, 0), 0.42: GUARD},
)


def rush(lean: float, flutter: float) -> Pose:
    """A moment of the dash, behind the shield."""
    return pose(
        body=Joint(-34 * lean, y=0.08 * lean, z=0.12 * lean, width=1 - 0.08 * lean, height=1 + 0.1 * lean),
        torso=Joint(-10 * lean, -24 * lean),
        head=Joint(30 * lean, 22 * lean),
        plume=Joint(-14 - flutter),
        right_arm=Joint(-20 * lean, 0, 64),
        sword=Joint(-105 * lean),
        left_arm=Joint(20 + 75 * lean, -10, -10),
        shield=Joint(-55 * lean, 20),
        right_leg=Joint(-42 * lean),
        left_leg=Joint(50 * lean),
        cape=Joint(-40 * lean),
        cape_tail=Joint(-flutter),
    )


DASH = Clip("dash", {0: rush(0.4, 0), 0.05: rush(1.05, 24), 0.11: rush(1, -8), 0.17: rush(0.9, 22), 0.25: rush(0.1, 10)})


def reel(force: float) -> Pose:
    """Thrown back by a blow or, below zero, doubled over."""
    size = abs(force)
    return pose(
        body=Joint(12 * force, y=0.04 * max(force, 0), z=0.1 * force, width=1 + 0.07 * size, height=1 - 0.08 * size),
        torso=Joint(16 * force, 10 * force),
        head=Joint(16 * force, 0, 8 * force),
        eyes=Joint(height=1 - 0.7 * size),
        plume=Joint(-34 * force),
        right_arm=Joint(24 + 25 * force, -8, 20 + 42 * size),
        left_arm=Joint(22 + 30 * force, 0, -14 - 45 * size),
        right_leg=Joint(30 * force, -14),
        left_leg=Joint(-14 * force, 10),
        cape=Joint(-22 * size),
    )


HURT = Clip("hurt", {0: reel(0.4), 0.05: reel(1), 0.13: reel(0.8), 0.22: reel(-0.3), 0.3: GUARD})


def topple(pitch: float, lift: float, flail: float) -> Pose:
    """Falling on to the back, feet sliding forward so that the body ends over the spot where it stood."""
    down = pitch / 90
    return pose(
        body=Joint(pitch, 18 * down, y=0.18 * down + lift, z=-0.48 * down),
        torso=Joint(-4 * down),
        head=Joint(-10 * down - 0.4 * flail, 28 * down),
        eyes=Joint(height=0.15),
        plume=Joint(-70 * down, 50 * down),
        right_arm=Joint(flail - 16 * down, 0, 68),
        sword=Joint(-76 * down),
        left_arm=Joint(flail - 12 * down, 0, -62),
        shield=Joint(0, 48 - 40 * down),
        right_leg=Joint(flail - 10 * down, -20, 16),
        left_leg=Joint(0.6 * flail - 10 * down, 24, -13),
        cape=Joint(22 * down, z=-0.02 * down, width=1 + 0.45 * down),
    )


DEATH = Clip(
    "death",
    {
        0: reel(0.4),
        0.08: reel(1.1),
        0.28: reel(-0.9),
        0.44: topple(35, 0.12, 40),
        0.58: topple(90, 0, 36),
        0.68: topple(83, 0.06, 22),
        0.78: topple(90, 0, -2),
        0.9: topple(90, 0, 0),
    },
)

CLIPS = [cycle("idle", 3.2, idle), cycle("run", 0.5, run), RIGHT, LEFT, KICK, DASH, HURT, DEATH]
