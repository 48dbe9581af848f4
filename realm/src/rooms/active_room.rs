//! A room with heroes in it: its arena, its players and its recent frames.
//!
//! The arena is changed only through the methods here, so that the recorder of a fight misses nothing.

use std::collections::VecDeque;

use hollow_shared::{
    Seed, Tick,
    combat::{ActorId, Arena, Challenge, Cue, Encounter, Hero, Input, Scene},
    content::Content,
    prefetch,
    recording::{Recorder, Recording},
    saga::{Meddler, Overlord},
    world::Room,
};

use super::{
    appearance::Appearance,
    arrival::Arrival,
    frames::{FrameHistory, Viewer},
    outbox::RoomOutbox,
    place::ArenaId,
};
use crate::ids::PlayerId;

/// What a room's step and frames need to know of its players. Several rooms may ask at once.
pub(crate) trait Occupants: Sync {
    /// Takes a player's inputs for this tick. There is usually one, none if a packet is late, and two while they catch
    /// up. None if they are not connected.
    fn take_inputs(&self, player: PlayerId) -> Option<[Option<Input>; 2]>;

    /// The newest frame that a player's client has confirmed. None if they are not connected.
    fn acknowledged(&self, player: PlayerId) -> Option<Tick>;

    /// Has the processor fetch a player.
    fn prefetch(&self, player: PlayerId);

    /// What to show of a hero whose latest change is not yet on disk.
    fn stored_appearance(&self, player: PlayerId) -> Option<Appearance>;
}

#[derive(Debug)]
pub(crate) struct ActiveRoom {
    id: ArenaId,
    arena: Arena,
    /// The heroes and their players, in order of arrival.
    occupants: Vec<(ActorId, PlayerId)>,
    /// The heroes who wear a crest, each with the number of its feat.
    crests: Vec<(ActorId, u8)>,
    meddler: Meddler,
    recorder: Option<Box<Recorder>>,
    frames: FrameHistory,
}

impl ActiveRoom {
    pub(super) fn new(id: ArenaId, room: &Room, seed: Seed, content: Content) -> ActiveRoom {
        ActiveRoom {
            id,
            crests: Vec::new(),
            arena: Arena::with_content(room, seed, content),
            occupants: Vec::new(),
            meddler: Meddler::default(),
            recorder: None,
            frames: FrameHistory::default(),
        }
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The recent cues, oldest first.
    pub fn cues(&self) -> &VecDeque<Cue> {
        self.frames.cues()
    }

    /// The tick of the latest frame.
    pub fn latest_frame(&self) -> Tick {
        self.frames.latest_tick()
    }

    /// Encodes the latest frame as a snapshot for the player of `hero`.
    pub fn snapshot<'a>(&self, hero: &Hero, viewer: Viewer, buffer: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        self.frames.snapshot(&self.arena, hero, viewer, buffer)
    }

    pub(super) fn hero_mut(&mut self, actor: ActorId) -> Option<&mut Hero> {
        self.arena.hero_mut(actor)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.occupants.is_empty()
    }

