//! What a boon, a skill, a trait or a trap does, and the four statuses.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    EnemyKind,
    reader::{Field, Row, Rows},
};

/// Whatever hurts a hero from a distance is shown for at least this long first.
pub(super) const MIN_WARNING: f32 = 0.4;
const DAMAGE: RangeInclusive<f32> = 0.0..=20.0;
const SECONDS: RangeInclusive<f32> = 0.1..=30.0;

/// A state that wears off. Variants are sent by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum StatusEffect {
    /// Takes damage over time.
    Burn,
    /// Is slower, and is thrown farther.
    Soak,
    /// Takes more damage, and cannot guard.
    Brittle,
    /// Cannot walk. A boss or a hero is only slowed.
    Web,
}

impl StatusEffect {
    pub const ALL: [StatusEffect; 4] = [Self::Burn, Self::Soak, Self::Brittle, Self::Web];

    pub fn key(self) -> &'static str {
        ["burn", "soak", "brittle", "web"][self as usize]
    }

    fn read(field: &Field) -> StatusEffect {
        field.choice(&StatusEffect::ALL.map(|status| (status.key(), status)))
    }
}

/// A set of statuses, and whether a shield is up. It is sent as these bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statuses(pub(crate) u8);

impl Statuses {
    const SHIELD: u8 = 1 << StatusEffect::ALL.len();

    pub fn contains(self, status: StatusEffect) -> bool {
        self.0 & 1 << status as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = StatusEffect> {
        StatusEffect::ALL.into_iter().filter(move |&status| self.contains(status))
    }

    /// Whether the next hit will be stopped.
    pub fn has_shield(self) -> bool {
        self.0 & Statuses::SHIELD != 0
    }

    pub(crate) fn with_shield(self, is_up: bool) -> Statuses {
        if is_up { Statuses(self.0 | Statuses::SHIELD) } else { self }
    }
}

impl FromIterator<StatusEffect> for Statuses {
    fn from_iter<I: IntoIterator<Item = StatusEffect>>(statuses: I) -> Statuses {
        Statuses(statuses.into_iter().fold(0, |bits, status| bits | 1 << status as u8))
    }
}

/// What happens to each one whom an effect or a move touches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impact {
    /// A share of the owner's own damage.
    pub damage: f32,
    /// A status, and its seconds.
    pub status: Option<(StatusEffect, f32)>,
    /// Tiles away from the effect. A negative number pulls.
    pub push: f32,
}

impl Impact {
    pub(super) fn read(row: &Row) -> Impact {
        Impact {
            damage: row.number_or("damage", DAMAGE, 0.0),
            status: row.get("status").map(|status| (StatusEffect::read(&status), row.need("seconds").number(SECONDS))),
            push: row.number_or("push", -4.0..=4.0, 0.0),
        }
    }
}

/// Where an effect starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Owner,
    /// Whoever the trigger was about, or else the nearest opponent.
    Target,
    /// This many tiles in front of the owner, or at the first wall.
    Ahead(f32),
}

impl Anchor {
    fn read(row: &Row) -> Anchor {
        let options = [("self", Anchor::Owner), ("target", Anchor::Target), ("ahead", Anchor::Ahead(0.0))];
        match row.get("at").map_or(Anchor::Owner, |at| at.choice(&options)) {
            Anchor::Ahead(_) => Anchor::Ahead(row.need("distance").number(0.5..=8.0)),
            anchor => anchor,
        }
    }
}

/// Where missiles fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// In a fan, the way that the owner faces.
    Facing,
    /// In a fan, at the target.
    Target,
    /// Evenly all round.
    Around,
    /// One at each of the nearest opponents.
    Nearest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Damage, a status or a push, on the target alone.
    Strike(Impact),
    /// An area. It goes off after `delay`, and then again and again for `lasts`.
    Circle {
        at: Anchor,
        radius: f32,
        delay: f32,
        lasts: f32,
        impact: Impact,
    },
    /// They wait for `delay` before they fly. `spread` is the angle between two of a fan, in radians.
    Missile {
        at: Anchor,
        aim: Aim,
        count: u8,
        spread: f32,
        speed: f32,
        delay: f32,
        pierces: bool,
        impact: Impact,
    },
    /// Stops the next hit. With `friends`, the heroes near the owner get it too.
    Shield {
        seconds: f32,
        friends: bool,
    },
    /// Restores a share of full health.
    Heal {
        share: f32,
        friends: bool,
    },
    /// A hero's summon: it stays where it is, and shoots at the nearest enemy.
    Sentry {
        lasts: f32,
        impact: Impact,
    },
    /// An enemy's summon.
    Summon {
        enemy: EnemyKind,
        count: u8,
    },
    /// Adds a share to a hero's speed.
    Haste {
        seconds: f32,
        faster: f32,
    },
    ReadyDash,
    ReadySkill,
    /// A dash of this length, which leaves the real one ready.
    Leap {
        distance: f32,
    },
}

