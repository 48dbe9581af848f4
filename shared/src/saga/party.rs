//! The party: who is in it, and how they join, fall and die.

mod halls;
mod march;
mod tactics;

use glam::Vec2;
pub(super) use march::Task;
use rand::seq::IndexedRandom;

use super::{Class, Figure, Mark, SECOND, Saga, Sign, Speaker, TUNING, Word};
use crate::{
    Tick, Ticks,
    combat::{Actor, ActorId, EnemyKind, Hero, Input, Pose},
    progress::Sheet,
    world::Spot,
};

/// The classes of a party's regular members. Bards and traitors are temporary.
pub(super) const CORE_CLASSES: [Class; 4] = [Class::Paladin, Class::Ranger, Class::Wizard, Class::Rogue];
/// How many names each class has in the text files.
pub(super) const NAMES: u8 = 8;
const CASTING: Ticks = Ticks::from_seconds(0.35);

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub id: ActorId,
    pub class: Class,
    /// Which of the class's names they have, from 1.
    pub name: u8,
    /// For a traitor, the kind of monster that it was.
    pub former: Option<EnemyKind>,
    pub at: Vec2,
    pub hp: f32,
    pub max_hp: f32,
    pub falls: u8,
    /// When a fallen member dies.
    pub dies_at: Option<Tick>,
    /// When a bard or a traitor leaves the party.
    pub leaves_at: Option<Tick>,
    pub attack_at: Tick,
    pub skill_at: Tick,
    pub cast_at: Option<Tick>,
    /// The rest of their last walk by A*.
    pub route: Vec<Spot>,
    /// The point that they head for, and at what share of full speed.
    pub aim: Option<(Vec2, f32)>,
    /// An input for the next tick only.
    pub order: Option<Input>,
}

impl Member {
    pub fn is_core(&self) -> bool {
        CORE_CLASSES.contains(&self.class)
    }

    /// The key of their name, in the group `hero`.
    pub fn key(&self) -> String {
        format!("{}-{}", self.class.key(), self.name)
    }

    pub fn word(&self) -> Word {
        Word::term("hero", &self.key())
    }

