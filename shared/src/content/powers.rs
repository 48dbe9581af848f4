//! Boons, skills, elite traits and traps. Each is a power: a trigger, some conditions and some effects.

use serde::{Deserialize, Serialize};

use super::{
    Biome, Effect, Key, StatusEffect, Statuses, Text,
    effects::{MIN_WARNING, Owner},
    reader::{Row, Rows},
    text::{MAX_NAME_CHARS, MAX_TEXT_CHARS, placeholders},
};

/// The sounds that a row may name. The client has a file for each.
pub const SOUNDS: [&str; 14] = [
    "whirl",
    "bone-crack",
    "bone-rattle",
    "wave",
    "drip",
    "ignite",
    "fire-burst",
    "silk",
    "skitter",
    "ward",
    "trap",
    "heal",
    "dash",
    "summon",
];

const MAX_EFFECTS: usize = 4;
/// The shortest cooldown of a power that needs one.
const MIN_COOLDOWN: f32 = 0.5;

/// The number of a boon or a skill in the content. It is used on the wire, and never in a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PowerId(pub u8);

/// What sets a power off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The owner attacks, whether or not it hits.
    Swing,
    /// The owner's own attack hits. Effects never count as hits.
    Hit,
    /// The third attack of the combo hits.
    Kick,
    Dash,
    /// An attack misses because of a dash.
    Dodge,
    Kill,
    Hurt,
    /// An enemy that the owner has pushed meets a wall.
    Slam,
    /// The owner revives a friend, or is revived.
    Revive,
    /// The cooldown is over.
    Timer,
    /// The owner uses their skill.
    Skill,
    /// The owner, an enemy, dies.
    Die,
    /// Somebody steps on the trap.
    Step,
}

/// What must be so for a trigger to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The target has this status.
    Has(StatusEffect),
    /// The target had full health.
    Unhurt,
    /// The attack is the third of the combo.
    Third,
    LowHealth,
    FriendNear,
}

/// What the conditions are checked against.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    pub target_statuses: Statuses,
    pub is_target_unhurt: bool,
    pub is_third: bool,
    pub is_health_low: bool,
    pub is_friend_near: bool,
}

#[derive(Debug)]
pub struct Power {
    pub key: Key,
    pub name: Text,
    /// Empty for a trap.
    pub text: Text,
    /// The key of the built-in row whose icon or model it has.
    pub look: Key,
    pub sound: &'static str,
    pub trigger: Trigger,
    pub conditions: Vec<Condition>,
    /// Seconds before it can go off again.
    pub cooldown: f32,
    pub effects: Vec<Effect>,
    /// How often it is drawn, beside the others. Zero is never.
    pub weight: f32,
    pub is_skill: bool,
    /// A boon's schools: one, two for a duo, or none for a co-op boon.
    pub schools: Vec<Biome>,
    pub is_rare: bool,
    /// How many of the world's seals must be broken before a boon is offered.
    pub seals: u32,
    /// Seconds for which a trap shows that it is about to go off.
    pub warning: f32,
}

impl Power {
    pub(super) fn read(key: Key, row: &Row, owner: Owner, looks: &[Key], enemies: &Rows) -> Power {
        let effects = row.need("effects").list(1..=MAX_EFFECTS);
        let trigger = if owner == Owner::Skill { Trigger::Skill } else { row.need("on").choice(triggers(owner)) };
        let needs_cooldown = trigger == Trigger::Timer || matches!(owner, Owner::Skill | Owner::Trap);
        let cooldown = if needs_cooldown {
            row.need("cooldown").number(MIN_COOLDOWN..=600.0)
        } else {
            row.number_or("cooldown", 0.0..=600.0, 0.0)
        };
        let mut numbers = placeholders(row, &effects);
        numbers.push(("cooldown".into(), cooldown.into()));
        let is_boon = owner == Owner::Boon;
        let is_trap = owner == Owner::Trap;
        let power = Power {
            key,
            name: Text::need(row, "name", MAX_NAME_CHARS, &[]),
            text: if is_trap { Text::default() } else { Text::need(row, "text", MAX_TEXT_CHARS, &numbers) },
            look: row.look(looks),
            sound: read_sound(row),
            trigger,
            conditions: if is_boon { read_conditions(row) } else { Vec::new() },
            cooldown,
            effects: effects.iter().map(|effect| effect.table(|row| Effect::read(row, owner, enemies))).collect(),
            weight: if is_trap { 1.0 } else { row.number_or("weight", 0.0..=1000.0, 1.0) },
            is_skill: owner == Owner::Skill,
            schools: if is_boon {
                row.need("schools").list(0..=2).iter().map(Biome::read_outer).collect()
            } else {
                Vec::new()
            },
            is_rare: is_boon && row.flag("rare"),
            seals: if is_boon { row.number_or("seals", 0..=1000, 0) } else { 0 },
            warning: if is_trap { row.need("warning").number(MIN_WARNING..=5.0) } else { 0.0 },
        };
        for (effect, field) in power.effects.iter().zip(&effects) {
            if let Some(problem) = power.problem_with(effect, owner) {
                field.fault(problem);
            }
        }
        power
    }

