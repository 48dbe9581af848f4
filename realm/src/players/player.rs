//! One player, connected or not: where their hero is, and what is saved of them.

use hollow_shared::{
    Name, Tick, Ticks,
    combat::Hero,
    content::Content,
    progress::{Card, Item, Refusal, Shards, Sheet},
    roads::UnixMillis,
    saga::GuestId,
    world::{Cell, Direction},
};

use super::{
    connection::Connection,
    rate_limits::RateLimits,
    state::{Departure, Guest, Move, PlayerState},
};
use crate::{
    ids::ConnectionId,
    rooms::{Appearance, Place, Rooms},
    storage::{Commit, PendingWrites},
};

/// How long a hero stays in a fight after their connection ends.
const RECONNECT_GRACE: Ticks = Ticks::from_seconds(10.0);

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every player is connected, and each tick reads every connection")]
enum Presence {
    Connected(Connection),
    Disconnected { since: Tick },
}

/// All that [`Player::sheet_on_leaving`] takes from a hero whom a fight holds.
#[derive(Debug)]
struct Retreat {
    cell: Cell,
    hp: f32,
    rations: u32,
    pack: Vec<Item>,
}

#[derive(Debug)]
pub(crate) struct Player {
    name: Name,
    presence: Presence,
    state: PlayerState,
    /// Their sheet from just before the fight that holds them. While they are in no room, it is their only sheet.
    safe_sheet: Box<Sheet>,
    /// What the store has, or will have after the batch in flight. None for a hero who has never been saved.
    saved_sheet: Option<Box<Sheet>>,
    /// While `saved_sheet` is their retreat from a fight and `safe_sheet` has not changed, the rest that it was made from.
    saved_retreat: Option<Retreat>,
    pub(super) is_listed_as_unsettled: bool,
    /// Their own commit barrier. It outlasts a connection, and delays nobody else.
    barrier: Commit,
    /// How their hero looks on disk.
    stored_appearance: Option<Appearance>,
    /// How their hero looks in the batch in flight, if that batch saves them.
    batched_appearance: Option<Appearance>,
    rate_limits: Box<RateLimits>,
    /// The exit that brought them to their room.
    entered_via: Option<Direction>,
    departure: Option<Departure>,
    /// Their room's clock, when the time of their run was last counted.
    time_counted_at: Tick,
    invited_by: Option<Name>,
    /// Their last few lines of chat, oldest first, for a report about them.
    pub recent_chat: Vec<String>,
    /// When they last played before this time, until they have been told what they missed.
    pub away_since: Option<UnixMillis>,
}

/// The player and their connection.
impl Player {
    pub(super) fn new(name: Name) -> Player {
        Player {
            safe_sheet: Box::new(Sheet::new(name.clone())),
            name,
            presence: Presence::Disconnected { since: Tick(0) },
            state: PlayerState::Loading,
            saved_sheet: None,
            saved_retreat: None,
            is_listed_as_unsettled: false,
            barrier: Commit::default(),
            stored_appearance: None,
            batched_appearance: None,
            rate_limits: Box::default(),
            entered_via: None,
            departure: None,
            time_counted_at: Tick(0),
            invited_by: None,
            recent_chat: Vec::new(),
            away_since: None,
        }
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn rate_limits(&mut self) -> &mut RateLimits {
        &mut self.rate_limits
    }

    /// Replaces any earlier invitation to a party.
    pub fn receive_invitation(&mut self, from: Name) {
        self.invited_by = Some(from);
    }

    pub fn is_invited_by(&self, name: &Name) -> bool {
        self.invited_by.as_ref() == Some(name)
    }

    /// Uses up their invitation, if it is from that name.
    pub fn take_invitation(&mut self, from: &Name) -> bool {
        self.invited_by.take_if(|inviter| inviter == from).is_some()
    }

    pub fn connection(&self) -> Option<&Connection> {
        match &self.presence {
            Presence::Connected(connection) => Some(connection),
            Presence::Disconnected { .. } => None,
        }
    }

    pub fn connection_mut(&mut self) -> Option<&mut Connection> {
        match &mut self.presence {
            Presence::Connected(connection) => Some(connection),
            Presence::Disconnected { .. } => None,
        }
    }

    pub fn is_connected(&self) -> bool {
        self.connection().is_some()
    }

    pub(super) fn connect(&mut self, mut connection: Connection) {
        connection.wait_for(self.barrier);
        self.presence = Presence::Connected(connection);
        if let PlayerState::InCitadel(guest) = &mut self.state {
            guest.shown_floor = None;
        }
    }

    pub(super) fn disconnect(&mut self, now: Tick) -> Option<ConnectionId> {
        let connection = self.connection()?.id();
        self.presence = Presence::Disconnected { since: now };
        self.departure = None;
        Some(connection)
    }

    /// Whether they are disconnected, and no fight keeps their hero in the realm any longer.
    pub fn should_be_removed(&self, rooms: &Rooms, now: Tick) -> bool {
        match self.presence {
            Presence::Connected(_) => false,
            Presence::Disconnected { since } => !self.is_fighting(rooms) || now.since(since) >= RECONNECT_GRACE,
        }
    }

    /// Whether they are simply playing in a room, so that the serial part of a tick has nothing to do for them.
    pub(super) fn is_settled(&self) -> bool {
        matches!(self.state, PlayerState::InRoom { pending_move: None, .. })
            && self.departure.is_none()
            && self.connection().is_some_and(|connection| !connection.is_watching() && !connection.follows_saga())
    }
}

/// The hero's state, and each change of it.
impl Player {
    pub fn place(&self) -> Option<Place> {
        match self.state {
            PlayerState::InRoom { place, .. } => Some(place),
            _ => None,
        }
    }

