//! Every boon and skill, set off by real inputs and checked against its own row.

use glam::Vec2;

use super::fixture::{Fixture, NORTH, assert_near};
use crate::{
    Ticks,
    combat::{
        ActorKind, CueKind, Input,
        hit::{Hit, Origin, Side},
    },
    content::{Condition, Content, Effect, Impact, Pack, Power, PowerId, StatusEffect, Statuses, Trigger},
    world::{Biome, RoomKind},
};

const DUMMY: &str = r#"
[[enemy]]
key = "dummy"
like = "grunt"
name = { en = "Dummy", ru = "Чучело" }
hp = 1000
speed = 0
reach = 0
"#;

/// The built-in content with an enemy that does nothing, and these rows.
pub(super) fn content_with(rows: &str) -> Content {
    Content::load(Pack::default().with_file("test.toml", &format!("{DUMMY}{rows}"))).unwrap()
}

/// A deep fight against a pinned dummy at each of these places.
pub(super) fn against_dummies(content: Content, places: &[Vec2]) -> Fixture {
    let dummy = content.enemy_named("dummy").unwrap();
    let mut fight = Fixture::with_content(content, Biome::Ember, RoomKind::Combat, 4).against(dummy, places[0]);
    places[1..].iter().for_each(|&at| _ = fight.arena.spawn(dummy, at));
    fight.wait(40);
    fight
}

/// Gives the first enemy a status, with no damage.
pub(super) fn afflict(fight: &mut Fixture, status: StatusEffect, seconds: f32) {
    let impact = Impact { status: Some((status, seconds)), ..Impact::default() };
    let hit = Hit { origin: Origin::Effect { link: 1 }, impact, ..Hit::attack(fight.hero, Side::Heroes, 1.0, "") };
    fight.arena.apply_hit(fight.enemy().id, &hit, Vec2::ZERO);
}

/// What followed a power's trigger.
struct Aftermath {
    fight: Fixture,
    /// Every status that an enemy had at any moment, and whether the hero had a shield or a sentry.
    statuses: Vec<StatusEffect>,
    had_shield: bool,
    had_sentry: bool,
    /// The waits for the dash and the skill, and the length of a step, just after the trigger.
    waits: (Ticks, Ticks),
    stride: f32,
}

/// Plays out a power's trigger, with or without the power, and with or without its conditions.
fn play(content: Content, power: &Power, is_held: bool, meets_conditions: bool) -> Aftermath {
    let here = if power.trigger == Trigger::Slam { NORTH * 2.6 } else { Vec2::ZERO };
    let mut fight = against_dummies(content, &[here + NORTH * 1.1, here + Vec2::new(1.2, -1.15)]);
    let has = |effect| power.effects.contains(&effect);
    if has(Effect::ReadySkill) || power.trigger == Trigger::Skill {
        fight.sheet_mut().build.skill = Some("war-totem".parse().unwrap());
    }
    fight.tick(
        Input::default().dash(has(Effect::ReadyDash) && power.trigger != Trigger::Dodge).skill(has(Effect::ReadySkill)),
    );
    fight.put(fight.hero, here);
    fight.sheet_mut().hp = 3.0;
    let is_third = power.conditions.contains(&Condition::Third) && meets_conditions;
    if is_third || matches!(power.trigger, Trigger::Kick | Trigger::Slam) {
        (0..2).for_each(|_| _ = fight.strike());
        fight.wait(30);
    }
    if power.trigger == Trigger::Kill {
        fight.arena.enemies_mut()[0].set_hp(0.5);
    }
    for &condition in &power.conditions {
        match (condition, meets_conditions) {
            (Condition::Has(status), true) => afflict(&mut fight, status, 0.4),
            (Condition::LowHealth, true) => fight.sheet_mut().hp = 1.5,
            (Condition::FriendNear, true) => _ = fight.fighter("Bo", here + Vec2::Y),
            (Condition::Unhurt, false) => fight.arena.enemies_mut()[0].set_hp(900.0),
            _ => {}
        }
    }
    let build = &mut fight.sheet_mut().build;
    match (power.is_skill, is_held) {
        (true, _) => build.skill = is_held.then_some(power.key),
        (false, _) => build.boons.extend(is_held.then_some(power.key)),
    }
    fight.cues.clear();
    fight.pinned =
        power.trigger != Trigger::Slam && power.effects.iter().filter_map(Effect::impact).all(|it| it.push == 0.0);
    set_off(&mut fight, power.trigger);
    watch(fight, power)
}

