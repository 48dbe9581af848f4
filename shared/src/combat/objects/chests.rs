//! A fight's chests. Each fighter can open each chest once.

use glam::Vec2;
use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use crate::{
    Name,
    combat::{
        Actor, ActorId, ActorKind, CueKind, Encounter, Hero, Outcome, Pose, collide::is_in_bounds, context::Context,
    },
    progress::{Item, RichChest, Shards, Sheet},
    world::{RoomKind, Tile, Tiles},
};

/// The radius that marks a rich chest's actor.
const RICH_RADIUS: f32 = 0.5;
/// A [`Share`] has one bit for each chest, and then [`NOT_ADMITTED`].
const MAX_CHESTS: usize = u16::BITS as usize - 1;
/// Marks the share of a hero who has only come back to rich chests, and has joined no fight here.
const NOT_ADMITTED: u16 = 1 << MAX_CHESTS;

/// What a chest requires, besides walking up to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum ChestKind {
    Plain,
    /// The hero must stand on this hazardous ground.
    OnHazard(#[serde(with = "TileDef")] Tile),
    /// The hero must have a key, and be out of the fight. Abandoning a fight undoes its loot, which would waste a key
    /// spent in it.
    Locked,
}

impl ChestKind {
    fn rich(self) -> Option<RichChest> {
        match self {
            ChestKind::Plain => None,
            ChestKind::OnHazard(_) => Some(RichChest::OnHazard),
            ChestKind::Locked => Some(RichChest::Locked),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Tile")]
enum TileDef {
    Floor,
    Wall,
    Pillar,
    Door,
    StairUp,
    StairDown,
    Water,
    DeepWater,
    Lava,
    Chasm,
}

/// This layout is part of the recording format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chests {
    chests: Vec<Chest>,
    /// What a plain chest pays.
    shards: Shards,
    /// Kept by name and run, so that leaving and coming back pays nothing twice.
    shares: Vec<Share>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Chest {
    id: ActorId,
    position: Vec2,
    kind: ChestKind,
}

impl Chest {
    fn opens_for(&self, hero: &Hero, tiles: &Tiles) -> bool {
        match self.kind {
            ChestKind::Plain => true,
            ChestKind::OnHazard(tile) => tiles.under(hero.position()) == tile && hero.body().pose() != Pose::Dash,
            ChestKind::Locked => hero.sheet().kit.keys > 0 && !hero.is_held(),
        }
    }

    /// Gives the hero its contents. `shards` is what a plain chest pays.
    fn open(&self, cx: &mut Context, hero: &mut Hero, shards: Shards) {
        let Chest { id, position: at, kind } = *self;
        let rules = &cx.rules().chests;
        let biome = cx.biome();
        cx.cue_by(hero.id(), CueKind::Chest, id, at, 0.0);
        if let Some(rich) = kind.rich() {
            hero.sheet_mut().forget_chest(rich);
        }
        let heals = kind == ChestKind::Plain && cx.rng.random_bool(rules.heal_chance);
        let healed = if heals { hero.sheet_mut().heal(rules.heal) } else { 0.0 };
        let (times, items) = match kind {
            ChestKind::Plain if biome.finds.is_empty() || !cx.rng.random_bool(rules.find_chance) => (1, &[][..]),
            ChestKind::Plain => (1, &biome.finds[..]),
            ChestKind::OnHazard(_) => (rules.perilous, &biome.finds[..]),
            ChestKind::Locked => (rules.locked, &biome.wares[..]),
        };
        // A hero at full health gets shards instead of healing.
        if healed > 0.0 {
            cx.cue_by(id, CueKind::Heal, hero.id(), at, healed);
        } else {
            hero.pay(cx, Shards(shards.0.saturating_mul(times)), id, at);
        }

        let found = items.choose(&mut cx.rng).copied();
        let is_locked = kind == ChestKind::Locked;
        if is_locked {
            hero.sheet_mut().kit.keys -= 1;
        }
        let Some(item) = found.or(is_locked.then_some(Item::RATION)) else { return };
        hero.give(cx, item, id, at);
        if is_locked {
            cx.events.push_outcome(Outcome::Looted(hero.id(), item));
        }
    }
}

/// Which chests one hero may still open in one run.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Share {
    name: Name,
    run: u32,
    /// One bit for each chest that this hero has yet to open.
    unopened: u16,
    /// The value of `unopened` when the hero was last locked in. `None` if that was the first time.
    before: Option<u16>,
}

impl Share {
    fn new(sheet: &Sheet, unopened: u16) -> Share {
        Share { name: sheet.name.clone(), run: sheet.run, unopened, before: None }
    }

    fn is_for(&self, sheet: &Sheet) -> bool {
        self.run == sheet.run && self.name == sheet.name
    }
}

impl Chests {
    pub fn prefetch(&self) {
        crate::prefetch(&self.chests[..]);
    }

    /// Places a fight's chests, unless those of an earlier fight still stand. `free_spot` is given those placed so far.
    pub fn place(&mut self, cx: &mut Context, encounter: Encounter, free_spot: impl Fn(&mut Context, &Chests) -> Vec2) {
        let count = encounter.depth().0.saturating_add(cx.rules().chests.extra).min(cx.rules().chests.most);
        self.set_pay(cx, encounter);
        if self.chests.iter().any(|chest| chest.kind == ChestKind::Plain) {
            return;
        }
        for _ in 0..count {
            let chest = Chest { id: cx.ids.allocate(), position: free_spot(cx, self), kind: ChestKind::Plain };
            self.chests.push(chest);
        }
        self.place_rich(cx, RichChest::Locked, &free_spot);
        self.place_rich(cx, RichChest::OnHazard, &free_spot);
    }

    /// Puts back a rich chest that waits for a hero, and lets them open it.
    pub fn restore(
        &mut self,
        cx: &mut Context,
        sheet: &Sheet,
        encounter: Encounter,
        rich: RichChest,
        free_spot: impl Fn(&mut Context, &Chests) -> Vec2,
    ) {
        self.set_pay(cx, encounter);
        let Some(bit) = self.place_rich(cx, rich, free_spot) else { return };
        match self.shares.iter_mut().find(|share| share.is_for(sheet)) {
            Some(share) => share.unopened |= 1 << bit,
            None => self.shares.push(Share::new(sheet, NOT_ADMITTED | 1 << bit)),
        }
    }

    fn set_pay(&mut self, cx: &Context, encounter: Encounter) {
        let shards = cx.rules().chests.shards as f32 * cx.biome().shards;
        self.shards = encounter.reward(cx.rules(), shards.round() as u64);
    }

    /// Places a rich chest, unless it stands already. Returns its number, or None if this room has no such chest.
    fn place_rich(
        &mut self,
        cx: &mut Context,
        rich: RichChest,
        free_spot: impl Fn(&mut Context, &Chests) -> Vec2,
    ) -> Option<usize> {
        if let Some(number) = self.chests.iter().position(|chest| chest.kind.rich() == Some(rich)) {
            return Some(number);
        }
        let chest = match rich {
            _ if self.chests.len() >= MAX_CHESTS => return None,
            RichChest::Locked if cx.terrain.kind() != RoomKind::Treasury => return None,
            RichChest::Locked => {
                Chest { id: cx.ids.allocate(), position: free_spot(cx, self), kind: ChestKind::Locked }
            }
            RichChest::OnHazard => {
                let (position, tile) = hazard_farthest_from_floor(cx.tiles())?;
                Chest { id: cx.ids.allocate(), position, kind: ChestKind::OnHazard(tile) }
            }
        };
        self.chests.push(chest);
        Some(self.chests.len() - 1)
    }

    /// After a win, opens a fighter's remaining plain chests wherever they stand. The rich ones will wait for them.
    pub fn settle(&mut self, cx: &mut Context, hero: &mut Hero) {
        let Some(share) = self.shares.iter_mut().find(|share| share.is_for(hero.sheet())) else { return };
        let unopened = share.unopened;
        for (bit, chest) in self.chests.iter().enumerate().filter(|(bit, _)| unopened & 1 << bit != 0) {
            if let Some(rich) = chest.kind.rich() {
                hero.sheet_mut().keep_chest(rich);
            } else {
                share.unopened &= !(1 << bit);
                chest.open(cx, hero, self.shards);
            }
        }
    }

    /// Opens each chest in the hero's reach that they may open.
    pub fn open_nearby(&mut self, cx: &mut Context, hero: &mut Hero) {
        for (bit, chest) in self.chests.iter().enumerate() {
            if chest.position.distance(hero.position()) > cx.rules().chests.reach {
                continue;
            }
            let Some(share) = self.shares.iter_mut().find(|share| share.is_for(hero.sheet())) else { return };
            if share.unopened & 1 << bit == 0 || !chest.opens_for(hero, cx.tiles()) {
                continue;
            }
            share.unopened &= !(1 << bit);
            chest.open(cx, hero, self.shards);
        }
    }

    /// One bit for each chest that this hero can still open.
    pub fn unopened_by(&self, sheet: &Sheet) -> u16 {
        self.shares.iter().find(|share| share.is_for(sheet)).map_or(0, |share| share.unopened & !NOT_ADMITTED)
    }

    /// Whether a fight could have placed these chests. A recording is checked with this when it is read.
    pub fn is_valid(&self) -> bool {
        let rich = self.chests.iter().filter(|chest| chest.kind != ChestKind::Plain).count();
        self.chests.len() <= MAX_CHESTS && rich <= 2 && self.positions().all(is_in_bounds)
    }

    /// Gives a hero who has just been locked in access to the chests that they have not opened yet.
    pub fn admit(&mut self, sheet: &Sheet) {
        let Some(share) = self.shares.iter_mut().find(|share| share.is_for(sheet)) else {
            return self.shares.push(Share::new(sheet, (1 << self.chests.len()) - 1));
        };
        share.before = Some(share.unopened);
        if share.unopened & NOT_ADMITTED != 0 {
            let plain = self.chests.iter().enumerate().filter(|(_, chest)| chest.kind == ChestKind::Plain);
            share.unopened = plain.fold(share.unopened & !NOT_ADMITTED, |bits, (bit, _)| bits | 1 << bit);
        }
    }

    /// Undoes the last [`Chests::admit`] and all that the hero has opened since.
    pub fn forfeit(&mut self, sheet: &Sheet) {
        self.shares.retain(|share| !share.is_for(sheet) || share.before.is_some());
        for share in self.shares.iter_mut().filter(|share| share.is_for(sheet)) {
            share.unopened = share.before.unwrap_or_default();
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.chests.iter().map(|chest| chest.position)
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> + '_ {
        (0..).zip(&self.chests).map(|(variant, &Chest { id, position, kind })| Actor {
            id,
            kind: ActorKind::Chest,
            position,
            variant,
            radius: if kind == ChestKind::Plain { 0.0 } else { RICH_RADIUS },
            shielded: kind == ChestKind::Locked,
            ..Actor::default()
        })
    }
}

fn hazard_farthest_from_floor(tiles: &Tiles) -> Option<(Vec2, Tile)> {
    let hazards = tiles.iter().filter(|(_, tile)| matches!(tile, Tile::DeepWater | Tile::Lava | Tile::Chasm));
    let distance_to_floor = |at: Vec2| tiles.nearest_floor(at).distance_squared(at) as u32;
    hazards.map(|(spot, tile)| (tiles.centre(spot), tile)).max_by_key(|&(at, _)| distance_to_floor(at))
}
