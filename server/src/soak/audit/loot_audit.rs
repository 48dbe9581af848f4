//! Audits one hero's visit to one room: each shard and item that they gain must come from a hit or a chest, once.

use hollow_realm::RoomProbe;
use hollow_shared::{
    combat::{ActorId, Cue, CueKind},
    progress::{Kit, Sheet},
    world::Cell,
};

use crate::soak::{CheckResult, SECOND, ensure};

/// A room keeps a limited number of cues. If one tick has this many, some may be missing.
const MAX_RELIABLE_CUES: usize = 100;
/// The most rations or keys that a hero carries.
const MAX_STACK: u32 = 9;

/// One period in which a room is active: its cell, and the realm's tick when that period began.
pub(super) type RoomInstance = (Cell, u64);

/// What a hero must give up if they abandon their fight.
#[derive(Clone, Copy, Debug)]
pub(super) struct FightGains {
    pub shards: i64,
    /// How many chests they had opened before the fight.
    pub chests_before: usize,
}

#[derive(Debug)]
pub(super) struct LootAudit {
    pub instance: RoomInstance,
    pub actor: ActorId,
    /// Whether they can still win the room's card.
    pub owes: bool,
    /// What they have gained in the fight that holds them, if one does.
    pub fight_gains: Option<FightGains>,
    /// Whether an enemy or a chest here could pay them on the next tick.
    pub can_pay: bool,
    /// Whether the room is no fight, and they have yet to use its shrine in this run.
    pub can_use_shrine: bool,
    /// Whether they have used it, and its cue has not come yet.
    has_used_shrine: bool,
    /// Whether they take part in a fight.
    pub is_fighter: bool,
    /// Whether that fight is a challenge, which may pay a boon.
    pub is_challenger: bool,
    /// Whether they have been a fighter since the room became active.
    pub has_fought: bool,
    /// Whether another hero or a win could revive them on the next tick.
    pub can_be_revived: bool,
    /// How many waiting chests have left their sheet, and have had no cue yet.
    pub waiting_chests_opened: usize,
    /// Shards and items gained whose cues have not come yet. The cues of an input come a tick late.
    shards: i64,
    items: i64,
    /// Whether the last tick had too many cues to check.
    is_uncertain: bool,
    /// For how many ticks the room has had a fight with no living fighter.
    deserted_ticks: u64,
}

impl LootAudit {
    pub fn new(instance: RoomInstance, actor: ActorId, owes: bool, has_fought: bool) -> LootAudit {
        LootAudit {
            instance,
            actor,
            owes,
            fight_gains: None,
            can_pay: false,
            can_use_shrine: false,
            has_used_shrine: false,
            is_fighter: false,
            is_challenger: false,
            has_fought,
            can_be_revived: false,
            waiting_chests_opened: 0,
            shards: 0,
            items: 0,
            is_uncertain: false,
            deserted_ticks: 0,
        }
    }