    fn problem_with(&self, effect: &Effect, owner: Owner) -> Option<&'static str> {
        let is_unlimited = self.is_skill || self.cooldown < MIN_COOLDOWN;
        match (self.trigger, effect) {
            (Trigger::Dash, Effect::ReadyDash) | (Trigger::Skill, Effect::ReadySkill) if is_unlimited => {
                Some("this is an endless chain: it readies what sets it off; give a boon a `cooldown`")
            }
            (Trigger::Timer | Trigger::Hurt | Trigger::Die, Effect::Strike(_)) if owner == Owner::Trait => {
                Some("this would hurt a hero with no warning; use a circle or a missile")
            }
            _ => None,
        }
    }

    /// Whether its conditions all hold.
    pub fn applies(&self, facts: &Facts) -> bool {
        self.conditions.iter().all(|condition| match *condition {
            Condition::Has(status) => facts.target_statuses.contains(status),
            Condition::Unhurt => facts.is_target_unhurt,
            Condition::Third => facts.is_third,
            Condition::LowHealth => facts.is_health_low,
            Condition::FriendNear => facts.is_friend_near,
        })
    }

    /// The statuses that its effects apply.
    pub fn statuses(&self) -> impl Iterator<Item = StatusEffect> {
        self.effects.iter().filter_map(|effect| Some(effect.impact()?.status?.0))
    }

    /// The status whose colour it is drawn in: one that it applies, or else its school's.
    pub fn element(&self) -> Option<StatusEffect> {
        self.statuses().next().or_else(|| self.schools.first()?.status())
    }
}

pub(super) fn read_sound(row: &Row) -> &'static str {
    row.get("sound").map_or(SOUNDS[0], |sound| sound.choice(&SOUNDS.map(|name| (name, name))))
}

fn triggers(owner: Owner) -> &'static [(&'static str, Trigger)] {
    match owner {
        Owner::Trap => &[("step", Trigger::Step), ("timer", Trigger::Timer)],
        Owner::Trait => {
            &[("hit", Trigger::Hit), ("hurt", Trigger::Hurt), ("timer", Trigger::Timer), ("die", Trigger::Die)]
        }
        Owner::Boon | Owner::Skill => &[
            ("swing", Trigger::Swing),
            ("hit", Trigger::Hit),
            ("kick", Trigger::Kick),
            ("dash", Trigger::Dash),
            ("dodge", Trigger::Dodge),
            ("kill", Trigger::Kill),
            ("hurt", Trigger::Hurt),
            ("slam", Trigger::Slam),
            ("revive", Trigger::Revive),
            ("timer", Trigger::Timer),
            ("skill", Trigger::Skill),
        ],
    }
}

fn read_conditions(row: &Row) -> Vec<Condition> {
    let statuses = StatusEffect::ALL.map(|status| (status.key(), Condition::Has(status)));
    let others = [
        ("unhurt", Condition::Unhurt),
        ("third", Condition::Third),
        ("low-health", Condition::LowHealth),
        ("friend-near", Condition::FriendNear),
    ];
    let fields = row.get("if").map(|field| if field.is_list() { field.list(0..=4) } else { vec![field] });
    fields.iter().flatten().map(|field| field.choice(&[statuses, others].concat())).collect()
}
