//! The braziers of a beacon room, which heroes light by standing beside them.

use glam::Vec2;

use crate::{
    Ticks,
    combat::{Actor, ActorId, ActorKind, CueKind, context::Context, heroes::Heroes},
};

#[derive(Clone, Debug)]
struct Beacon {
    id: ActorId,
    position: Vec2,
    /// How long heroes have stood by it.
    progress: Ticks,
    needed: Ticks,
    reach: f32,
}

impl Beacon {
    fn percent(&self) -> u8 {
        (self.progress.0 * 100 / self.needed.0).min(100) as u8
    }

    fn is_lit(&self) -> bool {
        self.percent() == 100
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Beacons {
    list: Vec<Beacon>,
}

impl Beacons {
    /// Places a room's beacons. `free_spot` is given those placed so far.
    pub fn place(&mut self, cx: &mut Context, free_spot: impl Fn(&mut Context, &Beacons) -> Vec2) {
        let rules = &cx.rules().objectives;
        let (needed, reach) = (Ticks::from_seconds(rules.beacon_time), rules.beacon_reach);
        for _ in 0..rules.count {
            let beacon =
                Beacon { id: cx.ids.allocate(), position: free_spot(cx, self), progress: Ticks::ZERO, needed, reach };
            self.list.push(beacon);
        }
    }

    pub fn step(&mut self, cx: &mut Context, heroes: &Heroes) {
        for beacon in self.list.iter_mut().filter(|beacon| !beacon.is_lit()) {
            if heroes.targets().any(|hero| hero.position().distance(beacon.position) <= beacon.reach) {
                beacon.progress.0 += 1;
            }
            if beacon.is_lit() {
                cx.cue(CueKind::Kindle, beacon.id, beacon.position, 0.0);
            }
        }
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }

    pub fn count_lit(&self) -> usize {
        self.list.iter().filter(|beacon| beacon.is_lit()).count()
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.list.iter().map(|beacon| beacon.position)
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.list.iter().map(|beacon| Actor {
            id: beacon.id,
            kind: ActorKind::Beacon,
            position: beacon.position,
            radius: beacon.reach,
            variant: beacon.percent(),
            ..Actor::default()
        })
    }
}
