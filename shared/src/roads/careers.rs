//! A hero's career: what is counted of them, their feats, and the pay that waits for them.

use super::{Career, RoadRecord, Roads, UnixMillis};
use crate::{
    Name,
    content::{Count, Feat},
    progress::{Shards, Sheet},
    protocol::roads::CareerView,
    world::RoomKind,
};

/// What a career counts of a won room, besides what the hero's sheet says.
#[derive(Clone, Copy, Debug)]
pub struct Clear {
    pub kind: RoomKind,
    pub is_first: bool,
    pub is_with_others: bool,
}

impl Roads {
    pub fn career(&self, name: &Name) -> Option<&Career> {
        self.careers.get(name)
    }

    /// Notes that a hero is playing now. Returns when they last were, or zero if that is not known.
    pub fn note_seen(&mut self, sheet: &Sheet) -> UnixMillis {
        let before = self.career(&sheet.name).map_or(0, |career| career.last_seen);
        let now = self.now.max(self.latest_event);
        self.edit(&sheet.name, |career| {
            career.last_seen = now;
            career.raise(Count::Depth, sheet.standing.deepest.0.into());
        });
        before
    }

    /// Counts the room that a hero has just won.
    pub fn count_clear(&mut self, sheet: &Sheet, clear: Clear) {
        let now = self.now;
        self.edit(&sheet.name, |career| {
            career.last_seen = career.last_seen.max(now);
            let totals = [
                (Count::Rooms, true),
                (Count::Discoveries, clear.is_first),
                (Count::Bosses, clear.kind == RoomKind::Boss),
                (Count::Company, clear.is_with_others),
            ];
            totals.into_iter().filter(|total| total.1).for_each(|(count, _)| career.add(count, 1));
            career.raise(Count::Depth, sheet.cell.depth().0.into());
            career.raise(Count::Height, sheet.cell.y().max(0).unsigned_abs().into());
            career.raise(Count::Descent, sheet.cell.levels_down().into());
            career.raise(Count::Kills, sheet.log.kills.into());
            career.raise(Count::Boons, sheet.build.held_boons(sheet.content()).count() as u64);
        });
    }

    /// Notes that a hero has just gone deeper than any other.
    pub fn note_record(&mut self, name: &Name) {
        let at = self.event_time();
        self.edit(name, |career| career.record_at = Some(at));
    }

    /// Moves the pay that waits for a hero to their bank, and returns it. Store the sheet with the changed records.
    pub fn collect(&mut self, sheet: &mut Sheet) -> Option<Shards> {
        let owed = self.career(&sheet.name).map(Career::owed).filter(|owed| owed.0 > 0)?;
        self.edit(&sheet.name, |career| career.collected = career.earned);
        sheet.kit.bank += owed;
        Some(owed)
    }

    /// The feat with that number, if the hero has earned it.
    pub fn earned_feat(&self, name: &Name, number: u8) -> Option<&'static Feat> {
        let feat = self.content.tables().story.feats.get(usize::from(number))?;
        self.career(name)?.feats.contains(&feat.key).then_some(feat)
    }

    /// Has a hero wear the crest of a feat, or none if they have not earned it or it has none.
    pub fn wear(&mut self, name: &Name, feat: Option<u8>) {
        let feat = feat.and_then(|number| self.earned_feat(name, number)).filter(|feat| feat.crest.is_some());
        self.edit(name, |career| career.look = feat.map(|feat| feat.key));
    }

    pub fn career_view(&self, sheet: &Sheet) -> CareerView {
        let Some(career) = self.career(&sheet.name) else { return CareerView::default() };
        let story = &self.content.story;
        let count = |count| match count {
            Count::WorldSeals => self.broken_seals.into(),
            Count::WorldGates => self.built_gates.into(),
            Count::WorldEndings => self.endings.len() as u64,
            own => career.count(own),
        };
        CareerView {
            counts: Count::KEYS.iter().map(|entry| count(entry.1)).collect(),
            feats: (0..)
                .zip(&story.feats)
                .filter(|(_, feat)| career.feats.contains(&feat.key))
                .map(|feat| feat.0)
                .collect(),
            look: career.look.and_then(|key| story.feat_number(key)),
            reach: sheet.progress.best_clear,
            last_fight: self.last_fight_for(&sheet.name),
            grave: career.grave.as_ref().filter(|grave| grave.rested_at.is_none()).map(|grave| grave.cell),
        }
    }

    /// Changes a career, or a new one, and gives it the feats that it then deserves. A first crest is worn at once.
    pub(super) fn edit(&mut self, name: &Name, change: impl FnOnce(&mut Career)) {
        let mut career = self.career(name).cloned().unwrap_or_else(|| Career::new(name.clone()));
        change(&mut career);
        let feats = &self.content.tables().story.feats;
        for feat in feats {
            if career.count(feat.count) >= feat.goal && !career.feats.contains(&feat.key) {
                let has_crest = feats.iter().any(|old| old.crest.is_some() && career.feats.contains(&old.key));
                if feat.crest.is_some() && !has_crest {
                    career.look = Some(feat.key);
                }
                career.feats.push(feat.key);
            }
        }
        if self.career(name) != Some(&career) {
            self.put(RoadRecord::Career(career));
        }
    }
}