    pub fn pending_move(&self) -> Option<Move> {
        match self.state {
            PlayerState::Arriving(pending_move) => Some(pending_move),
            PlayerState::InRoom { pending_move, .. } => pending_move,
            PlayerState::Loading | PlayerState::InCitadel(_) => None,
        }
    }

    pub fn entered_via(&self) -> Option<Direction> {
        self.entered_via
    }

    /// The exit that they will take when their party has chosen its cards.
    pub fn departure(&self) -> Option<Departure> {
        self.departure
    }

    /// Replaces their departure, and returns the old one.
    pub fn set_departure(&mut self, departure: Option<Departure>) -> Option<Departure> {
        std::mem::replace(&mut self.departure, departure)
    }

    pub fn guest(&self) -> Option<Guest> {
        match self.state {
            PlayerState::InCitadel(guest) => Some(guest),
            _ => None,
        }
    }

    /// A guest's state and connection, if they have both.
    pub fn connected_guest_mut(&mut self) -> Option<(&mut Guest, &mut Connection)> {
        match (&mut self.state, &mut self.presence) {
            (PlayerState::InCitadel(guest), Presence::Connected(connection)) => Some((guest, connection)),
            _ => None,
        }
    }

    /// Takes the sheet that the store has read, or None for a new hero. They then join the Spiral.
    pub fn finish_loading(&mut self, stored: Option<Sheet>, content: Content) {
        *self.safe_sheet_mut() = Sheet::with_content(self.name.clone(), content);
        if let Some(mut sheet) = stored {
            sheet.set_content(content);
            self.stored_appearance = Some(Appearance::of(&sheet));
            *self.safe_sheet_mut() = sheet.clone();
            self.saved_sheet = Some(Box::new(sheet));
        }
        self.state = PlayerState::Arriving(Move::Join);
    }

    /// Starts a move. Returns false, and does nothing, if they are in no room or have a move pending already.
    pub fn request_move(&mut self, new_move: Move) -> bool {
        let PlayerState::InRoom { pending_move: pending_move @ None, .. } = &mut self.state else { return false };
        *pending_move = Some(new_move);
        true
    }

    /// Replaces any pending move with a teleport. Returns false for a guest, or a hero who is not yet in the world.
    pub fn request_teleport(&mut self, cell: Cell) -> bool {
        match &mut self.state {
            PlayerState::InRoom { pending_move, .. } => *pending_move = Some(Move::Teleport(cell)),
            PlayerState::Arriving(pending_move) if self.saved_sheet.is_some() => *pending_move = Move::Teleport(cell),
            _ => return false,
        }
        true
    }

    /// Drops the pending move of a hero who is in a room.
    pub fn cancel_move(&mut self) {
        if let PlayerState::InRoom { pending_move, .. } = &mut self.state {
            *pending_move = None;
        }
    }

