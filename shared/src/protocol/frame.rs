//! A scene quantised to integers, and its delta encoding against an earlier one.
//!
//! Each actor is a header, an optional id step and a body. The header is twice the body's length, plus one if the id
//! step is present. Without it, the id is the previous id plus one. The body is empty if nothing changed. Otherwise it
//! is a mask of the changed fields, then the difference of each. A reader skips fields that it does not know.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::{
    Tick, Ticks,
    codec::{put, take, write_length},
    combat::{Actor, ActorId, ActorKind, EnemyKind, Pose, Scene},
    content::Statuses,
    progress::Item,
};

/// The most bytes that a frame's actors take, which leaves the rest of a packet to the hero and the cues.
const MAX_ACTOR_BYTES: usize = 850;
const FIELDS: usize = 15;
pub(super) const PER_TILE: f32 = 128.0;
pub(super) const PER_POINT: f32 = 100.0;
const PER_TURN: f32 = 128.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Row {
    id: u32,
    /// The fields that change most often come first, so that the usual mask fits one byte.
    fields: [i32; FIELDS],
}

/// A scene as the wire carries it, cut short if need be to fit one packet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    tick: Tick,
    /// In order of id.
    rows: Vec<Row>,
}

impl Frame {
    /// Quantises a scene, keeping as many of its first actors as fit.
    pub fn of(scene: &Scene) -> Frame {
        let mut frame = Frame::default();
        frame.set(scene);
        frame
    }

    /// The same, into this frame's memory.
    #[doc(hidden)]
    pub fn set(&mut self, scene: &Scene) {
        let rows = &mut self.rows;
        rows.clear();
        rows.reserve(scene.actors.len().min(MAX_ACTOR_BYTES / 8));
        let mut bytes = 0;
        for row in scene.actors.iter().map(Row::of) {
            bytes += row.whole_bytes();
            if bytes > MAX_ACTOR_BYTES {
                break;
            }
            rows.push(row);
        }
        rows.sort_unstable_by_key(|row| row.id);
        self.tick = scene.tick;
    }

    /// The moment shown.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    pub(crate) fn scene(&self) -> Scene {
        Scene { tick: self.tick, actors: self.rows.iter().map(Row::actor).collect() }
    }

    /// Writes the age of the baseline, or zero for none, and then the actors.
    #[doc(hidden)]
    pub fn write(&self, baseline: Option<&Frame>, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        let baseline = baseline.filter(|baseline| baseline.tick < self.tick);
        put(bytes, &(baseline.map_or(0, |baseline| self.tick.0 - baseline.tick.0), self.rows.len()));
        let rows_start = bytes.len();
        let mut previous = 0;
        let mut earlier = baseline.map_or(&[][..], |baseline| &baseline.rows).iter().peekable();
        for row in &self.rows {
            while earlier.next_if(|old| old.id < row.id).is_some() {}
            row.write(previous, earlier.next_if(|old| old.id == row.id).unwrap_or(&Row::BLANK), bytes);
            previous = row.id;
        }
        if baseline.is_some() && bytes.len() - rows_start > MAX_ACTOR_BYTES {
            bytes.truncate(start);
            self.write(None, bytes);
        }
    }

    pub(super) fn read<'a>(
        tick: Tick,
        bytes: &mut &[u8],
        find: impl FnOnce(Tick) -> Option<&'a Frame>,
    ) -> Option<Frame> {
        let (age, count): (u64, usize) = take(bytes)?;
        let baseline = if age == 0 { None } else { Some(find(Tick(tick.0.checked_sub(age)?))?) };
        let mut rows = Vec::with_capacity(count.min(bytes.len()));
        let mut id = 0u32;
        for _ in 0..count {
            let head: usize = take(bytes)?;
            let step = if head % 2 == 1 { take(bytes)? } else { 1 };
            let mut body = bytes.split_off(..head / 2)?;
            id = id.checked_add(step).filter(|_| step > 0)?;
            let mut row = Frame::row(baseline, id);
            let mask: u64 = if body.is_empty() { 0 } else { take(&mut body)? };
            for (_, field) in row.fields.iter_mut().enumerate().filter(|(bit, _)| mask & 1 << bit != 0) {
                *field = field.wrapping_add(take(&mut body)?);
            }
            rows.push(row);
        }
        Some(Frame { tick, rows })
    }

    /// An actor's row in a baseline, or all zeros for one that is new.
    fn row(baseline: Option<&Frame>, id: u32) -> Row {
        let found =
            baseline.and_then(|frame| Some(frame.rows[frame.rows.binary_search_by_key(&id, |row| row.id).ok()?]));
        found.unwrap_or(Row { id, ..Row::BLANK })
    }
}

impl Row {
    const BLANK: Row = Row { id: 0, fields: [0; FIELDS] };