fn set_off(fight: &mut Fixture, trigger: Trigger) {
    let idle = Input::default();
    match trigger {
        Trigger::Swing | Trigger::Hit | Trigger::Kick | Trigger::Kill | Trigger::Slam => _ = fight.strike(),
        Trigger::Dash => fight.tick(idle.dash(true)),
        Trigger::Dodge => fight.blast(idle.dash(true), 0.1),
        Trigger::Hurt => fight.blast(idle, 0.1),
        Trigger::Skill => fight.tick(idle.skill(true)),
        Trigger::Timer => fight.wait(6),
        Trigger::Revive => {
            let friend = fight.fighter("Cy", Vec2::X * 0.5);
            fight.fell(friend);
            fight.next(CueKind::Revive);
        }
        Trigger::Die | Trigger::Step => unreachable!("no hero has it"),
    }
}

fn watch(mut fight: Fixture, power: &Power) -> Aftermath {
    let body = fight.of(fight.hero).body();
    let waits = (body.dash_wait(), body.skill_wait());
    let mut stride = 0.0;
    if power.effects.iter().any(|effect| matches!(effect, Effect::Haste { .. })) {
        let from = fight.position();
        fight.tick(Input::moving(Vec2::Y));
        stride = fight.position().distance(from);
    }
    let (mut statuses, mut had_shield, mut had_sentry) = (Vec::new(), false, false);
    for _ in 0..80 {
        statuses.extend(fight.enemies().iter().flat_map(|enemy| Statuses::iter(enemy.statuses)));
        had_shield |= fight.actor(fight.hero).statuses.has_shield();
        had_sentry |= !fight.all(ActorKind::Sentry).is_empty();
        fight.wait(1);
    }
    Aftermath { fight, statuses, had_shield, had_sentry, waits, stride }
}

#[test]
fn every_boon_and_skill_does_what_its_row_says_and_nothing_of_that_happens_without_it() {
    let content = content_with("");
    for (id, power) in (0..).map(PowerId).zip(&content.powers) {
        println!("{}", power.key);
        let with = play(content, power, true, true);
        let without = play(content, power, false, true);
        assert!(!with.fight.cued(CueKind::Power(id)).is_empty() && without.fight.cued(CueKind::Power(id)).is_empty());
        for effect in &power.effects {
            effect.impact().into_iter().for_each(|impact| check_impact(impact, &with, &without));
            match *effect {
                Effect::Shield { .. } => assert!(with.had_shield && !without.had_shield),
                Effect::Heal { share, .. } => assert_near(with.fight.cued(CueKind::Heal)[0].amount, share * 5.0),
                Effect::Sentry { .. } => assert!(with.had_sentry && !without.had_sentry),
                Effect::Haste { faster, .. } => assert_near(with.stride / without.stride, 1.0 + faster),
                Effect::ReadyDash => assert!(with.waits.0 == Ticks::ZERO && without.waits.0 > Ticks::ZERO),
                Effect::ReadySkill => assert!(with.waits.1 == Ticks::ZERO && without.waits.1 > Ticks::ZERO),
                Effect::Leap { distance } => assert_near(with.fight.position().length(), distance),
                Effect::Strike(_) | Effect::Circle { .. } | Effect::Missile { .. } => {}
                Effect::Summon { .. } => unreachable!("no hero has it"),
            }
        }
    }
}

