//! Whether this player watches the Citadel rather than playing, and its words in their language.

use bevy::prelude::*;
use hollow_shared::{
    protocol::{Denial, Notice},
    saga::{Side, Tongue},
};

use crate::{
    app::Step,
    flags::Flags,
    link::{Heard, Link},
    scene::Stage,
    sound::Sound,
    ui::{Page, Pages},
    words::{Language, Words},
};

/// Set before a world is joined, it makes the player a spectator from the start.
#[derive(Resource)]
pub struct Watching(pub bool);

impl Words {
    pub fn tongue(&self) -> Tongue {
        match self.language() {
            Language::Ru => Tongue::Russian,
            Language::En => Tongue::English,
        }
    }

    /// The Citadel's own name for something, such as an overlord.
    pub fn legend(&self, group: &str, key: &str) -> String {
        self.tongue().name(group, key).unwrap_or_else(|| "?".into())
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Watching(app.world().resource::<Flags>().watches()));
    app.add_systems(Update, (stop_watching, sound_the_end).in_set(Step::React));
}

/// Starts or stops watching, in this world or the next one joined.
pub fn watch(world: &mut World, watching: bool) {
    world.resource_mut::<Watching>().0 = watching;
    if let Some(mut link) = world.get_resource_mut::<Link>() {
        link.session.watch(watching);
    }
}

/// Watching ends at the title, and when the server refuses it: during a fight, or straight after the last time.
fn stop_watching(
    mut heard: MessageReader<Heard>,
    (watching, pages, link): (Res<Watching>, Res<Pages>, Option<Res<Link>>),
    mut commands: Commands,
) {
    let waiting = link.is_some_and(|link| link.session.theatre().action().is_none());
    let refusal = |notice: &&Heard| match notice.0 {
        Notice::Denied(denial) => denial == Denial::InFight || denial == Denial::TooSoon && waiting,
        _ => false,
    };
    if (heard.read().filter(refusal).count() > 0 || pages.top() == Some(Page::Title)) && watching.0 {
        commands.queue(|world: &mut World| watch(world, false));
    }
}

fn sound_the_end(
    link: If<Res<Link>>,
    stage: Res<Stage>,
    mut known: Local<Option<Side>>,
    mut sounds: MessageWriter<Sound>,
) {
    let winner = stage.storey.and(link.session.theatre().board()).and_then(|board| board.winner);
    if std::mem::replace(&mut *known, winner) != winner {
        sounds.write_batch(winner.map(|side| Sound(if side == Side::Heroes { "victory" } else { "defeat" })));
    }
}
