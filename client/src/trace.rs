//! `--trace`: one JSON line a frame that says what is on screen, so that a test can play the real window.

use std::io::Write;

use bevy::prelude::*;
use serde_json::{Map, Value, json};

use crate::{
    app::Screen,
    flags::Flags,
    link::Link,
    scene::Stage,
    ui::{Choice, Pages},
};

pub fn plugin(app: &mut App) {
    if app.world().resource::<Flags>().trace {
        app.add_systems(Last, print);
    }
}

fn print(
    screen: Res<State<Screen>>,
    pages: Res<Pages>,
    stage: Res<Stage>,
    (time, window, link): (Res<Time<Real>>, Single<&Window>, Option<Res<Link>>),
    choices: Query<(&Choice, &UiGlobalTransform)>,
    texts: Query<(&Text, &ComputedNode, &InheritedVisibility)>,
) {
    let buttons: Map<String, Value> =
        choices.iter().map(|(choice, at)| (choice.id.clone(), json!(at.translation))).collect();
    let line = json!({
        "seconds": time.elapsed_secs_f64(),
        "screen": format!("{:?}", screen.get()),
        "page": pages.top().map(|page| format!("{page:?}")),
        "focus": pages.focus(),
        "focused": window.focused,
        "paused": link.is_some_and(|link| link.session.replica().is_paused()),
        "facing": stage.hero().facing,
        "buttons": buttons,
        "texts": texts.iter().filter(|text| !text.1.is_empty() && text.2.get()).map(|text| text.0.as_str()).collect::<Vec<_>>(),
        "cell": stage.room.cell,
        "held": stage.status.held,
        "damage": stage.status.stats.damage,
        "hero": stage.hero().position,
        "enemies": stage.enemies().map(|enemy| enemy.position).collect::<Vec<_>>(),
        "floor": stage.storey.map(|storey| storey.floor),
        "actors": stage.cast.len() - 1,
        "boss": stage.boss().is_some(),
    });
    // A closed pipe is no reason to stop the game.
    let _ = writeln!(std::io::stdout(), "{line}");
}
