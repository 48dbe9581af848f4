//! A hero in an arena: their sheet, their body and their part in the fight.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Actions, Body, Input, hazards::Exposure};
use crate::{
    Tick, Ticks,
    combat::{Actor, ActorId, ActorKind, CueKind, Pose, context::Context, status_timers::StatusTimers},
    content::{Effect, PowerId, Rules, StatusEffect},
    progress::{Deal, Item, Refusal, Shards, Sheet, Slot, Stats},
    world::{Direction, Room, Tile, Tiles},
};

/// A hero's role in the arena's fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Role {
    /// Not in the fight: free to leave, and not attacked.
    Free,
    /// Won a fight here during this visit, and so is never locked in again.
    Finished,
    /// Owes the fight, and earns a card from it.
    Owing,
    /// Joined by attacking. Locked in, but earns no card.
    Helping,
    /// Joined by attacking, after winning here. Attacked by enemies, but free to leave.
    HelpingAgain,
}

/// A hero, as an arena holds one.
#[derive(Clone, Debug)]
pub struct Hero {
    pub(super) id: ActorId,
    pub(super) sheet: Sheet,
    pub(super) body: Body,
    pub(super) role: Role,
    pub(super) shielded_until: Tick,
    pub(super) hurt_until: Tick,
    pub(super) last_input: Tick,
    /// How long a friend has stood by this fallen hero.
    pub(super) revival: Ticks,
    pub(super) exposure: Exposure,
    pub(super) statuses: StatusTimers,
    /// Until when an attack that misses them counts as dodged.
    pub(super) dodging_until: Tick,
    /// When each boon that has lately gone off is ready again.
    pub(super) cooldowns: Vec<(PowerId, Tick)>,
}

impl Hero {
    /// The hero that a sheet describes, in no arena yet.
    pub fn new(sheet: Sheet) -> Hero {
        Hero {
            id: ActorId::default(),
            sheet,
            body: Body::default(),
            role: Role::Free,
            shielded_until: Tick::default(),
            hurt_until: Tick::default(),
            last_input: Tick::default(),
            revival: Ticks::ZERO,
            exposure: Exposure::default(),
            statuses: StatusTimers::default(),
            dodging_until: Tick::default(),
            cooldowns: Vec::new(),
        }
    }

    /// Their id in the arena.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// All that is saved of them.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// Their sheet, to change.
    pub fn sheet_mut(&mut self) -> &mut Sheet {
        &mut self.sheet
    }

    /// Their position and cooldowns.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// Makes a deal in the room that they stand in. A refused deal changes nothing.
    pub fn deal(&mut self, deal: Deal, room: &Room) -> Result<(), Refusal> {
        self.sheet = self.sheet.after(deal, room, self.is_held())?;
        Ok(())
    }

    /// Checks whether [`Hero::deal`] would succeed, without making the deal.
    pub fn may_deal(&self, deal: Deal, room: &Room) -> Result<(), Refusal> {
        self.sheet.after(deal, room, self.is_held()).map(drop)
    }

    /// Whether a fight has locked them in the room.
    pub fn is_held(&self) -> bool {
        matches!(self.role, Role::Owing | Role::Helping)
    }

    /// Whether they take part in a fight that is still going.
    pub fn is_fighter(&self) -> bool {
        self.is_held() || self.role == Role::HelpingAgain
    }

    /// Whether they only pass through or help: they stand to win no card here, and have won no fight here.
    pub fn is_visitor(&self) -> bool {
        matches!(self.role, Role::Free | Role::Helping)
    }

    pub(crate) fn position(&self) -> Vec2 {
        self.body.position
    }