    /// Makes their hero's actor look like them.
    pub fn apply_look(&self, actor: &mut Actor, now: Tick) {
        actor.kind = Figure::Member(self.class).kind();
        actor.variant = self.former.map_or(actor.variant, |kind| kind.0);
        if self.cast_at.is_some_and(|cast| now.since(cast) < CASTING) && actor.pose != Pose::Fallen {
            actor.pose = Pose::Right;
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Party {
    /// In order of march.
    pub members: Vec<Member>,
    pub gold: u32,
    pub task: Task,
    /// Whether all its core members are down.
    pub wiped: bool,
    /// The names used so far in this saga.
    named: Vec<(Class, u8)>,
}

impl Default for Party {
    fn default() -> Party {
        Party { members: Vec::new(), gold: TUNING.party.gold, task: Task::Idle, wiped: true, named: Vec::new() }
    }
}

impl Party {
    pub fn standing(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.hp > 0.0)
    }

    pub fn first_of(&self, class: Class) -> Option<&Member> {
        self.standing().find(|member| member.class == class)
    }

    pub fn index(&self, id: ActorId) -> Option<usize> {
        self.members.iter().position(|member| member.id == id)
    }

    /// Makes everyone find their way again, now that the floor or what they know of it has changed.
    pub fn forget_routes(&mut self) {
        self.members.iter_mut().for_each(|member| member.route.clear());
    }
}

impl Saga {
    /// Adds a member at full health, with the upgrades for this floor. A name is reused only when all have been used.
    pub(super) fn recruit(&mut self, class: Class, at: Vec2) -> &mut Member {
        let party = &mut self.party;
        let unused = |named: &[(Class, u8)]| (1..=NAMES).filter(|&name| !named.contains(&(class, name))).collect();
        let mut names: Vec<u8> = unused(&party.named);
        if names.is_empty() {
            let in_use = |name| party.members.iter().any(|member| (member.class, member.name) == (class, name));
            party.named.retain(|&(other, name)| other != class || in_use(name));
            names = unused(&party.named);
        }
        let name = names.choose(&mut self.rng).copied().unwrap_or(1);
        party.named.push((class, name));

        let mut sheet = Sheet::new(class.key().parse().expect("a class's key is a valid name"));
        apply_upgrades(&mut sheet, class, self.floor.plan.floor);
        sheet.hp = sheet.stats().max_hp;
        let hp = sheet.hp;
        let now = self.now();
        let id = self.floor.arena.add_fighter(Hero::new(sheet), at);
        self.push_sign(Sign::Arrive, id, at, 0.0);
        let index = self.party.members.partition_point(|member| member.class.rules().rank <= class.rules().rank);
        let member = Member {
            id,
            class,
            name,
            former: None,
            at,
            hp,
            max_hp: hp,
            falls: 0,
            dies_at: None,
            leaves_at: None,
            attack_at: now,
            skill_at: now,
            cast_at: None,
            route: Vec::new(),
            aim: None,
            order: None,
        };
        self.party.members.insert(index, member);
        &mut self.party.members[index]
    }

    /// The position of the first standing member, or else of a standing guest.
    pub(super) fn focus(&self) -> Option<Vec2> {
        self.party
            .standing()
            .map(|member| member.at)
            .chain(self.floor.arena.standing_fighters().map(|(_, at)| at))
            .next()
    }

    /// What the chronicle calls a member or a guest.
    pub(super) fn word_for(&self, id: ActorId) -> Option<Word> {
        match self.party.index(id) {
            Some(index) => Some(self.party.members[index].word()),
            None => Some(Word::Player(self.floor.arena.hero(id)?.sheet().name.clone())),
        }
    }

    /// Heals a standing hero, unless they are cursed.
    pub(super) fn heal(&mut self, id: ActorId, amount: f32) {
        if !self.floor.is_cursed(id) {
            self.floor.arena.heal_hero(id, amount);
        }
    }

    pub(super) fn heal_all(&mut self, amount: f32) {
        for (id, _) in self.floor.arena.standing_fighters().collect::<Vec<_>>() {
            self.heal(id, amount);
        }
    }

    pub(super) fn earn(&mut self, gold: u32, at: Vec2) {
        self.party.gold = self.party.gold.saturating_add(gold);
        self.push_sign(Sign::Gold, ActorId::default(), at, gold as f32);
    }

    pub(super) fn on_fall(&mut self, id: ActorId) {
        let Some(hero) = self.word_for(id) else { return };
        let now = self.now();
        if let Some(member) = self.party.members.iter_mut().find(|member| member.id == id) {
            member.falls += 1;
            let spent = member.falls >= TUNING.party.lives || !member.is_core();
            member.dies_at = Some(now + if spent { SECOND } else { TUNING.party.bleed_out.0 });
            if member.class == Class::Traitor {
                return;
            }
        }
        self.say(Speaker::Heroes, "fall", &[("hero", hero.clone())]);
        self.provoke("fall", &[("hero", hero)]);
    }

    pub(super) fn on_revival(&mut self, id: ActorId) {
        if let Some(hero) = self.word_for(id) {
            self.say(Speaker::Heroes, "revive", &[("hero", hero)]);
        }
    }

    /// Reads each member's place and health from the arena.
    pub(super) fn refresh_party(&mut self) {
        for member in &mut self.party.members {
            let Some(hero) = self.floor.arena.hero(member.id) else { continue };
            member.at = hero.body().position();
            member.hp = hero.sheet().hp;
            member.dies_at = member.dies_at.filter(|_| member.hp <= 0.0);
        }
    }

    /// Removes members who have died or whose stay is over, and detects a wipe.
    pub(super) fn update_party(&mut self) {
        self.refresh_party();
        let now = self.now();
        let due = |member: &Member| member.dies_at.or(member.leaves_at).is_some_and(|due| now >= due);
        while let Some(index) = self.party.members.iter().position(due) {
            let member = self.dismiss(index);
            let topic = match (member.class, member.hp > 0.0) {
                (Class::Bard, true) => "bard-leaves",
                (Class::Traitor, true) => "traitor-leaves",
                (Class::Traitor, false) => "traitor-dies",
                _ => "death",
            };
            if !self.party.wiped || !member.is_core() {
                self.say(Speaker::Chronicle, topic, &[("hero", member.word())]);
            }
        }
        let wiped = !self.party.standing().any(Member::is_core);
        if !std::mem::replace(&mut self.party.wiped, wiped) && wiped {
            self.say(Speaker::Chronicle, "wipe", &[("floor", Word::Number(self.floor.plan.floor.into()))]);
            self.provoke("wipe", &[]);
        }
    }

    /// Takes a member out. One who is down leaves bones.
    pub(super) fn dismiss(&mut self, index: usize) -> Member {
        let member = self.party.members.remove(index);
        self.floor.arena.leave(member.id);
        if member.hp <= 0.0 {
            self.record.heroes_lost += u32::from(member.is_core());
            self.floor.place_mark(Mark::Bones, member.at, Ticks::ZERO).flagged = member.is_core();
        }
        member
    }
}

/// Gives a member the upgrades of their class and floor.
pub(super) fn apply_upgrades(sheet: &mut Sheet, class: Class, floor: u8) {
    sheet.progress.vitality = class.rules().vitality + u32::from(floor);
    sheet.progress.blades = u32::from(floor / 3);
}