    pub(super) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.occupants.iter().map(|&(_, player)| player)
    }

    pub(super) fn player_of(&self, actor: ActorId) -> Option<PlayerId> {
        self.occupants.iter().find(|&&(other, _)| other == actor).map(|&(_, player)| player)
    }

    pub(super) fn recorder(&self) -> Option<&Recorder> {
        self.recorder.as_deref()
    }

    /// Adds a hero, who either joins their fight or finds the chests that they left here.
    pub(super) fn enter(&mut self, arrival: Arrival, room: &Room, recording_seed: Option<Seed>) -> ActorId {
        let position = arrival.free_position(room, self.arena.heroes());
        let waiting_chests: Vec<_> = arrival.hero.sheet().chests_waiting_in(room.cell).collect();
        let actor = self.arena.enter(arrival.hero, position, arrival.facing);
        self.occupants.push((actor, arrival.player));
        if let Some(encounter) = arrival.encounter {
            self.engage(actor, encounter, room, recording_seed);
        } else if let Some(encounter) = Encounter::of(room).filter(|_| !self.id.is_challenge()) {
            for chest in waiting_chests {
                match &mut self.recorder {
                    Some(recorder) => recorder.restore_chest(&mut self.arena, actor, encounter, chest),
                    None => self.arena.restore_chest(actor, encounter, chest),
                }
            }
        }
        actor
    }

    /// Locks a hero into the fight. If that starts it, it is recorded when `recording_seed` holds the world's seed.
    pub(super) fn engage(&mut self, actor: ActorId, encounter: Encounter, room: &Room, recording_seed: Option<Seed>) {
        self.prepare_fight(room, recording_seed);
        match &mut self.recorder {
            Some(recorder) => recorder.engage(&mut self.arena, actor, encounter),
            None => self.arena.engage(actor, encounter),
        }
    }

    /// The same for a challenge.
    pub(super) fn challenge(
        &mut self,
        actor: ActorId,
        challenge: &Challenge,
        room: &Room,
        recording_seed: Option<Seed>,
    ) {
        self.prepare_fight(room, recording_seed);
        match &mut self.recorder {
            Some(recorder) => recorder.challenge(&mut self.arena, actor, challenge),
            None => self.arena.challenge(actor, challenge),
        }
    }

    /// Has the heroes win their challenge on the next step.
    pub fn end_challenge(&mut self) {
        match &mut self.recorder {
            Some(recorder) => recorder.end_challenge(&mut self.arena),
            None => self.arena.end_challenge(),
        }
    }

    pub fn crest(&self, actor: ActorId) -> Option<u8> {
        self.crests.iter().find(|crest| crest.0 == actor).map(|crest| crest.1)
    }

    pub fn set_crest(&mut self, actor: ActorId, feat: Option<u8>) {
        self.crests.retain(|crest| crest.0 != actor);
        self.crests.extend(feat.map(|feat| (actor, feat)));
    }

    fn prepare_fight(&mut self, room: &Room, recording_seed: Option<Seed>) {
        if !self.arena.is_fighting() {
            self.meddler = Meddler::default();
            self.recorder = recording_seed.map(|seed| Box::new(Recorder::new(seed, room, &self.arena)));
        }
    }

    pub(super) fn leave(&mut self, actor: ActorId) -> Option<Hero> {
        self.set_crest(actor, None);
        self.occupants.retain(|&(other, _)| other != actor);
        match &mut self.recorder {
            Some(recorder) => recorder.leave(&mut self.arena, actor),
            None => self.arena.leave(actor),
        }
    }

    pub(super) fn apply_repair(&mut self, room: &Room) {
        match &mut self.recorder {
            Some(recorder) => recorder.repair(&mut self.arena, room),
            None => self.arena.set_tiles(room.tiles.clone()),
        }
    }

    /// Has the processor fetch what the next step will read.
    pub(super) fn prefetch(&self) {
        self.arena.prefetch();
        prefetch(&self.occupants[..]);
        self.frames.prefetch();
    }

    pub fn prefetch_for_snapshots(&self) {
        prefetch(self.arena.heroes());
        self.frames.prefetch();
    }

    /// Runs one tick. It changes nothing outside this room but its own players' inputs, and `outbox`.
    pub(super) fn step(&mut self, overlord: Overlord, players: &impl Occupants, outbox: &mut RoomOutbox) {
        if let Some(recorder) = &mut self.recorder {
            recorder.begin_tick(&self.arena, overlord);
        }
        if let Some(entry) = self.meddler.meddle(&mut self.arena, overlord) {
            outbox.meddling.push((self.id, entry));
        }
        self.arena.step();
        // Heroes act after the step, so that their cues have a tick that no snapshot has shown yet.
        self.apply_inputs(players, outbox);
        if let Some(recorder) = self.recorder.take_if(|recorder| !recorder.end_tick(&self.arena)) {
            outbox.recordings.push(recorder.finish(&self.arena));
        }
        outbox.outcomes.extend(self.arena.take_outcomes().into_iter().map(|outcome| (self.id, outcome)));
        for &(actor, player) in &self.occupants {
            if let Some(shards) = self.arena.hero_mut(actor).and_then(|hero| hero.sheet_mut().recover_pile()) {
                outbox.recovered_piles.push((player, shards));
            }
        }
    }

    fn apply_inputs(&mut self, players: &impl Occupants, outbox: &mut RoomOutbox) {
        for &(actor, player) in &self.occupants {
            let Some(inputs) = players.take_inputs(player) else { continue };
            // One strike makes a bystander join the fight, so the realm needs their sheet from before it.
            if self.arena.is_fighting()
                && let Some(hero) = self.arena.hero(actor).filter(|hero| !hero.is_held())
                && inputs.iter().flatten().any(|&input| hero.body().may_attack(input))
            {
                outbox.bystanders.push((player, hero.sheet().clone()));
            }
            for input in inputs.into_iter().flatten() {
                match &mut self.recorder {
                    Some(recorder) => recorder.act(&mut self.arena, actor, input),
                    None => self.arena.act(actor, input),
                }
            }
        }
    }

    /// Keeps this tick's cues, and its frame if one is due. Each room has its own clock, which spreads the sends.
    ///
    /// `scene` is only working space.
    pub(super) fn capture_frame(&mut self, snapshot_every: u64, players: &impl Occupants, scene: &mut Scene) {
        if self.frames.is_due(self.arena.now(), snapshot_every) {
            self.arena.write_scene(scene);
            for &(hero, player) in &self.occupants {
                if let Some(appearance) = players.stored_appearance(player)
                    && let Some(actor) = scene.actors.iter_mut().find(|actor| actor.id == hero)
                {
                    appearance.apply_to(actor);
                }
            }
            for &(hero, feat) in &self.crests {
                if let Some(actor) = scene.actors.iter_mut().find(|actor| actor.id == hero) {
                    actor.power = Some(feat);
                }
            }
            let acknowledged = self.occupants.iter().filter_map(|&(_, player)| players.acknowledged(player));
            self.frames.push_frame(scene, acknowledged);
        }
        self.frames.push_cues(self.arena.drain_cues());
    }

    /// Ends the room, and returns the recording of the fight that this cuts short.
    pub(super) fn into_recording(self) -> Option<Recording> {
        Some(self.recorder?.finish(&self.arena))
    }
}
