//! `--trace`: prints one JSON line for each frame, with what is on screen, so that a test can drive the real window.

use bevy::prelude::*;
use serde_json::{Map, Value, json};

use crate::{
    config::Flags,
    input::ActionButton,
    platform,
    scene::{SceneState, Site},
    session::Connection,
    state::Screen,
    ui::{Choice, Page, Pages},
};

pub fn plugin(app: &mut App) {
    if app.world().resource::<Flags>().trace {
        app.add_systems(Last, print);
    }
}

fn print(
    screen: Res<State<Screen>>,
    pages: Res<Pages>,
    scene: Res<SceneState>,
    (time, window, connection): (Res<Time<Real>>, Single<&Window>, Option<Res<Connection>>),
    choices: Query<(&Choice, &UiGlobalTransform)>,
    action_buttons: Query<(&ActionButton, &UiGlobalTransform)>,
    texts: Query<(&Text, &ComputedNode, &InheritedVisibility)>,
) {
    let buttons: Map<String, Value> =
        choices.iter().map(|(choice, at)| (choice.id.clone(), json!(at.translation))).collect();
    let touch_buttons: Map<String, Value> =
        action_buttons.iter().map(|(button, at)| (format!("{:?}", button.0), json!(at.translation))).collect();
    let sites: Map<String, Value> =
        Site::ALL.into_iter().filter_map(|site| Some((format!("{site:?}"), json!(scene.site(site)?)))).collect();
    let line = json!({
        "seconds": time.elapsed_secs_f64(),
        "screen": format!("{:?}", screen.get()),
        "page": pages.top().map(Page::printed_name),
        "focus": pages.focus(),
        "focused": window.focused,
        "name": connection.as_ref().and_then(|connection| Some(&connection.session.replica().welcome()?.name)),
        "paused": connection.is_some_and(|connection| connection.session.replica().is_paused()),
        "facing": scene.hero().facing,
        "buttons": buttons,
        "actions": touch_buttons,
        "texts": texts.iter().filter(|text| !text.1.is_empty() && text.2.get()).map(|text| text.0.as_str()).collect::<Vec<_>>(),
        "cell": scene.room.cell,
        "held": scene.status.held,
        "damage": scene.status.stats.damage,
        "hero": scene.hero().position,
        "enemies": scene.enemies().map(|enemy| enemy.position).collect::<Vec<_>>(),
        "floor": scene.citadel.map(|citadel| citadel.floor),
        "actors": scene.actors.len() - 1,
        "boss": scene.boss().is_some(),
        "sites": sites,
    });
    platform::trace(&line.to_string());
}