    /// Checks one tick, in which the hero gained these shards and items. `opened` lists the chests of their run.
    pub fn check_tick(
        &mut self,
        room: &RoomProbe,
        shards: i64,
        items: i64,
        opened: &mut Vec<(RoomInstance, ActorId)>,
    ) -> CheckResult {
        let RoomProbe { hero, arena, cues, is_challenge } = *room;
        let name = &hero.sheet().name;
        let cell = self.instance.0;
        self.fight_gains =
            hero.is_held().then(|| self.fight_gains.unwrap_or(FightGains { shards: 0, chests_before: opened.len() }));
        self.fight_gains.iter_mut().for_each(|gains| gains.shards += shards);
        let can_use_shrine = !arena.room_kind().is_fight() && !hero.sheet().build.used_shrines.contains(&cell);
        self.has_used_shrine |= std::mem::replace(&mut self.can_use_shrine, can_use_shrine) && !can_use_shrine;
        self.can_pay = can_use_shrine || arena.is_fighting() || arena.unopened_chests(self.actor) != 0;
        self.is_fighter = hero.is_fighter();
        self.is_challenger = self.is_fighter && is_challenge;
        self.has_fought |= self.is_fighter;
        self.can_be_revived = self.is_fighter || arena.heroes().iter().any(|other| !other.sheet().is_fallen());
        self.shards += shards;
        self.items += items.max(0);

        let new_cues = cues.iter().rev().take_while(|cue| cue.tick == arena.now()).count();
        let new_cues = cues.range(cues.len() - new_cues..);
        let has_all_cues = new_cues.len() < MAX_RELIABLE_CUES;
        // The actor that may pay next, and how many times. An enemy that was hit pays once. A chest pays once, and once
        // more for an item that the hero cannot carry.
        let mut source: Option<(ActorId, u8)> = None;
        for &Cue { kind, actor, by, amount, .. } in new_cues {
            match kind {
                CueKind::Hit | CueKind::Kill if by == self.actor => source = Some((actor, 1)),
                CueKind::Chest if by == self.actor => {
                    ensure!(!opened.contains(&(self.instance, actor)), "{name} opened a chest in {cell} twice");
                    opened.push((self.instance, actor));
                    let was_waiting = self.waiting_chests_opened > 0;
                    let was_shrine = std::mem::take(&mut self.has_used_shrine);
                    ensure!(
                        was_waiting || was_shrine || self.has_fought,
                        "{name} opened a chest in {cell} that was not theirs"
                    );
                    self.waiting_chests_opened -= usize::from(was_waiting);
                    source = Some((actor, 1 + u8::from(is_inventory_full(hero.sheet()))));
                }
                CueKind::Shards if actor == self.actor => {
                    let due = source.filter(|&(source, times)| source == by && times > 0);
                    ensure!(due.is_some() || !has_all_cues, "{name} was paid twice in {cell}: {amount} shards more");
                    source = due.map(|(source, times)| (source, times - 1));
                    self.shards -= amount as i64;
                }
                CueKind::Loot if actor == self.actor => self.items -= 1,
                _ => {}
            }
        }
        if !has_all_cues {
            self.shards = shards.max(0);
            self.items = items.max(0);
        }
        if std::mem::replace(&mut self.is_uncertain, !has_all_cues) && has_all_cues {
            // It is unknown how much of the last tick's gain already had its cues.
            self.shards = self.shards.min(shards).max(0);
            self.items = 0;
            self.is_uncertain = shards > 0;
        }
        let unexplained_shards = self.shards - shards;
        let unexplained_items = self.items - items.max(0);
        ensure!(
            unexplained_shards <= 0,
            "{name} gained {unexplained_shards} shards in {cell} that no hit or chest paid"
        );
        ensure!(self.shards >= 0, "{name} lost {} shards in {cell}", -self.shards);
        ensure!(unexplained_items <= 0, "{name} gained an item in {cell} that no chest held");
        self.items = self.items.max(0);
        self.check_doors(room)
    }

    fn check_doors(&mut self, RoomProbe { hero, arena, .. }: &RoomProbe) -> CheckResult {
        let name = &hero.sheet().name;
        let cell = self.instance.0;
        ensure!(!hero.is_held() || arena.is_fighting(), "room {cell} is locked: it holds {name} and has no fight");
        let has_fighter = || arena.heroes().iter().any(|hero| hero.is_fighter() && !hero.sheet().is_fallen());
        self.deserted_ticks = if arena.is_fighting() && !has_fighter() { self.deserted_ticks + 1 } else { 0 };
        ensure!(self.deserted_ticks <= SECOND, "room {cell} is locked: its fight goes on with nobody standing");
        Ok(())
    }
}

/// Whether a hero has no space left for some kind of item.
fn is_inventory_full(sheet: &Sheet) -> bool {
    sheet.kit.pack.len() >= Kit::PACK || sheet.rations.max(sheet.kit.keys.into()) >= MAX_STACK
}