fn check_impact(impact: &Impact, with: &Aftermath, without: &Aftermath) {
    let is_dealt = |aftermath: &Aftermath| {
        // The brittle take 30% more.
        let is_its_damage =
            |amount: f32| [1.0, 1.3].iter().any(|factor| (amount - impact.damage * factor).abs() < 1e-3);
        aftermath.fight.cued(CueKind::Harm).iter().filter(|cue| is_its_damage(cue.amount)).count()
    };
    assert!(impact.damage == 0.0 || is_dealt(with) > is_dealt(without), "{:?}", with.fight.cued(CueKind::Harm));
    if let Some((status, _)) = impact.status {
        let ticks = |aftermath: &Aftermath| aftermath.statuses.iter().filter(|&&had| had == status).count();
        assert!(ticks(with) > ticks(without), "no {status:?}");
    }
    let places =
        |aftermath: &Aftermath| aftermath.fight.enemies().iter().map(|enemy| enemy.position).collect::<Vec<_>>();
    assert!(impact.push == 0.0 || places(with) != places(without), "no push");
}

#[test]
fn no_boon_goes_off_unless_its_conditions_hold() {
    let content = content_with("");
    for (id, power) in (0..).map(PowerId).zip(&content.powers).filter(|(_, power)| !power.conditions.is_empty()) {
        assert_eq!(play(content, power, true, false).fight.cued(CueKind::Power(id)), [], "{}", power.key);
    }
}

#[test]
fn there_are_four_schools_of_ten_six_duos_two_for_friends_and_six_skills() {
    let powers = &Content::default().tables().powers;
    let count = |is_so: &dyn Fn(&Power) -> bool| powers.iter().filter(|power| is_so(power)).count();
    assert!(Biome::ALL[1..].iter().all(|&school| count(&|power| power.schools == [school]) >= 10));
    assert!(count(&|power| power.schools.len() == 2) >= 6 && count(&|power| power.is_skill) >= 6);
    assert!(count(&|power| power.schools.is_empty() && !power.is_skill) >= 2);
}

#[test]
fn skill_and_boon_wait_out_their_cooldowns() {
    let content = content_with("");
    let mut fight = against_dummies(content, &[NORTH * 1.1]);
    let [skill, boon] = ["whirlwind", "web-shot"].map(|key| content.power_named(key.parse().unwrap()).unwrap());
    fight.sheet_mut().build.skill = Some(skill.1.key);
    fight.sheet_mut().build.boons = vec![boon.1.key];

    fight.hold(Input::default().attack(true).skill(true), 20 * 60);

    for (id, power) in [skill, boon] {
        let cues = fight.cued(CueKind::Power(id));
        let gap = cues[1].tick.since(cues[0].tick).seconds();
        assert!((power.cooldown - 0.01..power.cooldown + 0.4).contains(&gap), "{}: {gap}", power.key);
    }
}

#[test]
fn chain_of_kills_stops_at_three_links() {
    let row: Vec<Vec2> = (0..7).map(|place| Vec2::new(1.5 * place as f32 - 4.5, -1.0)).collect();
    let mut fight = against_dummies(content_with(""), &row);
    fight.arena.enemies_mut().iter_mut().for_each(|enemy| enemy.set_hp(0.1));
    fight.sheet_mut().build.boons = vec!["detonate".parse().unwrap()];

    fight.arena.hit_enemy(fight.hero, 0, 1.0, Vec2::ZERO);
    fight.wait(60);

    assert_eq!(fight.enemies().len(), 7 - 1 - 3);
}

#[test]
fn one_heros_soak_sets_off_anothers_steam() {
    let content = content_with("");
    let mut fight = against_dummies(content, &[NORTH * 1.1]);
    let friend = fight.fighter("Bo", Vec2::X * 0.2);
    fight.arena.hero_mut(friend).unwrap().sheet_mut().build.boons = vec!["spray".parse().unwrap()];
    let (steam, row) = content.power_named("steam".parse().unwrap()).unwrap();
    fight.sheet_mut().build.boons = vec![row.key];

    fight.strike();
    assert_eq!(fight.cued(CueKind::Power(steam)), []);
    fight.strike_as(friend);
    fight.strike();

    assert_eq!(fight.cued(CueKind::Power(steam)).len(), 1);
}
