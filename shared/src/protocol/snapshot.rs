//! The unreliable packet that shows a player their arena.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Frame, MAX_MESSAGE_BYTES, Visit, decode,
    frame::{PER_POINT, PER_TILE},
    growable, trailing,
};
use crate::{
    Tick,
    codec::{put, put_prefixed, take},
    combat::{ActorId, Arena, Body, BodyExtras, Cue, CueKind, Hero},
};

/// The capacity that a snapshot's buffer starts with. Only a crowded room needs more.
const TYPICAL_BYTES: usize = 512;

/// The part of a snapshot that is for one player alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Own {
    pub(crate) visit: Visit,
    pub(crate) last_input: u64,
    pub(crate) unopened_chests: u16,
    #[serde(with = "growable")]
    pub(crate) body: Body,
    #[serde(with = "trailing", skip_serializing_if = "trailing::is_default")]
    pub(crate) extras: BodyExtras,
}

impl Own {
    /// A hero's exact state after the input numbered `last_input`.
    pub fn of(hero: &Hero, arena: &Arena, visit: Visit, last_input: u64) -> Own {
        let body = *hero.body();
        Own { visit, last_input, unopened_chests: arena.unopened_chests(hero.id()), body, extras: body.extras }
    }

    /// Encodes a whole snapshot: this part, `frame` as a delta against the acknowledged `baseline`, and as many `cues`
    /// as fit one packet. Pass the cues newest first.
    pub fn snapshot<'a>(
        &self,
        frame: &Frame,
        baseline: Option<&Frame>,
        cues: impl Iterator<Item = &'a Cue>,
    ) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(TYPICAL_BYTES);
        self.write_snapshot(frame.tick(), |bytes| frame.write(baseline, bytes), cues, &mut bytes);
        bytes
    }

    /// The same, in place of what `bytes` holds. `write_frame` must append what [`Frame::write`] does.
    #[doc(hidden)]
    pub fn write_snapshot<'a>(
        &self,
        tick: Tick,
        write_frame: impl FnOnce(&mut Vec<u8>),
        cues: impl Iterator<Item = &'a Cue>,
        bytes: &mut Vec<u8>,
    ) {
        bytes.clear();
        put(bytes, &tick);
        put_prefixed(bytes, |bytes| put(bytes, self));
        write_frame(bytes);
        write_cues(tick, cues, bytes);
    }
}

#[derive(Serialize, Deserialize)]
struct WireCue {
    kind: CueKind,
    age: u32,
    actor: ActorId,
    by: ActorId,
    position: [i16; 2],
    amount: u32,
}

impl WireCue {
    fn of(cue: &Cue, now: Tick) -> WireCue {
        let position = (cue.position * PER_TILE).round().to_array().map(|part| part as i16);
        let amount = (cue.amount * PER_POINT).round() as u32;
        WireCue { kind: cue.kind, age: now.since(cue.tick).0, actor: cue.actor, by: cue.by, position, amount }
    }

    fn cue(self, now: Tick) -> Cue {
        let position = Vec2::from(self.position.map(f32::from)) / PER_TILE;
        let tick = Tick(now.0.saturating_sub(self.age.into()));
        Cue::new(tick, self.kind, self.actor, position, self.amount as f32 / PER_POINT).by(self.by)
    }
}

/// A decoded snapshot.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub own: Own,
    pub frame: Frame,
    /// Oldest first.
    pub cues: Vec<Cue>,
}

impl Snapshot {
    /// Reads a snapshot of `visit`. `find` gives the frame held for a tick.
    pub fn read<'a>(mut bytes: &[u8], visit: Visit, find: impl FnOnce(Tick) -> Option<&'a Frame>) -> Option<Snapshot> {
        let (tick, own): (Tick, &[u8]) = take(&mut bytes)?;
        let mut own = decode::<Own>(own).filter(|own| own.visit == visit && own.body.position.is_finite())?;
        own.body.extras = own.extras;
        let (frame, cues) = read_view(tick, bytes, find)?;
        Some(Snapshot { own, frame, cues })
    }
}

/// Appends a frame, and as many of the cues, newest first, as fit one packet.
pub(crate) fn write_view<'a>(
    frame: &Frame,
    baseline: Option<&Frame>,
    cues: impl Iterator<Item = &'a Cue>,
    bytes: &mut Vec<u8>,
) {
    frame.write(baseline, bytes);
    write_cues(frame.tick(), cues, bytes);
}

fn write_cues<'a>(now: Tick, cues: impl Iterator<Item = &'a Cue>, bytes: &mut Vec<u8>) {
    for cue in cues {
        let fits = bytes.len();
        put_prefixed(bytes, |bytes| put(bytes, &WireCue::of(cue, now)));
        if bytes.len() > MAX_MESSAGE_BYTES {
            bytes.truncate(fits);
            break;
        }
    }
}

/// Reads what [`write_view`] wrote, with the cues oldest first.
pub(crate) fn read_view<'a>(
    tick: Tick,
    mut bytes: &[u8],
    find: impl FnOnce(Tick) -> Option<&'a Frame>,
) -> Option<(Frame, Vec<Cue>)> {
    let frame = Frame::read(tick, &mut bytes, find)?;
    let mut cues = Vec::new();
    while !bytes.is_empty() {
        cues.extend(decode::<WireCue>(take(&mut bytes)?).map(|cue| cue.cue(tick)));
    }
    cues.reverse();
    Some((frame, cues))
}