/// Whose effect it is, which decides what it may do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Boon,
    Skill,
    Trait,
    Trap,
}

impl Owner {
    fn actions(self) -> &'static [&'static str] {
        const HERO: &[&str] =
            &["leap", "damage", "status", "push", "circle", "missile", "shield", "heal", "summon", "haste", "ready"];
        match self {
            Owner::Skill => HERO,
            Owner::Boon => &HERO[1..],
            Owner::Trait => &HERO[1..9],
            Owner::Trap => &HERO[4..6],
        }
    }
}

impl Effect {
    pub(super) fn read(row: &Row, owner: Owner, enemies: &Rows) -> Effect {
        let actions = owner.actions();
        let action = row.need("do").find(actions.iter().copied()).map_or("", |index| actions[index]);
        let delay = || match owner {
            Owner::Trait => row.need("delay").number(MIN_WARNING..=5.0),
            _ => row.number_or("delay", 0.0..=5.0, 0.0),
        };
        let seconds = || row.need("seconds").number(SECONDS);
        match action {
            "circle" => Effect::Circle {
                at: Anchor::read(row),
                radius: row.need("radius").number(0.3..=6.0),
                delay: delay(),
                lasts: row.number_or("lasts", 0.0..=10.0, 0.0),
                impact: Impact::read(row),
            },
            "missile" => Effect::Missile {
                at: Anchor::read(row),
                aim: row.need("aim").choice(&[
                    ("facing", Aim::Facing),
                    ("target", Aim::Target),
                    ("around", Aim::Around),
                    ("nearest", Aim::Nearest),
                ]),
                count: row.number_or("count", 1..=12, 1),
                spread: row.number_or("spread", 0.0..=90.0, 18.0_f32).to_radians(),
                speed: row.number_or("speed", 1.0..=20.0, 9.0),
                delay: delay(),
                pierces: row.flag("pierces"),
                impact: Impact::read(row),
            },
            "shield" => Effect::Shield { seconds: seconds(), friends: row.flag("friends") },
            "heal" => Effect::Heal { share: row.need("share").number(0.0..=1.0), friends: row.flag("friends") },
            "summon" if owner == Owner::Trait => Effect::Summon {
                enemy: EnemyKind(enemies.number_of(&row.need("enemy"))),
                count: row.number_or("count", 1..=6, 1),
            },
            "summon" => Effect::Sentry { lasts: row.need("lasts").number(SECONDS), impact: Impact::read(row) },
            "haste" => Effect::Haste { seconds: seconds(), faster: row.need("faster").number(0.0..=1.0) },
            "ready" => row.need("what").choice(&[("dash", Effect::ReadyDash), ("skill", Effect::ReadySkill)]),
            "leap" => Effect::Leap { distance: row.need("distance").number(0.5..=5.0) },
            "damage" | "status" | "push" => {
                ["damage", "status", "push"].into_iter().filter(|&key| key == action).for_each(|key| _ = row.need(key));
                Effect::Strike(Impact::read(row))
            }
            // The action has been reported, and its other keys would only add noise.
            _ => {
                row.accept_other_keys();
                Effect::Strike(Impact::default())
            }
        }
    }

    /// What it does to opponents, if anything.
    pub fn impact(&self) -> Option<&Impact> {
        match self {
            Effect::Strike(impact)
            | Effect::Circle { impact, .. }
            | Effect::Missile { impact, .. }
            | Effect::Sentry { impact, .. } => Some(impact),
            _ => None,
        }
    }
}
