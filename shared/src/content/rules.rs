//! The tuning table. `data/rules.toml` explains each number. Field names are that file's keys, where `most_` means a
//! maximum.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub(crate) static RULES: LazyLock<Rules> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/rules.toml")).expect("the built-in rules are valid"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rules {
    pub hero: HeroRules,
    pub motion: Motion,
    pub cards: CardRules,
    pub chests: ChestRules,
    pub fight: FightRules,
    pub boss: BossRules,
    pub hunger: HungerRules,
    pub trade: TradeRules,
    pub wilds: WildRules,
    pub objectives: ObjectiveRules,
    pub hazards: HazardRules,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeroRules {
    pub max_hp: f32,
    pub damage: f32,
    pub speed: f32,
    pub dash_cooldown: f32,
    pub dash_shield: f32,
    pub hurt_shield: f32,
    pub arrival_shield: f32,
    pub finisher_bonus: f32,
    pub cone_cosine: f32,
    pub recoil: f32,
    pub new_depth_heal: f32,
    pub revive_reach: f32,
    pub revive_time: f32,
    pub revive_share: f32,
}

/// The numbers that move a hero. A client predicts with the server's, so retuning them breaks no client.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Motion {
    /// A hero's radius.
    pub radius: f32,
    /// Seconds between attacks.
    pub attack_cooldown: f32,
    /// Seconds that a swing is shown for.
    pub attack_animation: f32,
    /// How far a dash goes.
    pub dash_distance: f32,
    /// Seconds that a dash takes.
    pub dash_time: f32,
    /// The factor on speed in shallow water.
    pub water_pace: f32,
    /// The factor on speed in deep water.
    pub deep_water_pace: f32,
    /// The factor on speed in a web.
    pub snared_pace: f32,
}

impl Default for Motion {
    fn default() -> Motion {
        RULES.motion
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CardRules {
    pub blade_damage: f32,
    pub vitality_hp: f32,
    pub stride_speed: f32,
    pub top_speed: f32,
    pub stride_dash: f32,
    pub least_dash_cooldown: f32,
    pub allowance: u32,
    pub purse_shards: u64,
    pub most_rations: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChestRules {
    pub extra: u32,
    pub most: u32,
    pub reach: f32,
    pub shards: u64,
    pub heal: f32,
    pub heal_chance: f64,
    pub find_chance: f64,
    pub perilous: u64,
    pub locked: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FightRules {
    pub extra_enemies: u32,
    pub most_alive: usize,
    pub most_waves: usize,
    pub spawn_clearance: f32,
    pub spawn_time: f32,
    pub unscaled_depth: u32,
    pub health_per_depth: f32,
    pub boss_health_per_depth: f32,
    pub damage_per_depth: f32,
    pub reward_per_depth: f32,
    pub health_per_fighter: f32,
    pub most_fighters: usize,
    pub mend_share: f32,
    pub charge_speed: f32,
    pub swim_pace: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BossRules {
    pub circle_radius: f32,
    pub circle_time: f32,
    pub circle_damage: f32,
    pub offset_circle_distance: f32,
    pub pulse_radius: f32,
    pub pulse_time: f32,
    pub twist_every: usize,
    pub twist_damage: f32,
    pub phases: Vec<PhaseRules>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PhaseRules {
    #[serde(default)]
    pub from: f32,
    pub pace: f32,
    pub fury: f32,
    pub circle_every: f32,
    pub offset_circles: u32,
    #[serde(default)]
    pub summons: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HungerRules {
    pub per_fight: u8,
    pub hungry_from: u8,
    pub hungry_damage: f32,
    pub starving_damage: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TradeRules {
    pub resale: f32,
    pub fare: u64,
    pub most_keys: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WildRules {
    pub health_per_depth: f32,
    pub most_health: f32,
    pub damage_per_depth: f32,
    pub most_damage: f32,
    pub boss_share: f32,
    pub pace_per_depth: f32,
    pub most_pace: f32,
    pub haste_per_depth: f32,
    pub most_haste: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ObjectiveRules {
    pub count: u16,
    pub clutch: u8,
    pub beacon_reach: f32,
    pub beacon_time: f32,
    pub siege_time: f32,
    pub siege_per_depth: f32,
    pub longest_siege: f32,
    pub throng: f32,
    pub throng_per_depth: f32,
    pub reinforce_every: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HazardRules {
    pub grace: f32,
    pub hurts_every: f32,
    pub burn: f32,
    pub choke: f32,
    pub plunge: f32,
    pub breath: f32,
    pub catch_breath: f32,
    pub pressure_per_level: f32,
    pub most_pressure: f32,
}
