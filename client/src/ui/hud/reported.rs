//! The toast that says where a bug report went. It lies over every screen and page.

use bevy::prelude::*;

use crate::{
    report::Reported,
    ui::{
        Layer,
        element::{El, column, cover, row},
        kit::Kit,
    },
};

/// Long enough to read a path.
const SECONDS: f64 = 10.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |world: &mut World| {
        let fresh = |kit: &Kit| {
            let now = kit.get::<Time<Real>>().elapsed_secs_f64();
            let reported = kit.world.get_resource::<Reported>().filter(|reported| now - reported.at < SECONDS)?;
            Some((reported.outcome.clone().map(|folder| folder.display().to_string()), kit.edition()))
        };
        let toast = |kit: &Kit, fresh: Option<_>| fresh.map_or_else(El::default, |(outcome, _)| toast(kit, outcome));
        cover()
            .style(|node| node.justify_content = JustifyContent::End)
            .showing(fresh, toast)
            .mount(world, Layer::Banner);
    });
}

fn toast(kit: &Kit, outcome: Result<String, String>) -> El {
    let (icon, key, detail) = match outcome {
        Ok(folder) => ("map", "report-saved", folder),
        Err(cause) => ("skull", "report-failed", cause),
    };
    let panel = kit.panel().fill(kit.palette.panel).padding(16.0, 8.0).centred().style(|node| node.max_width = px(620));
    column(0.0).centred().padding(0.0, kit.fit(44.0, 30.0)).child(panel.children([
        row(8.0).children([kit.icon(icon, 16.0), kit.strong(kit.say(key), 14.0)]),
        kit.plain(detail.replace(char::is_control, " "), 13.0).wrapped(Justify::Center),
    ]))
}
