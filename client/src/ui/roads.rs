//! What the HUD and the pages both need to know of the shared game: the way to the next seal, and how to word things.

use bevy::prelude::*;
use hollow_shared::{
    content::{Feat, OverlordRow},
    protocol::roads::{Event, Heroes},
    roads::KnownRoads,
    world::{Cell, Direction},
};

use super::toolkit::{context::UiContext, updates::Stale};
use crate::{
    assets::I18n,
    scene::{SceneState, Site},
    session::WorldMap,
    state::Step,
};

/// Where the game points the hero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// A seal's room, or the Hearth for a ring's last fight.
    pub cell: Cell,
    from: Cell,
    /// The exit that leads there.
    pub exit: Option<Direction>,
}

impl Goal {
    /// How many rooms away it is at least.
    pub fn rooms(self) -> u64 {
        self.from.distance(self.cell)
    }

    pub fn is_last_fight(self) -> bool {
        self.cell == Cell::ORIGIN
    }

    pub fn icon(self) -> &'static str {
        if self.is_last_fight() { "crown" } else { "seal" }
    }
}

/// It is kept, since finding the exit may take a search.
#[derive(Resource, Default)]
struct CurrentGoal(Option<Goal>);

pub fn plugin(app: &mut App) {
    app.init_resource::<CurrentGoal>().add_systems(Update, follow_goal.in_set(Step::React));
}

fn follow_goal(
    (mut goal, mut stale): (ResMut<CurrentGoal>, ResMut<Stale>),
    (world_map, scene): (Res<WorldMap>, Res<SceneState>),
) {
    let from = scene.room.cell;
    let cell = world_map.roads().goal(from, scene.content).filter(|_| scene.citadel.is_none());
    if goal.0.map(|goal| (goal.cell, goal.from)) != cell.map(|cell| (cell, from)) {
        goal.0 = cell.map(|cell| Goal { cell, from, exit: world_map.exit_by_road(from, cell) });
        stale.0 = true;
    }
}

impl UiContext<'_> {
    pub fn roads(&self) -> &KnownRoads {
        self.get::<WorldMap>().roads()
    }

    pub fn goal(&self) -> Option<Goal> {
        self.get::<CurrentGoal>().0
    }

    /// Such as `Seal: 9 rooms away`.
    pub fn goal_distance(&self, goal: Goal) -> String {
        let key = if goal.is_last_fight() { "roads-king-distance" } else { "roads-seal-distance" };
        self.tr_with(key, &[("count", &goal.rooms())])
    }

    /// The overlord who holds the room's seal.
    pub fn seal_holder(&self) -> Option<&'static OverlordRow> {
        let number = self.scene.sites.as_ref()?.seal.as_ref()?.overlord;
        self.scene.content.tables().story.overlords.get(usize::from(number))
    }

    /// The health of the room's seal in percent, which is zero only when it is broken.
    pub fn seal_percent(&self) -> Option<u16> {
        Some(self.scene.sites.as_ref()?.seal.as_ref()?.health.div_ceil(10))
    }

    /// A site's name, with how it stands.
    pub fn site_label(&self, site: Site) -> Option<String> {
        let sites = self.scene.sites.as_ref()?;
        Some(match site {
            Site::Keeper => self.tr("roads-keeper"),
            Site::Stone => self.tr("roads-title"),
            Site::Seal => match self.seal_percent()? {
                0 => self.tr("roads-broken-seal"),
                percent => self.tr_with("roads-seal-left", &[("percent", &percent)]),
            },
            Site::Gate => self.tr(if sites.gate.as_ref()?.left.0 == 0 { "roads-gate" } else { "roads-unbuilt-gate" }),
            Site::Grave => self.tr_with("roads-grave-of", &[("name", &sites.grave.as_ref()?.owner)]),
        })
    }
}

/// A room of a road, such as `North road, room 12`.
pub fn road_place(i18n: &I18n, cell: Cell) -> String {
    let (road, depth) = cell.nearest_road();
    i18n.tr_with("roads-place", &[("road", &i18n.tr(&format!("roads-way-{}", road.word()))), ("depth", &depth)])
}

pub fn hero_names(i18n: &I18n, heroes: &Heroes) -> String {
    let names = heroes.names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", ");
    match heroes.total.saturating_sub(heroes.names.len() as u32) {
        0 => names,
        more => format!("{names} {}", i18n.tr_with("hud-more", &[("count", &more)])),
    }
}

/// What a feat unlocks, if anything.
pub fn feat_reward(i18n: &I18n, scene: &SceneState, feat: &Feat) -> Option<String> {
    let weapon = feat.weapon.map(|weapon| i18n.item(scene.content.item(weapon)));
    let crests = ["roads-crest-halo", "roads-crest-crown", "roads-crest-horns", "roads-crest-flame"];
    weapon.or(feat.crest.map(|(crest, _)| i18n.tr(crests[crest as usize])))
}

/// A line of the chronicle, with its icon.
pub fn event_line(i18n: &I18n, event: &Event) -> (&'static str, String) {
    let deed = |key, cell, heroes| {
        i18n.tr_with(key, &[("place", &road_place(i18n, cell)), ("names", &hero_names(i18n, heroes))])
    };
    match event {
        Event::SealBroken(cell, heroes) => ("seal", deed("roads-event-seal", *cell, heroes)),
        Event::GateBuilt(cell, heroes) => ("gate", deed("roads-event-gate", *cell, heroes)),
        Event::RingEnded(_, name) => ("crown", i18n.tr_with("roads-event-ending", &[("name", name)])),
        Event::Record(depth, name) => {
            ("trophy", i18n.tr_with("roads-event-record", &[("name", name), ("depth", depth)]))
        }
        Event::GraveBeaten(_, heroes, gift) => {
            let amount = gift.0.saturating_mul(heroes.total.into());
            ("grave", i18n.tr_with("roads-event-grave", &[("names", &hero_names(i18n, heroes)), ("amount", &amount)]))
        }
        Event::GraveFaded(cell) => ("grave", i18n.tr_with("roads-event-faded", &[("place", &road_place(i18n, *cell))])),
    }
}
