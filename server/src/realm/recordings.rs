//! Records each fight, if asked to. A stage's arena is worked through the methods here, so that nothing is missed.

use hollow_shared::{
    Seed,
    combat::{ActorId, Encounter, Hero, Input},
    recording::{Recorder, Recording},
    saga::Meddler,
    world::Room,
};

use super::{Realm, Stage};

impl Realm {
    /// Records every fight that begins from now on.
    pub fn start_recording(&mut self) {
        self.recordings.get_or_insert_default();
    }

    /// Takes the recordings of the fights that have ended.
    pub fn take_recordings(&mut self) -> Vec<Recording> {
        self.recordings.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The recording so far of the fight that began last, among those that go on.
    pub fn recording_so_far(&self) -> Option<Recording> {
        let recorded = self.stages.values().filter_map(|stage| Some((stage.recorder.as_ref()?, &stage.arena)));
        let (recorder, arena) = recorded.min_by_key(|(recorder, _)| recorder.length())?;
        Some(recorder.clone().finish(arena))
    }

    pub(super) fn begin_recorded_tick(&mut self) {
        if self.recordings.is_none() {
            return;
        }
        for Stage { recorder, arena, .. } in self.stages.values_mut() {
            recorder.iter_mut().for_each(|recorder| recorder.begin_tick(arena, self.citadel.saga.overlord()));
        }
    }

    pub(super) fn end_recorded_tick(&mut self) {
        let Some(recordings) = &mut self.recordings else { return };
        for Stage { recorder, arena, .. } in self.stages.values_mut() {
            recordings.extend(recorder.take_if(|it| !it.end_tick(arena)).map(|recorder| recorder.finish(arena)));
        }
    }

    /// Keeps the recording of a stage that everyone has left.
    pub(super) fn finish_recording(&mut self, stage: Stage) {
        if let (Some(recordings), Some(recorder)) = (&mut self.recordings, stage.recorder) {
            recordings.push(recorder.finish(&stage.arena));
        }
    }
}

impl Stage {
    /// Binds a hero to the room's fight. If that starts it, it is recorded when there is a `world` seed to note.
    pub fn engage(&mut self, hero: ActorId, encounter: Encounter, room: &Room, world: Option<Seed>) {
        if !self.arena.is_fighting() {
            self.meddler = Meddler::default();
            self.recorder = world.map(|world| Box::new(Recorder::new(world, room, &self.arena)));
        }
        match &mut self.recorder {
            Some(recorder) => recorder.engage(&mut self.arena, hero, encounter),
            None => self.arena.engage(hero, encounter),
        }
    }

    pub fn act(&mut self, hero: ActorId, input: Input) {
        match &mut self.recorder {
            Some(recorder) => recorder.act(&mut self.arena, hero, input),
            None => self.arena.act(hero, input),
        }
    }

    pub fn leave(&mut self, hero: ActorId) -> Option<Hero> {
        match &mut self.recorder {
            Some(recorder) => recorder.leave(&mut self.arena, hero),
            None => self.arena.leave(hero),
        }
    }

    pub fn mend(&mut self, room: &Room) {
        match &mut self.recorder {
            Some(recorder) => recorder.mend(&mut self.arena, room),
            None => self.arena.set_tiles(room.tiles.clone()),
        }
    }
}
