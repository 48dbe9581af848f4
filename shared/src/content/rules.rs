//! The tuning table, and the range of each of its numbers. `data/rules.toml` explains them. Field names are that file's
//! keys, where `most_` means a maximum.
//!
//! The ranges are what keeps a pack from crashing or hanging a fight, so widen one only with a test.

use serde::{Deserialize, Serialize};

use super::{Content, reader::Row};

pub(super) const MAX_PHASES: u8 = 5;

#[derive(Debug)]
pub struct Rules {
    pub motion: Motion,
    /// A boss's phases, in order. There is at least one.
    pub phases: Vec<PhaseRules>,
    pub hero: HeroRules,
    pub cards: CardRules,
    pub chests: ChestRules,
    pub fight: FightRules,
    pub enemies: EnemyRules,
    pub boss: BossRules,
    pub hunger: HungerRules,
    pub trade: TradeRules,
    pub wilds: WildRules,
    pub objectives: ObjectiveRules,
    pub hazards: HazardRules,
    pub difficulty: DifficultyRules,
    pub statuses: StatusRules,
    pub boons: BoonRules,
    pub elites: EliteRules,
    pub traps: TrapRules,
    pub rooms: RoomRules,
    pub rest: RestRules,
    pub roads: RoadRules,
}

impl Rules {
    pub(super) fn read(root: &Row) -> Rules {
        let (boss, phases) = root.need("boss").table(|boss| (BossRules::read(boss), PhaseRules::read_all(boss)));
        Rules {
            motion: root.need("motion").table(Motion::read),
            phases,
            boss,
            hero: root.need("hero").table(HeroRules::read),
            cards: root.need("cards").table(CardRules::read),
            chests: root.need("chests").table(ChestRules::read),
            fight: root.need("fight").table(FightRules::read),
            enemies: root.need("enemies").table(EnemyRules::read),
            hunger: root.need("hunger").table(HungerRules::read),
            trade: root.need("trade").table(TradeRules::read),
            wilds: root.need("wilds").table(WildRules::read),
            objectives: root.need("objectives").table(ObjectiveRules::read),
            hazards: root.need("hazards").table(HazardRules::read),
            difficulty: root.need("difficulty").table(DifficultyRules::read),
            statuses: root.need("statuses").table(StatusRules::read),
            boons: root.need("boons").table(BoonRules::read),
            elites: root.need("elites").table(EliteRules::read),
            traps: root.need("traps").table(TrapRules::read),
            rooms: root.need("rooms").table(RoomRules::read),
            rest: root.need("rest").table(RestRules::read),
            roads: root.need("roads").table(RoadRules::read),
        }
    }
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

impl Motion {
    fn read(row: &Row) -> Motion {
        Motion {
            radius: row.need("radius").number(0.2..=0.45),
            attack_cooldown: row.need("attack_cooldown").number(0.1..=5.0),
            attack_animation: row.need("attack_animation").number(0.1..=5.0),
            dash_distance: row.need("dash_distance").number(0.5..=5.0),
            dash_time: row.need("dash_time").number(0.05..=1.0),
            water_pace: row.need("water_pace").number(0.1..=2.0),
            deep_water_pace: row.need("deep_water_pace").number(0.1..=2.0),
            snared_pace: row.need("snared_pace").number(0.1..=1.0),
        }
    }
}

impl Default for Motion {
    fn default() -> Motion {
        Content::default().rules.motion
    }
}

#[derive(Debug)]
pub struct PhaseRules {
    pub from: f32,
    pub pace: f32,
    pub fury: f32,
    pub circle_every: f32,
    pub offset_circles: u32,
    pub summons: usize,
}

impl PhaseRules {
    fn read_all(boss: &Row) -> Vec<PhaseRules> {
        let mut previous = 1.0;
        let mut read = |index: usize, row: &Row| {
            // Each phase starts well below the last, so that a boss's health always has a phase to be in.
            let from = if index == 0 { 1.0 } else { row.need("from").number(0.05..=(previous - 0.05_f32).max(0.05)) };
            previous = from;
            PhaseRules {
                from,
                pace: row.need("pace").number(0.1..=3.0),
                fury: row.need("fury").number(0.1..=10.0),
                circle_every: row.need("circle_every").number(0.5..=30.0),
                offset_circles: row.need("offset_circles").number(0..=4),
                summons: row.number_or("summons", 0..=12, 0),
            }
        };
        let phases = boss.need("phases").list(1..=MAX_PHASES.into());
        phases.iter().enumerate().map(|(index, phase)| phase.table(|row| read(index, row))).collect()
    }
}

/// Declares a table of numbers, each with its type and its range.
macro_rules! section {
    ($name:ident { $($field:ident: $type:ty = $range:expr),* $(,)? }) => {
        #[derive(Debug)]
        pub struct $name {
            $(pub $field: $type,)*
        }

        impl $name {
            fn read(row: &Row) -> $name {
                $name { $($field: row.need(stringify!($field)).number($range),)* }
            }
        }
    };
}

section!(HeroRules {
    max_hp: f32 = 1.0..=1000.0,
    damage: f32 = 0.1..=1000.0,
    speed: f32 = 1.0..=8.0,
    dash_cooldown: f32 = 0.2..=30.0,
    dash_shield: f32 = 0.0..=3.0,
    hurt_shield: f32 = 0.1..=3.0,
    arrival_shield: f32 = 0.0..=10.0,
    finisher_bonus: f32 = 0.0..=100.0,
    cone_cosine: f32 = -1.0..=0.99,
    recoil: f32 = 0.0..=2.0,
    new_depth_heal: f32 = 0.0..=1000.0,
    revive_reach: f32 = 0.5..=5.0,
    revive_time: f32 = 0.1..=30.0,
    revive_share: f32 = 0.05..=1.0,
    bolt_range: f32 = 1.0..=14.0,
    bolt_radius: f32 = 0.1..=1.0,
});

section!(CardRules {
    blade_damage: f32 = 0.01..=100.0,
    vitality_hp: f32 = 0.01..=100.0,
    stride_speed: f32 = 0.01..=1.0,
    top_speed: f32 = 1.0..=3.0,
    stride_dash: f32 = 0.1..=1.0,
    least_dash_cooldown: f32 = 0.2..=30.0,
    allowance: u32 = 0..=1000,
    purse_shards: u64 = 0..=100_000,
    purse_per_depth: u64 = 0..=100_000,
    most_rations: u32 = 1..=99,
});

section!(ChestRules {
    extra: u32 = 0..=13,
    most: u32 = 0..=13,
    reach: f32 = 0.3..=3.0,
    shards: u64 = 0..=100_000,
    heal: f32 = 0.0..=1000.0,
    heal_chance: f64 = 0.0..=1.0,
    find_chance: f64 = 0.0..=1.0,
    perilous: u64 = 0..=100,
    locked: u64 = 0..=100,
});

section!(FightRules {
    extra_enemies: u32 = 1..=100,
    most_alive: usize = 2..=16,
    most_waves: usize = 1..=10,
    spawn_clearance: f32 = 0.5..=8.0,
    spawn_separation: f32 = 0.5..=4.0,
    spawn_time: f32 = 0.1..=5.0,
    unscaled_depth: u32 = 0..=1000,
    health_per_depth: f32 = 0.0..=5.0,
    boss_health_per_depth: f32 = 0.0..=5.0,
    damage_per_depth: f32 = 0.0..=5.0,
    reward_per_depth: f32 = 0.0..=5.0,
    health_per_fighter: f32 = 0.0..=5.0,
    most_fighters: usize = 1..=16,
    mend_share: f32 = 0.0..=1.0,
    charge_speed: f32 = 1.0..=15.0,
    swim_pace: f32 = 0.2..=3.0,
});

section!(EnemyRules {
    stagger: f32 = 0.0..=3.0,
    wind_up_reach: f32 = 0.3..=1.0,
    retreat_within: f32 = 0.0..=6.0,
    retreat_time: f32 = 0.0..=5.0,
    guard_turn: f32 = 0.005..=1.0,
    guard_cosine: f32 = -0.5..=1.0,
    overrun: f32 = 0.0..=5.0,
    missile_radius: f32 = 0.05..=0.5,
    splits: usize = 1..=4,
    kick_push: f32 = 0.0..=5.0,
    steady_knockback: f32 = 0.05..=3.0,
});

section!(BossRules {
    circle_radius: f32 = 0.3..=4.0,
    circle_time: f32 = 0.4..=5.0,
    circle_damage: f32 = 0.0..=100.0,
    offset_circle_distance: f32 = 0.0..=6.0,
    pulse_radius: f32 = 0.3..=6.0,
    pulse_time: f32 = 0.4..=5.0,
    setback: f32 = 0.0..=4.0,
    escort: f32 = 0.0..=1.0,
    twist_every: usize = 1..=100,
    twist_damage: f32 = 0.0..=10.0,
    twist_speed: f32 = 1.0..=15.0,
    twist_radius: f32 = 0.3..=4.0,
    twist_snare: f32 = 0.1..=10.0,
});

section!(HungerRules {
    per_fight: u8 = 0..=100,
    hungry_from: u8 = 0..=100,
    hungry_damage: f32 = 0.1..=1.0,
    starving_damage: f32 = 0.1..=1.0,
});

section!(TradeRules {
    resale: f32 = 0.0..=1.0,
    fare: u64 = 0..=100_000,
    most_keys: u8 = 1..=99,
    merchant_depths: u32 = 0..=1000,
});

section!(WildRules {
    health_per_depth: f32 = 0.0..=5.0,
    most_health: f32 = 0.1..=100.0,
    damage_per_depth: f32 = 0.0..=5.0,
    most_damage: f32 = 0.1..=100.0,
    boss_share: f32 = 0.0..=1.0,
    pace_per_depth: f32 = 0.0..=1.0,
    most_pace: f32 = 0.5..=3.0,
    haste_per_depth: f32 = 0.0..=1.0,
    most_haste: f32 = 0.5..=2.0,
});

section!(ObjectiveRules {
    count: u16 = 1..=6,
    clutch: u8 = 0..=50,
    beacon_reach: f32 = 0.5..=3.0,
    beacon_time: f32 = 0.1..=60.0,
    siege_time: f32 = 1.0..=600.0,
    siege_per_depth: f32 = 0.0..=60.0,
    longest_siege: f32 = 1.0..=600.0,
    throng: f32 = 1.0..=16.0,
    throng_per_depth: f32 = 0.0..=5.0,
    reinforce_every: f32 = 0.1..=60.0,
});

section!(HazardRules {
    grace: f32 = 0.0..=5.0,
    hurts_every: f32 = 0.1..=10.0,
    burn: f32 = 0.0..=1.0,
    choke: f32 = 0.0..=1.0,
    plunge: f32 = 0.0..=1.0,
    breath: f32 = 0.5..=600.0,
    catch_breath: f32 = 0.1..=60.0,
    pressure_per_level: f32 = 0.0..=1.0,
    most_pressure: f32 = 1.0..=2.5,
    enemy_share: f32 = 0.0..=1.0,
});

section!(DifficultyRules { health: f32 = 0.1..=10.0, damage: f32 = 0.1..=10.0, haste: f32 = 0.5..=2.0 });

section!(StatusRules {
    every: f32 = 0.1..=5.0,
    burn_damage: f32 = 0.0..=5.0,
    hero_burn: f32 = 0.0..=0.5,
    soak_pace: f32 = 0.1..=1.0,
    soak_push: f32 = 1.0..=3.0,
    brittle_damage: f32 = 1.0..=5.0,
    web_boss_pace: f32 = 0.0..=1.0,
    ground_seconds: f32 = 0.1..=30.0,
});

section!(BoonRules {
    slots: u8 = 1..=8,
    low_health: f32 = 0.0..=1.0,
    friend_range: f32 = 0.5..=15.0,
    sentry_every: f32 = 0.2..=10.0,
    missile_range: f32 = 1.0..=14.0,
    missile_radius: f32 = 0.1..=1.0,
    rare_weight: f32 = 0.0..=100.0,
    rare_per_level: f32 = 0.0..=100.0,
    duo_weight: f32 = 0.0..=100.0,
    most_rerolls: u8 = 0..=9,
});

section!(EliteRules {
    chance: f64 = 0.0..=1.0,
    chance_per_depth: f64 = 0.0..=1.0,
    chance_per_level: f64 = 0.0..=1.0,
    most_chance: f64 = 0.0..=1.0,
    health: f32 = 0.1..=10.0,
    shards: u64 = 0..=100,
});

section!(TrapRules { count: usize = 0..=8, reach: f32 = 0.1..=2.0, enemy_share: f32 = 0.0..=1.0 });

section!(RoomRules {
    combat: f64 = 0.01..=1000.0,
    siege: f64 = 0.0..=1000.0,
    nests: f64 = 0.0..=1000.0,
    beacons: f64 = 0.0..=1000.0,
    treasury: f64 = 0.0..=1000.0,
    gauntlet: f64 = 0.0..=1000.0,
    merchant: f64 = 0.0..=1000.0,
    spring: f64 = 0.0..=1000.0,
    gamble: f64 = 0.0..=1000.0,
    puzzle: f64 = 0.0..=1000.0,
    secret: f64 = 0.0..=1000.0,
    above: f64 = 0.0..=100.0,
    chance_tile: f64 = 0.0..=1.0,
    gauntlet_enemies: f32 = 0.1..=1.0,
});

section!(RestRules {
    reach: f32 = 0.5..=3.0,
    plate_reach: f32 = 0.2..=0.7,
    plate_link: f32 = 0.0..=6.0,
    wall_hits: u8 = 1..=20,
    secret_pay: f32 = 0.0..=100.0,
    gamble_cost: f32 = 0.0..=0.9,
    gamble_boon: f64 = 0.0..=1.0,
    gamble_shards: f64 = 0.0..=1.0,
    gamble_pay: f32 = 0.0..=100.0,
    gamble_luck: u8 = 0..=100,
});

section!(RoadRules {
    recent_days: u32 = 1..=3650,
    seal_every: u32 = 3..=300,
    lieutenants_per_player: f64 = 0.1..=100.0,
    seal_pay: u64 = 0..=100_000,
    ending_pay: u64 = 0..=100_000,
    might_after_win: f32 = 0.1..=10.0,
    might_after_loss: f32 = 0.1..=10.0,
    first_gate: u32 = 1..=1000,
    gate_price: u64 = 1..=100_000,
    first_grave: u32 = 1..=1000,
    grave_wins: usize = 0..=8,
    gift: u64 = 0..=100_000,
    shade_every: f32 = 1.0..=60.0,
    shade_warning: f32 = 0.4..=5.0,
    shade_damage: f32 = 0.0..=10.0,
});