    pub fn enter_room(&mut self, place: Place, via: Option<Direction>, room_clock: Tick) {
        self.time_counted_at = room_clock;
        self.state = PlayerState::InRoom { place, pending_move: None };
        self.entered_via = via;
    }

    /// Returns where they were. Unless they are put somewhere else, they join the Spiral again.
    pub fn leave_room(&mut self) -> Option<Place> {
        let place = self.place()?;
        self.departure = None;
        self.state = PlayerState::Arriving(Move::Join);
        Some(place)
    }

    /// Makes them a guest. `sheet` is kept as it is until they return.
    pub fn enter_citadel(&mut self, id: GuestId, sheet: Sheet) {
        *self.safe_sheet_mut() = sheet;
        self.state = PlayerState::InCitadel(Guest { id, shown_floor: None });
    }

    /// Sends a guest back to where they stood. Returns None if they are not a guest.
    pub fn leave_citadel(&mut self) -> Option<GuestId> {
        let guest = self.guest()?;
        self.state = PlayerState::Arriving(Move::Join);
        Some(guest.id)
    }
}

/// The hero's sheet.
impl Player {
    /// Their hero, if it is in a room of the Spiral.
    pub fn hero<'a>(&self, rooms: &'a Rooms) -> Option<&'a Hero> {
        rooms.hero(self.place()?)
    }

    /// Whether their hero is standing, and held by a fight in the Spiral.
    pub fn is_fighting(&self, rooms: &Rooms) -> bool {
        self.hero(rooms).is_some_and(|hero| hero.is_held() && !hero.sheet().is_fallen())
    }

    /// Their current sheet. None until it is loaded or, for a new hero, until they enter their first room.
    pub fn sheet<'a>(&'a self, rooms: &'a Rooms) -> Option<&'a Sheet> {
        self.hero(rooms).map(Hero::sheet).or(self.saved_sheet.as_ref().map(|_| &*self.safe_sheet))
    }

    /// Their current sheet, if their hero is in a room of the Spiral.
    pub fn sheet_mut<'a>(&self, rooms: &'a mut Rooms) -> Option<&'a mut Sheet> {
        rooms.hero_mut(self.place()?).map(Hero::sheet_mut)
    }

    pub fn safe_sheet(&self) -> &Sheet {
        &self.safe_sheet
    }

    pub fn set_safe_sheet(&mut self, sheet: Sheet) {
        *self.safe_sheet_mut() = sheet;
    }

    fn safe_sheet_mut(&mut self) -> &mut Sheet {
        self.saved_retreat = None;
        &mut self.safe_sheet
    }

    /// Picks a card, if it is on offer. It stays picked even if they abandon the current fight.
    pub fn pick_card(&mut self, card: Card, rooms: &mut Rooms) -> bool {
        let is_picked = self.sheet_mut(rooms).is_some_and(|sheet| sheet.pick(card));
        if is_picked {
            self.safe_sheet_mut().pick(card);
        }
        is_picked
    }

    /// Restarts the stopwatch of their run. If `counts`, the time on it is added to the run.
    pub fn count_run_time(&mut self, rooms: &mut Rooms, counts: bool) -> Option<()> {
        let place = self.place()?;
        let now = rooms.active(place.arena)?.arena().now();
        let passed = now.since(std::mem::replace(&mut self.time_counted_at, now));
        let log = &mut self.sheet_mut(rooms).filter(|_| counts && place.cell() != Cell::ORIGIN)?.log;
        log.ticks = log.ticks.saturating_add(passed.0.into());
        Some(())
    }

    /// Their party number, which is the same in the safe sheet as in the current one.
    pub fn party(&self) -> u64 {
        self.safe_sheet.standing.party
    }

    /// Sets their party number. It stays even if they abandon the current fight.
    pub fn set_party(&mut self, party: u64, rooms: &mut Rooms) {
        if let Some(sheet) = self.sheet_mut(rooms) {
            sheet.standing.party = party;
        }
        self.safe_sheet_mut().standing.party = party;
    }

    /// Gives them an admin's gift. They keep it even if they abandon the current fight.
    pub fn take_gift(&mut self, shards: Shards, item: Option<Item>, rooms: &mut Rooms) -> Result<(), Refusal> {
        let Some(sheet) = self.sheet_mut(rooms) else { return self.safe_sheet_mut().take_gift(shards, item) };
        sheet.take_gift(shards, item)?;
        // The pack may have been full before the fight.
        self.safe_sheet_mut().take_gift(shards, item).or_else(|_| self.safe_sheet_mut().take_gift(shards, None))
    }

    /// Pays a guest of the Citadel.
    pub fn pay_prize(&mut self, prize: Shards) {
        self.safe_sheet_mut().shards += prize;
    }
}

