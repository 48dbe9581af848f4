//! How an exit is shown, on the compass, at its door and on the cards: its arrow, and what lies beyond it.

use bevy::prelude::*;
use hollow_shared::{
    content::StatusEffect,
    world::{Direction, RoomKind},
};

use super::toolkit::{
    context::{FontFace, UiContext},
    element::Element,
};

/// The room beyond an exit, in words.
#[derive(Clone, Default, PartialEq)]
pub struct Beyond {
    pub icon: &'static str,
    /// What waits there for this hero, such as a boss.
    pub kind: String,
    pub biome: String,
    /// The school of the boon that it offers this hero, as its status and its label.
    pub boon: Option<(StatusEffect, String)>,
    /// Who is there, or which member of the party is that way.
    pub who: Option<String>,
    /// The icon and the label of the goal that it leads to. In the Hearth every exit has its road's seal.
    pub goal: Option<(&'static str, String)>,
}

impl UiContext<'_> {
    /// The arrow for one way out of this room, and its colour.
    pub fn exit_mark(&self, way: Direction) -> (&'static str, Color) {
        let (new, known) = match way {
            Direction::North => ("△", "▲"),
            Direction::South => ("▽", "▼"),
            Direction::West => ("◁", "◀"),
            Direction::East => ("▷", "▶"),
            Direction::Up => ("⇧", "⬆"),
            Direction::Down => ("⇩", "⬇"),
        };
        let status = &self.scene.status;
        match self.scene.room.aperture(way) {
            None => ("·", self.palette.trim),
            Some(_) if self.members_beyond(way).next().is_some() => ("★", self.palette.leaf),
            Some(_) if !status.explored.contains(way) => (new, self.palette.gold),
            Some(_) if status.dangerous.contains(way) => (known, self.palette.ember),
            Some(_) => (known, self.palette.teal),
        }
    }

    /// What lies beyond an exit, once the server has said.
    pub fn beyond(&self, way: Direction) -> Option<Beyond> {
        let preview = self.view()?.beyond(way)?;
        let is_safe = !self.scene.status.dangerous.contains(way);
        let (icon, key) = match preview.kind {
            RoomKind::Start => ("flame", "start"),
            RoomKind::Merchant => ("coin", "merchant"),
            RoomKind::Spring => ("spring", "spring"),
            RoomKind::Gamble => ("dice", "gamble"),
            RoomKind::Puzzle => ("puzzle", "puzzle"),
            RoomKind::Secret => ("secret", "secret"),
            _ if is_safe => ("door", "cleared"),
            RoomKind::Gauntlet => ("trap", "gauntlet"),
            RoomKind::Boss => ("crown", "boss"),
            RoomKind::Treasury => ("chest", "treasury"),
            RoomKind::Combat => ("sword", "combat"),
            kind => ("threat", kind.key()),
        };
        let kind = self.i18n.try_tr(&format!("kind-{key}"), &[]).unwrap_or_else(|| self.tr("kind-combat"));
        let member = self.members_beyond(way).min_by_key(|&(_, rooms)| rooms);
        let who = match (member, &preview.first_hero) {
            (Some((name, rooms @ 2..)), _) => {
                Some(self.tr_with("party-rooms-away", &[("name", name), ("count", &rooms)]))
            }
            (Some((name, _)), _) | (None, Some(name)) if preview.heroes > 1 => {
                Some(format!("{name} +{}", preview.heroes - 1))
            }
            (Some((name, _)), _) | (None, Some(name)) => Some(name.to_string()),
            (None, None) => None,
        };
        let offers_boon = preview.kind.offers_boon() && !is_safe || preview.kind == RoomKind::Puzzle;
        let label = self.school(preview.biome).map(|school| self.tr_with("boon-of-school", &[("school", &school)]));
        let boon = preview.biome.status().zip(label).filter(|_| offers_boon);
        Some(Beyond { icon, kind, biome: self.i18n.biome(preview.biome), boon, who, goal: self.goal_beyond(way) })
    }

    fn goal_beyond(&self, way: Direction) -> Option<(&'static str, String)> {
        if self.scene.room.kind == RoomKind::Start {
            let (seal, health) = self.roads().next_seals().find(|seal| seal.0.road() == Some(way))?;
            let ring = seal.depth().0 / self.scene.content.rules.roads.seal_every;
            let key = if ring > 1 { "roads-later-seal" } else { "roads-seal-left" };
            return Some(("seal", self.tr_with(key, &[("depth", &seal.depth()), ("percent", &health)])));
        }
        let goal = self.goal().filter(|goal| goal.exit == Some(way))?;
        Some((goal.icon(), self.tr(if goal.is_last_fight() { "roads-to-king" } else { "roads-to-seal" })))
    }

    /// The line that says which goal an exit leads to.
    pub fn goal_line(&self, beyond: &Beyond) -> Option<Element> {
        let (icon, label) = beyond.goal.as_ref()?;
        Some(self.iconed(icon, self.text(label, FontFace::Strong, 11.0, self.palette.arcane.mix(&Color::WHITE, 0.45))))
    }

    /// The line under an exit's kind: the boon that waits there, or else its biome.
    pub fn boon_or_biome(&self, beyond: &Beyond) -> Element {
        match &beyond.boon {
            Some((status, label)) => {
                self.text(format!("✦ {label}"), FontFace::Strong, 11.0, self.palette.element(Some(*status)))
            }
            None => self.muted(&beyond.biome, 11.0),
        }
    }
}
