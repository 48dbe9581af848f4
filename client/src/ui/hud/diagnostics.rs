//! How the connection and the machine are doing: the ping, the reconnecting banner, and the F3 panel.

use bevy::prelude::*;

use crate::{
    app::Step,
    link::{self, Plan},
    ui::{
        element::{El, column, cover, row},
        kit::Kit,
        pages::failure_keys,
    },
};

/// Seconds over which the frame rate is counted.
const SAMPLE_SECONDS: f32 = 0.5;

#[derive(Resource, Default)]
pub struct Diagnostics {
    pub shown: bool,
    frame_rate: f32,
    /// Frames and seconds since it was last worked out.
    sample: (f32, f32),
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Diagnostics>().add_systems(Update, count_frames.in_set(Step::React));
}

fn count_frames(mut diagnostics: ResMut<Diagnostics>, time: Res<Time<Real>>) {
    let (frames, seconds) = (diagnostics.sample.0 + 1.0, diagnostics.sample.1 + time.delta_secs());
    diagnostics.sample = (frames, seconds);
    if seconds >= SAMPLE_SECONDS {
        (diagnostics.frame_rate, diagnostics.sample) = (frames / seconds, (0.0, 0.0));
    }
}

fn milliseconds(kit: &Kit) -> u128 {
    kit.link().map_or(0, |link| link.session.ping().as_millis())
}

pub fn ping(kit: &Kit) -> El {
    let poor = |kit: &Kit| kit.link().is_some_and(|link| link.session.is_poor());
    let badge = row(5.0).padding(7.0, 2.0).fill(kit.palette.panel.with_alpha(0.85));
    badge.when(|kit| matches!(kit.world.get_resource(), Some(Plan::Join(_)))).children([
        kit.strong(format!("⚠ {}", kit.say("net-poor")), 12.0).coloured(kit.palette.ember).when(poor),
        kit.icon("signal", 16.0),
        kit.muted("", 12.0).saying(|kit| kit.tell("unit-milliseconds", &[("count", &milliseconds(kit))])),
    ])
}

pub fn panel(kit: &Kit) -> El {
    let text = kit.plain("", 13.0).saying(|kit| {
        let seed = link::replica(kit.world).and_then(|replica| replica.welcome()).map_or(0, |welcome| welcome.seed.0);
        let (cell, tick, rate) =
            (kit.stage.room.cell, kit.stage.time as u64, kit.get::<Diagnostics>().frame_rate.round());
        let place = kit.tell("net-place", &[("cell", &cell), ("seed", &seed), ("tick", &tick)]);
        place
            + "\n"
            + &kit.tell(
                "net-pace",
                &[("ping", &milliseconds(kit)), ("rate", &rate), ("version", &env!("CARGO_PKG_VERSION"))],
            )
    });
    kit.panel().when(|kit| kit.get::<Diagnostics>().shown).child(text)
}

/// Says that the game is on its way back, and why it was cut. It lies over every page.
pub fn banner() -> El {
    let cut = |kit: &Kit| kit.link()?.outage().map(|failure| failure_keys(failure).0);
    cover().showing(cut, |kit, cause| {
        let Some(cause) = cause else { return El::default() };
        let lines =
            [kit.strong(kit.say("net-reconnecting"), 17.0), kit.muted(kit.say(cause), 14.0), kit.progress_line()];
        let panel = kit.panel().fill(kit.palette.panel).padding(24.0, 10.0).centred().children(lines);
        column(0.0).centred().style(|node| node.top = px(kit.fit(14.0, 7.0))).child(panel)
    })
}
