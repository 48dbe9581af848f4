//! The overlay for a fallen hero: the end of the run, or the wait for a friend.

use bevy::prelude::*;
use hollow_shared::protocol::Request;

use crate::{
    app::{Screen, Step},
    link::{self, Link},
    replay::Replay,
    scene::Stage,
    ui::{
        Page, Pages,
        element::{El, column, cover, row},
        kit::Kit,
    },
};

/// Time to see the hero fall before the overlay opens.
const FALL_SECONDS: f32 = 1.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        follow.in_set(Step::React).run_if(in_state(Screen::Playing).and_then(not(resource_exists::<Replay>))),
    );
}

fn follow(
    (stage, link): (Res<Stage>, Option<Res<Link>>),
    mut pages: ResMut<Pages>,
    time: Res<Time<Real>>,
    mut down_for: Local<f32>,
) {
    // The overlay would hide the end screen from a guest who fell.
    let is_saga_over = stage.storey.and(link).is_some_and(|link| link.session.theatre().ending().is_some());
    *down_for = if stage.status.is_fallen() && !is_saga_over { *down_for + time.delta_secs() } else { 0.0 };
    if *down_for == 0.0 {
        pages.close(Page::Fallen);
    } else if *down_for > FALL_SECONDS && pages.top().is_none() {
        pages.open(Page::Fallen);
    }
}

pub fn page() -> El {
    cover().showing(
        |kit| kit.stage.status.revivable || kit.stage.storey.is_some(),
        |kit, revivable| if revivable { waiting(kit) } else { ended(kit) },
    )
}

fn restart(kit: &Kit) -> El {
    let key = if kit.stage.storey.is_some() { "saga-leave" } else { "fallen-restart" };
    kit.button(key, |world| link::request(world, Request::Restart))
}

fn ended(kit: &Kit) -> El {
    let (status, depth) = (&kit.stage.status, kit.stage.room.cell.depth());
    let shards = status.pile.filter(|pile| pile.cell == kit.stage.room.cell).map_or(status.shards, |pile| pile.shards);
    let summary = kit
        .strong(kit.tell("clear-summary", &[("shards", &shards), ("depth", &depth)]), 14.0)
        .coloured(kit.palette.gold);
    let story = column(kit.fit(12.0, 7.0)).centred().children([
        kit.icon("skull", 48.0),
        kit.paragraph(kit.say("fallen-text")),
        summary,
    ]);
    kit.sheet(460.0, "fallen-eyebrow", "fallen-title", [story, restart(kit)])
}

/// Kept small and low, so that the fight stays in view.
fn waiting(kit: &Kit) -> El {
    let words = column(4.0).children([
        kit.title(kit.say("fallen-title"), 20.0),
        kit.muted(kit.say(if kit.stage.storey.is_some() { "saga-revival" } else { "fallen-revivable" }), 14.0),
        kit.meter(5.0, [kit.palette.teal, kit.palette.leaf], |kit| f32::from(kit.stage.hero().variant) / 100.0),
    ]);
    let panel = kit.panel().padding(18.0, 10.0).child(row(20.0).children([words, restart(kit)]));
    cover()
        .centred()
        .style(|node| (node.justify_content, node.padding.bottom) = (JustifyContent::End, px(18)))
        .child(panel)
}