/// Saving.
impl Player {
    pub fn was_ever_saved(&self) -> bool {
        self.saved_sheet.is_some()
    }

    pub fn barrier(&self) -> Commit {
        self.barrier
    }

    /// Delays this player's notices and snapshots from now on, until `commit` is on disk.
    pub fn wait_for(&mut self, commit: Commit) {
        self.barrier = self.barrier.max(commit);
        if let Some(connection) = self.connection_mut() {
            connection.wait_for(commit);
        }
    }

    /// How others must see their hero while a change waits for the disk. None if no change is waiting.
    pub fn appearance_while_saving(&self, writes: &PendingWrites) -> Option<Appearance> {
        self.stored_appearance.filter(|_| !writes.is_durable(self.barrier))
    }

    /// The sheet that `hero` keeps if they leave now. Leaving an unfinished fight gives up what it has paid.
    pub fn sheet_on_leaving(&self, hero: &Hero) -> Sheet {
        if hero.is_held() && !hero.sheet().is_fallen() {
            let mut sheet = hero.sheet().retreated(&self.safe_sheet);
            sheet.log.abandoned = Some(hero.sheet().cell);
            sheet
        } else {
            hero.sheet().clone()
        }
    }

    /// The sheet to save for them, given their hero if it is in a room. None if they have nothing to save yet.
    pub fn sheet_to_save(&self, hero: Option<&Hero>) -> Option<Sheet> {
        match hero {
            Some(hero) => Some(self.sheet_on_leaving(hero)),
            None => self.was_ever_saved().then(|| self.safe_sheet().clone()),
        }
    }

    /// The sheet for the next batch, if it has changed. A change of position alone counts only in an autosave.
    pub(super) fn take_unsaved(&mut self, rooms: &Rooms, is_autosave: bool) -> Option<Sheet> {
        let hero = self.hero(rooms);
        let fighter = hero.filter(|hero| hero.is_held() && !hero.sheet().is_fallen());
        let Some(fighter) = fighter else {
            self.saved_retreat = None;
            let sheet = hero.map(Hero::sheet).or(self.was_ever_saved().then_some(&*self.safe_sheet))?;
            let is_saved = self.saved_sheet.as_mut().is_some_and(|saved| is_same(saved, sheet, is_autosave));
            let unsaved = (!is_saved).then(|| sheet.clone())?;
            return Some(self.note_batched(unsaved));
        };
        // Making the retreat copies a sheet, which is too slow to do for every fighter in every batch.
        let Sheet { cell, hp, rations, ref kit, .. } = *fighter.sheet();
        let is_unchanged = |old: &Retreat| (old.cell, old.hp, old.rations, &old.pack) == (cell, hp, rations, &kit.pack);
        if self.saved_retreat.as_ref().is_some_and(is_unchanged) {
            return None;
        }
        self.saved_retreat = Some(Retreat { cell, hp, rations, pack: kit.pack.clone() });
        let retreat = self.sheet_on_leaving(fighter);
        (self.saved_sheet.as_deref() != Some(&retreat)).then(|| self.note_batched(retreat))
    }

    fn note_batched(&mut self, sheet: Sheet) -> Sheet {
        self.batched_appearance = Some(Appearance::of(&sheet));
        self.saved_sheet = Some(Box::new(sheet.clone()));
        sheet
    }

    pub(super) fn mark_durable(&mut self) {
        self.stored_appearance = self.batched_appearance.take().or(self.stored_appearance);
    }
}

/// Compares two sheets without copying either. It leaves `saved` as it was.
fn is_same(saved: &mut Sheet, sheet: &Sheet, counts_position: bool) -> bool {
    let position = std::mem::replace(&mut saved.position, sheet.position);
    let is_same = saved == sheet && (!counts_position || position == sheet.position);
    saved.position = position;
    is_same
}