    fn of(actor: &Actor) -> Row {
        let (kind, species) = match actor.kind {
            ActorKind::Unknown => (0, 0),
            ActorKind::Hero => (1, 0),
            ActorKind::Enemy(species) => (2, species.0),
            ActorKind::Chest => (3, 0),
            ActorKind::Circle => (4, 0),
            ActorKind::Citadel(species) => (5, species),
            ActorKind::Missile => (6, 0),
            ActorKind::Beacon => (7, 0),
            ActorKind::Zone => (8, 0),
            ActorKind::Sentry => (9, 0),
            ActorKind::Trap => (10, 0),
            ActorKind::Shrine => (11, 0),
            ActorKind::Plate => (12, 0),
            ActorKind::CrackedWall => (13, 0),
        };
        // Item zero is food, so it can stand for no gear.
        let [weapon, armour] = [actor.weapon, actor.armour].map(|gear| gear.map_or(0, Item::number));
        let fields = [
            (actor.position.x * PER_TILE).round() as i32,
            (actor.position.y * PER_TILE).round() as i32,
            (actor.facing.to_angle() / TAU * PER_TURN).round() as i32,
            actor.pose as i32,
            actor.since.0 as i32,
            actor.span.0 as i32,
            (actor.hp * PER_POINT).round() as i32,
            actor.variant.into(),
            actor.shielded.into(),
            kind,
            species.into(),
            (actor.radius * PER_TILE).round() as i32,
            (actor.max_hp * PER_POINT).round() as i32,
            u16::from_le_bytes([weapon, armour]).into(),
            u16::from_le_bytes([actor.statuses.0, actor.power.map_or(0, |number| number.saturating_add(1))]).into(),
        ];
        Row { id: actor.id.0, fields }
    }

    fn actor(&self) -> Actor {
        let [x, z, turn, pose, since, span, hp, variant, shielded, kind, species, radius, max_hp, gear, effects] =
            self.fields;
        let [statuses, power] = (effects as u16).to_le_bytes();
        let [weapon, armour] = (gear as u16).to_le_bytes().map(|number| (number > 0).then_some(Item(number)));
        let tiles = |steps: i32| f32::from(steps as i16) / PER_TILE;
        Actor {
            id: ActorId(self.id),
            kind: match kind {
                1 => ActorKind::Hero,
                2 => ActorKind::Enemy(EnemyKind(species as u8)),
                3 => ActorKind::Chest,
                4 => ActorKind::Circle,
                5 => ActorKind::Citadel(species as u8),
                6 => ActorKind::Missile,
                7 => ActorKind::Beacon,
                8 => ActorKind::Zone,
                9 => ActorKind::Sentry,
                10 => ActorKind::Trap,
                11 => ActorKind::Shrine,
                12 => ActorKind::Plate,
                13 => ActorKind::CrackedWall,

                _ => ActorKind::Unknown,
            },
            position: Vec2::new(tiles(x), tiles(z)),
            facing: Vec2::from_angle(f32::from(turn as i8) / PER_TURN * TAU),
            radius: tiles(radius),
            hp: hp as f32 / PER_POINT,
            max_hp: max_hp as f32 / PER_POINT,
            pose: Pose::ALL.get(pose as usize).copied().unwrap_or_default(),
            since: Tick(since.cast_unsigned().into()),
            span: Ticks(span as u32),
            variant: variant as u8,
            shielded: shielded != 0,
            weapon,
            armour,
            statuses: Statuses(statuses),
            power: power.checked_sub(1),
        }
    }

    /// The most that [`Row::write`] takes with no baseline.
    fn whole_bytes(&self) -> usize {
        let varint = |number: u64| (u64::BITS - (number | 1).leading_zeros()).div_ceil(7) as usize;
        let mask = mask_of(&self.fields);
        // Counting the seven-bit groups this way has no branch, so the compiler does several fields at once.
        let groups =
            |field: i32| [0, 7, 14, 21, 28].map(|bits| u32::from(zigzag(field) >> bits != 0)).iter().sum::<u32>();
        let mut body = self.fields.iter().map(|&field| groups(field)).sum::<u32>() as usize;
        body += if mask == 0 { 0 } else { varint(mask) };
        varint(2 * body as u64 + 1) + varint(self.id.into()) + body
    }

    fn write(&self, previous_id: u32, baseline: &Row, bytes: &mut Vec<u8>) {
        let changes: [i32; FIELDS] = std::array::from_fn(|bit| self.fields[bit].wrapping_sub(baseline.fields[bit]));
        let mut mask = mask_of(&changes);
        let head = bytes.len();
        let step = self.id - previous_id;
        bytes.push(0);
        if step != 1 {
            put(bytes, &step);
        }
        let body = bytes.len();
        if mask != 0 {
            put(bytes, &mask);
        }
        while mask != 0 {
            put(bytes, &changes[mask.trailing_zeros() as usize]);
            mask &= mask - 1;
        }
        write_length(bytes, head, 2 * (bytes.len() - body) + usize::from(step != 1));
    }
}

/// One bit for each field that is not zero.
fn mask_of(fields: &[i32; FIELDS]) -> u64 {
    fields.iter().enumerate().fold(0, |mask, (bit, &field)| mask | u32::from(field != 0) << bit).into()
}

/// A signed number as postcard encodes it.
fn zigzag(number: i32) -> u32 {
    (number << 1 ^ number >> 31).cast_unsigned()
}
