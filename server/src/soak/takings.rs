//! One hero's stay in one room: each shard and item that they gain there must come from a hit or a chest, once.

use hollow_shared::{
    combat::{ActorId, Cue, CueKind},
    progress::{Kit, Sheet},
    world::Cell,
};

use super::{SECOND, Verdict, promise};
use crate::realm::Stand;

/// A room keeps only so many cues, so those of a tick that has this many may not all be there.
const CROWDED: usize = 100;
/// The most rations or keys that a hero carries.
const MOST_COUNTED: u32 = 9;

/// A room while it has heroes in it: its cell, and the realm's tick when it was set up.
pub(super) type Showing = (Cell, u64);

#[derive(Debug)]
pub(super) struct Takings {
    pub showing: Showing,
    pub actor: ActorId,
    /// Whether the room's card is still theirs to win.
    pub owes: bool,
    /// While a fight holds them: what it has paid, and how many chests they had opened before it.
    pub stake: Option<(i64, usize)>,
    /// Whether there is anything here that could pay them on the next tick.
    pub is_lively: bool,
    /// Shards and items whose cues have yet to come. Those of an input come a tick late.
    shards: i64,
    goods: i64,
    /// Whether the last tick was too crowded to account for.
    is_blind: bool,
    /// Ticks for which the room has had a fight that nobody is standing in.
    deserted: u64,
}

impl Takings {
    pub fn new(showing: Showing, actor: ActorId, owes: bool) -> Takings {
        Takings {
            showing,
            actor,
            owes,
            stake: None,
            is_lively: false,
            shards: 0,
            goods: 0,
            is_blind: false,
            deserted: 0,
        }
    }

    /// Accounts for one tick, in which the hero gained these shards and goods. `opened` is their run's chests.
    pub fn follow(&mut self, stand: &Stand, shards: i64, goods: i64, opened: &mut Vec<(Showing, ActorId)>) -> Verdict {
        let Stand { hero, arena, cues } = *stand;
        let (name, cell) = (&hero.sheet().name, self.showing.0);
        self.stake = hero.is_held().then(|| self.stake.unwrap_or((0, opened.len())));
        self.stake.iter_mut().for_each(|stake| stake.0 += shards);
        self.is_lively = arena.is_fighting() || arena.unopened_chests(self.actor) != 0;
        (self.shards, self.goods) = (self.shards + shards, self.goods + goods.max(0));

        let fresh = cues.iter().rev().take_while(|cue| cue.tick == arena.now()).count();
        let fresh = cues.range(cues.len() - fresh..);
        let is_whole = fresh.len() < CROWDED;
        // What may pay next: an enemy that was struck, once, or a chest, once and then for what cannot be carried.
        let mut source: Option<(ActorId, u8)> = None;
        for &Cue { kind, actor, by, amount, .. } in fresh {
            match kind {
                CueKind::Hit | CueKind::Kill if by == self.actor => source = Some((actor, 1)),
                CueKind::Chest if by == self.actor => {
                    promise!(!opened.contains(&(self.showing, actor)), "{name} opened a chest in {cell} twice");
                    opened.push((self.showing, actor));
                    source = Some((actor, 1 + u8::from(is_laden(hero.sheet()))));
                }
                CueKind::Shards if actor == self.actor => {
                    let due = source.filter(|&(source, times)| source == by && times > 0);
                    promise!(due.is_some() || !is_whole, "{name} was paid twice in {cell}: {amount} shards more");
                    source = due.map(|(source, times)| (source, times - 1));
                    self.shards -= amount as i64;
                }
                CueKind::Loot if actor == self.actor => self.goods -= 1,
                _ => {}
            }
        }
        if !is_whole {
            (self.shards, self.goods) = (shards.max(0), goods.max(0));
        }
        if std::mem::replace(&mut self.is_blind, !is_whole) && is_whole {
            // How much of the crowded tick's gain had its cues then is not known.
            (self.shards, self.goods) = (self.shards.min(shards).max(0), 0);
            self.is_blind = shards > 0;
        }
        let (unearned, unfound) = (self.shards - shards, self.goods - goods.max(0));
        promise!(unearned <= 0, "{name} gained {unearned} shards in {cell} that no hit or chest paid");
        promise!(self.shards >= 0, "{name} lost {} shards in {cell}", -self.shards);
        promise!(unfound <= 0, "{name} gained an item in {cell} that no chest held");
        self.goods = self.goods.max(0);
        self.check_doors(stand)
    }

    fn check_doors(&mut self, Stand { hero, arena, .. }: &Stand) -> Verdict {
        let (name, cell) = (&hero.sheet().name, self.showing.0);
        promise!(!hero.is_held() || arena.is_fighting(), "room {cell} is locked: it holds {name} and has no fight");
        let is_fought = || arena.heroes().iter().any(|hero| hero.is_fighter() && !hero.sheet().is_fallen());
        self.deserted = if arena.is_fighting() && !is_fought() { self.deserted + 1 } else { 0 };
        promise!(self.deserted <= SECOND, "room {cell} is locked: its fight goes on with nobody standing");
        Ok(())
    }
}

/// Whether there is something that a hero has no room for.
fn is_laden(sheet: &Sheet) -> bool {
    sheet.kit.pack.len() >= Kit::PACK || sheet.rations.max(sheet.kit.keys.into()) >= MOST_COUNTED
}
