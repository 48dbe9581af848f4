//! The bottom layer: the screens, the order of a frame, and the few values that the upper layers share.

mod canvas;

use bevy::prelude::*;
pub use canvas::Canvas;

/// What fills the window. Pages, such as the settings, open on top of a screen. `--trace` prints the variants' names.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    Title,
    Playing,
}

/// The steps of `Update`, in order. Systems are ordered by joining one of them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// The last frame's held input is cleared.
    Prepare,
    /// Devices produce input events and the player's intent.
    ReadInput,
    /// Input events go to the top page, or become actions in the game.
    HandleInput,
    /// A spectator pans the Citadel's camera.
    PanCamera,
    /// The intent goes to the server, and its notices and cues come back.
    Network,
    /// The Citadel's camera chooses which floor is shown.
    ChooseFloor,
    /// The replica is copied to the state that the scene and the HUD read.
    CopyState,
    /// Entities are spawned and despawned to match that state.
    Spawn,
    /// Cues and notices become effects, sounds and pages.
    React,
    /// The scene and the camera move.
    Animate,
    /// Work that needs this frame's poses and camera, such as starting effects and animation clips.
    AfterAnimate,
    /// The HUD, the pages and the audio present the result.
    Show,
    /// Tools look at the finished frame.
    Inspect,
}

/// Whether a page is open over the screen. The UI updates it before and after input is read and handled.
#[derive(Resource, Default)]
pub struct PageOpen(pub bool);

/// Plays the file of that name in `sounds/`.
#[derive(Message, Clone, Copy, PartialEq)]
pub struct PlaySound(pub &'static str);

pub fn plugin(app: &mut App) {
    use Step::*;
    let input = (Prepare, ReadInput, HandleInput, PanCamera).chain();
    let game = (Network, ChooseFloor, CopyState, Spawn, React).chain();
    let output = (Animate, AfterAnimate, Show, Inspect).chain();
    app.configure_sets(Update, (input, game, output).chain());
    app.init_state::<Screen>().init_resource::<PageOpen>().add_message::<PlaySound>();
}