    /// The rules of their world, which they keep in the Citadel too.
    pub(crate) fn rules(&self) -> &'static Rules {
        &self.sheet.content().tables().rules
    }

    pub(crate) fn apply_to_body(&mut self, effect: &Effect) {
        self.body.apply(effect, &self.rules().motion);
    }

    pub(crate) fn stats(&self) -> Stats {
        self.sheet.stats()
    }

    /// Whether enemies chase them and circles hurt them.
    pub(crate) fn is_target(&self) -> bool {
        self.is_fighter() && !self.sheet.is_fallen()
    }

    /// Moves them by one input, and queues the cues of a dash or a swing. The caller resolves the attack or the fall.
    pub(crate) fn apply_input(&mut self, cx: &mut Context, input: Input) -> Actions {
        let skill =
            input.uses_skill().then(|| self.sheet.build.held_skill(self.sheet.content())).flatten().map(|held| held.1);
        let actions = self.body.step(input, cx.tiles(), self.is_held(), &self.stats(), &self.rules().motion, skill);
        self.sheet.position = self.position();
        self.last_input = cx.now;
        if actions.dashed || actions.leapt {
            self.shield(cx.now, self.rules().hero.dash_shield);
            self.dodging_until = cx.now + Ticks::from_seconds(self.rules().hero.dash_shield);
            cx.cue(CueKind::Dash, self.id, self.position(), 0.0);
        }
        if let Some(combo_step) = actions.struck {
            cx.cue(CueKind::Swing, self.id, self.position(), combo_step.into());
        }
        actions
    }

    /// The exit that this input takes. Exits are taken only on purpose: a door by walking into it, a stair by
    /// interacting.
    pub(crate) fn exit_taken(&self, tiles: &Tiles, input: Input) -> Option<Direction> {
        let at = self.position();
        match tiles.under(at) {
            _ if self.is_held() => None,
            Tile::StairUp if input.interacts() => Some(Direction::Up),
            Tile::StairDown if input.interacts() => Some(Direction::Down),
            Tile::Door => {
                let outward = tiles.centre(tiles.spot_at(at)).normalize_or_zero();
                let side = Direction::ALL.into_iter().find(|side| side.heading().dot(outward) > 0.99)?;
                (input.stick().dot(side.heading()) > 0.0).then_some(side)
            }
            _ => None,
        }
    }

    /// Locks them into a fight that they owe, with the shield of a new arrival.
    pub(crate) fn join_as_owing(&mut self, cx: &Context) {
        self.lock_in(cx.tiles(), Role::Owing);
        self.shield(cx.now, self.rules().hero.arrival_shield);
    }

    /// Locks them into a fight that earns them no card, with the shield of a new arrival.
    pub(crate) fn join_as_helper(&mut self, cx: &Context) {
        self.lock_in(cx.tiles(), Role::Helping);
        self.shield(cx.now, self.rules().hero.arrival_shield);
    }

    /// Makes them a fighter because they attacked. Returns true if this has locked them in.
    pub(crate) fn join_by_attacking(&mut self, tiles: &Tiles) -> bool {
        let was = self.role;
        match was {
            Role::Finished => self.role = Role::HelpingAgain,
            Role::Free => self.lock_in(tiles, Role::Helping),
            Role::Owing | Role::Helping | Role::HelpingAgain => {}
        }
        was == Role::Free
    }

    /// Gives them shards, times their charm's bonus, from the enemy or chest `source`. Returns how many.
    pub(crate) fn pay(&mut self, cx: &mut Context, shards: Shards, source: ActorId, at: Vec2) -> Shards {
        let shards = Shards((shards.0 as f64 * f64::from(self.sheet.gear(Slot::Charm).shards)).round() as u64);
        self.sheet.shards += shards;
        cx.cue_by(source, CueKind::Shards, self.id, at, shards.0 as f32);
        shards
    }

    /// Gives them an item from the chest `source`. One that does not fit is paid out at its resale price.
    pub(crate) fn give(&mut self, cx: &mut Context, item: Item, source: ActorId, at: Vec2) {
        match self.sheet.add_item(item) {
            Ok(()) => cx.cue_by(source, CueKind::Loot, self.id, at, item.number().into()),
            Err(_) => _ = self.pay(cx, self.sheet.content().item(item).resale(self.rules()), source, at),
        }
    }

    /// Restores an earlier position and health, even if they have fallen since.
    pub(crate) fn rewind(&mut self, at: Vec2, hp: f32) {
        self.place(at, self.body.facing());
        self.sheet.hp = hp;
        self.sheet.log.killer = None;
        self.revival = Ticks::ZERO;
    }

    pub(super) fn place(&mut self, position: Vec2, facing: Vec2) {
        self.body.place(position, facing);
        self.sheet.position = position;
    }

    pub(super) fn move_to_nearest_floor(&mut self, tiles: &Tiles) {
        self.body.position = tiles.nearest_floor(self.body.position);
        self.sheet.position = self.body.position;
    }

    /// Gives them a role that shuts the doors. One who stands in a doorway is moved inside.
    fn lock_in(&mut self, tiles: &Tiles, role: Role) {
        self.role = role;
        if tiles.under(self.position()) == Tile::Door {
            self.move_to_nearest_floor(tiles);
        }
    }

    pub(super) fn actor(&self, now: Tick) -> Actor {
        let pose = match self.body.pose() {
            _ if self.sheet.is_fallen() => Pose::Fallen,
            Pose::Idle | Pose::Run if now < self.hurt_until => Pose::Hurt,
            pose => pose,
        };
        let mut statuses = self.statuses;
        if self.body.is_snared() && !self.sheet.is_fallen() {
            statuses.add(StatusEffect::Web, 1.0);
        }
        Actor {
            id: self.id,
            statuses: statuses.shown(),
            kind: ActorKind::Hero,
            position: self.body.position,
            facing: self.body.facing(),
            radius: self.rules().motion.radius,
            hp: self.sheet.hp,
            max_hp: self.stats().max_hp,
            pose,
            variant: (self.revival.seconds() / self.rules().hero.revive_time * 100.0) as u8,
            shielded: now < self.shielded_until,
            weapon: self.sheet.kit.worn[Slot::Weapon as usize],
            armour: self.sheet.kit.worn[Slot::Armour as usize],
            ..Actor::default()
        }
    }
}

#[cfg(test)]
impl Hero {
    pub(crate) fn body_mut(&mut self) -> &mut Body {
        &mut self.body
    }

    pub(crate) fn drop_shield(&mut self) {
        self.shielded_until = Tick(0);
    }
}
