//! The whole game with no window and no renderer, for tests that inject input and look at its entities.

use std::time::{Duration, Instant};

use bevy::{
    app::PluginsState,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    window::WindowResized,
    winit::WinitPlugin,
};
use hollow_shared::saga::SagaReplica;
use tempfile::TempDir;

use crate::{
    app::{self, graphics},
    assets::Pack,
    config::{Flags, Language, Quality, Settings},
    scene::SceneState,
    session::{self, Connection, GameSetup},
    state::Screen,
    ui::{Choice, Page, Pages},
};

/// How long anything may take on a slow, busy machine.
const TIMEOUT: Duration = Duration::from_secs(600);

#[derive(Deref, DerefMut)]
pub struct TestApp {
    #[deref]
    app: App,
    pub profile: TempDir,
}

impl TestApp {
    /// Starts the game, and waits for its title screen.
    pub fn new(flags: Flags) -> TestApp {
        let profile = tempfile::tempdir().unwrap();
        let mut settings = Settings::load(profile.path(), &flags, Quality::Low);
        settings.set_language(Language::En);
        settings.volume = 0;
        let no_renderer =
            RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() };
        let bevy_plugins = graphics::bevy_plugins(&flags, &settings).set(no_renderer);
        let mut app = App::new();
        app.add_plugins(bevy_plugins.disable::<WinitPlugin>().disable::<LogPlugin>().disable::<GilrsPlugin>());
        let pack = Pack::open(flags.pack.as_deref()).unwrap();
        app.insert_resource(flags).insert_resource(settings).insert_resource(pack).add_plugins(app::plugin);
        while app.plugins_state() == PluginsState::Adding {
            std::thread::yield_now();
        }
        app.finish();
        app.cleanup();
        let mut app = TestApp { app, profile };
        app.until("the title", |app| app.screen() == Screen::Title);
        app.settle();
        app
    }

    /// Starts a solo world, and waits for its first room.
    pub fn play(&mut self, speed: u32) {
        let setup = GameSetup::Solo { world: self.profile.path().join("world"), seed: Some(42), speed };
        session::begin(self.world_mut(), setup);
        self.until("the Hearth", |app| app.screen() == Screen::Playing);
        self.settle();
    }

    /// Starts a solo world as a spectator, and waits for its saga.
    pub fn watch(&mut self, speed: u32) {
        session::watch(self.world_mut(), true);
        self.play(speed);
        self.until("the saga", |app| app.saga_replica().action().is_some());
    }

    pub fn saga_replica(&self) -> &SagaReplica {
        self.world().resource::<Connection>().session.saga_replica()
    }

    pub fn until(&mut self, what: &str, holds: impl Fn(&TestApp) -> bool) {
        self.drive_until(what, |app| holds(app));
    }

    /// Calls `holds` before each frame, until it returns true.
    pub fn drive_until(&mut self, what: &str, mut holds: impl FnMut(&mut TestApp) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < TIMEOUT, "never saw {what}; the page is {:?}", self.page());
            self.update();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Runs enough frames for an input event to be handled, and for its page to be built, laid out and focused.
    pub fn settle(&mut self) {
        for _ in 0..4 {
            self.update();
        }
    }

    pub fn screen(&self) -> Screen {
        *self.world().resource::<State<Screen>>().get()
    }

    pub fn page(&self) -> Option<Page> {
        self.world().resource::<Pages>().top()
    }

    pub fn scene(&self) -> &SceneState {
        self.world().resource()
    }

    pub fn edit<R: Resource<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> Mut<'_, R> {
        self.world_mut().resource_mut()
    }

    pub fn window(&mut self) -> Entity {
        self.world_mut().query_filtered::<Entity, With<Window>>().single(self.app.world()).unwrap()
    }

    pub fn resize(&mut self, size: Vec2) {
        let window = self.window();
        self.world_mut().get_mut::<Window>(window).unwrap().resolution.set(size.x, size.y);
        self.world_mut().write_message(WindowResized { window, width: size.x, height: size.y });
        self.settle();
    }

    /// The centre of the UI node on screen whose component `C` matches. A hidden one may match too, and is skipped.
    pub fn place_of<C: Component>(&mut self, wanted: impl Fn(&C) -> bool) -> Vec2 {
        let mut nodes = self.world_mut().query::<(&C, &UiGlobalTransform, &ComputedNode)>();
        nodes
            .iter(self.world())
            .find(|node| wanted(node.0) && !node.2.is_empty())
            .expect("it is on screen")
            .1
            .translation
    }

    pub fn choice(&mut self, id: &str) -> Vec2 {
        self.place_of(|choice: &Choice| choice.id == id)
    }

    pub fn shows(&mut self, wanted: &str) -> bool {
        let mut texts = self.world_mut().query::<(&Text, &ComputedNode)>();
        texts.iter(self.world()).any(|(text, node)| !node.is_empty() && text.contains(wanted))
    }
}
