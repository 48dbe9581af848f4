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
use hollow_shared::saga::Theatre;
use tempfile::TempDir;

use crate::{
    app::{self, Screen},
    citadel,
    flags::Flags,
    graphics,
    link::{self, Link, Plan},
    pack::Pack,
    scene::Stage,
    settings::{Quality, Settings},
    ui::{Choice, Page, Pages},
    words::Language,
};

/// How long anything may take on a slow, busy machine.
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Deref, DerefMut)]
pub struct Rig {
    #[deref]
    app: App,
    pub profile: TempDir,
}

impl Rig {
    /// The game at its title screen.
    pub fn new(flags: Flags) -> Rig {
        let profile = tempfile::tempdir().unwrap();
        let mut settings = Settings::load(profile.path(), &flags, Quality::Low);
        settings.set_language(Language::En);
        settings.volume = 0;
        let blind = RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() };
        let engine = graphics::engine(&flags, &settings).set(blind);
        let mut app = App::new();
        app.add_plugins(engine.disable::<WinitPlugin>().disable::<LogPlugin>().disable::<GilrsPlugin>());
        app.insert_resource(flags).insert_resource(settings).init_resource::<Pack>().add_plugins(app::plugin);
        while app.plugins_state() == PluginsState::Adding {
            std::thread::yield_now();
        }
        app.finish();
        app.cleanup();
        let mut rig = Rig { app, profile };
        rig.until("the title", |rig| rig.screen() == Screen::Title);
        rig.settle();
        rig
    }

    /// Starts a solo world, and waits for its first room.
    pub fn play(&mut self, speed: u32) {
        let plan = Plan::Solo { world: self.profile.path().join("world"), seed: Some(42), speed };
        link::begin(self.world_mut(), plan);
        self.until("the start chamber", |rig| rig.screen() == Screen::Playing);
        self.settle();
    }

    /// Starts a solo world as a spectator, and waits for its saga.
    pub fn watch(&mut self, speed: u32) {
        citadel::watch(self.world_mut(), true);
        self.play(speed);
        self.until("the saga", |rig| rig.theatre().action().is_some());
    }

    pub fn theatre(&self) -> &Theatre {
        self.world().resource::<Link>().session.theatre()
    }

    pub fn until(&mut self, what: &str, holds: impl Fn(&Rig) -> bool) {
        self.keep_on(what, |rig| holds(rig));
    }

    /// Does something before each frame, until it says that it is done.
    pub fn keep_on(&mut self, what: &str, mut holds: impl FnMut(&mut Rig) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "never saw {what}; the page is {:?}", self.page());
            self.update();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Runs the frames that a stroke needs to be taken, drawn, laid out and focused.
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

    pub fn stage(&self) -> &Stage {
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

    /// The middle of the one node whose `C` is wanted.
    pub fn place_of<C: Component>(&mut self, wanted: impl Fn(&C) -> bool) -> Vec2 {
        let mut nodes = self.world_mut().query::<(&C, &UiGlobalTransform)>();
        nodes.iter(self.world()).find(|node| wanted(node.0)).expect("it is on screen").1.translation
    }

    pub fn choice(&mut self, id: &str) -> Vec2 {
        self.place_of(|choice: &Choice| choice.id == id)
    }

    pub fn shows(&mut self, wanted: &str) -> bool {
        let mut texts = self.world_mut().query::<(&Text, &ComputedNode)>();
        texts.iter(self.world()).any(|(text, node)| !node.is_empty() && text.contains(wanted))
    }
}
