//! Tests touch and gamepad input against the whole game, and many keys in one slow frame.

use bevy::{
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
            RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput},
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::WindowEvent,
};
use hollow_shared::{brain::Pilot, progress::Item, saga::Figure, world::Direction};

use super::pointer::ActionButton;
use crate::{
    config::{Action, Flags, Settings},
    session::{Autoplay, Connection, Intent, WorldMap},
    state::Screen,
    test_app::TestApp,
    ui::{Page, Pages},
};

impl TestApp {
    fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        let window = self.window();
        self.world_mut().write_message(WindowEvent::from(TouchInput { phase, position, window, force: None, id }));
    }

    fn tap(&mut self, position: Vec2) {
        self.touch(9, TouchPhase::Started, position);
        self.touch(9, TouchPhase::Ended, position);
        self.settle();
    }

    pub(crate) fn tap_choice(&mut self, id: &str) {
        let place = self.choice(id);
        self.tap(place);
    }

    fn hud_button(&mut self, action: Action) -> Vec2 {
        self.place_of(|button: &ActionButton| button.0 == action)
    }

    fn plug_in(&mut self) -> Entity {
        let pad = self.world_mut().spawn_empty().id();
        let connection = GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
        self.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
        self.settle();
        pad
    }

    fn push(&mut self, pad: Entity, button: GamepadButton) {
        for value in [1.0, 0.0] {
            self.world_mut()
                .write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, value)));
        }
        self.update();
    }

    fn push_all(&mut self, pad: Entity, buttons: &[GamepadButton]) {
        for &button in buttons {
            self.push(pad, button);
            self.settle();
        }
    }

    fn type_key(&mut self, key_code: KeyCode, text: Option<&str>) {
        let window = self.window();
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let logical_key = match key_code {
                KeyCode::ArrowLeft => Key::ArrowLeft,
                _ => Key::Character(text.unwrap_or_default().into()),
            };
            let text = text.map(Into::into);
            self.world_mut().write_message(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
        }
    }

    /// Presses a key with Ctrl, all within one frame.
    fn type_shortcut(&mut self, key_code: KeyCode, letter: &str) {
        let window = self.window();
        let control = |state| KeyboardInput {
            key_code: KeyCode::ControlLeft,
            logical_key: Key::Control,
            state,
            text: None,
            repeat: false,
            window,
        };
        self.world_mut().write_message(control(ButtonState::Pressed));
        self.type_key(key_code, Some(letter));
        self.world_mut().write_message(control(ButtonState::Released));
    }

    fn scroll(&mut self, unit: MouseScrollUnit, y: f32) {
        let window = self.window();
        self.world_mut().write_message(WindowEvent::from(MouseWheel {
            unit,
            x: 0.0,
            y,
            window,
            phase: TouchPhase::Moved,
        }));
    }

    fn is_paused(&self) -> bool {
        self.world().resource::<Connection>().session.replica().is_paused()
    }
}

#[test]
fn three_fingers_walk_strike_and_dash_at_once() {
    let mut app = TestApp::new(default());
    app.resize(Vec2::new(844.0, 390.0));
    app.play(1);
    let start = app.scene().hero().position;
    let thumb = Vec2::new(200.0, 280.0);
    let attack = app.hud_button(Action::Attack);
    let dash = app.hud_button(Action::Dash);

    app.touch(1, TouchPhase::Started, thumb);
    app.touch(1, TouchPhase::Moved, thumb - Vec2::X * 60.0);
    app.until("the hero to walk west", |app| app.scene().hero().position.x < start.x - 0.3);
    app.touch(2, TouchPhase::Started, attack);
    app.touch(3, TouchPhase::Started, dash);

    app.until("a strike during a dash", |app| {
        app.scene().body.attack_wait().0 > 0 && app.scene().body.dash_wait().0 > 0
    });
    assert_eq!(app.scene().body.facing(), Vec2::NEG_X);
    assert!(app.world().resource::<super::Joystick>().0.is_some_and(|thumb| thumb.tilt == Vec2::NEG_X));
}

#[test]
fn a_finger_on_the_right_half_does_not_steer() {
    let mut app = TestApp::new(default());
    app.play(1);

    app.touch(1, TouchPhase::Started, Vec2::new(800.0, 400.0));
    app.touch(1, TouchPhase::Moved, Vec2::new(700.0, 400.0));
    app.settle();

    assert_eq!(app.world().resource::<Intent>().stick, Vec2::ZERO);
}

#[test]
fn a_finger_names_a_world_enters_it_and_pauses() {
    let mut app = TestApp::new(default());

    for id in [
        "title-solo",
        "field-world",
        "layout",
        "capitals",
        "letter я",
        "capitals",
        "letter р",
        "menu-done",
        "world-create",
    ] {
        app.tap_choice(id);
    }
    app.until("the Hearth", |app| app.screen() == Screen::Playing);
    app.settle();
    let pause = app.hud_button(Action::Pause);
    app.tap(pause);

    assert!(app.profile.path().join("worlds/Яр").is_dir());
    app.until("the world to stop", TestApp::is_paused);
    app.tap_choice("menu-continue");
    app.until("the world to go on", |app| !app.is_paused());
}

#[test]
fn a_gamepad_works_the_menus_and_the_hero() {
    use GamepadButton::{DPadDown, DPadLeft, DPadUp, East, South, Start, West};
    let mut app = TestApp::new(default());
    let pad = app.plug_in();

    app.push_all(pad, &[DPadDown, DPadDown, DPadDown, DPadDown, South, DPadDown, DPadDown, DPadDown, DPadLeft]);
    assert_eq!(app.world().resource::<Settings>().ui_scale, 90);
    app.push_all(pad, &[East, DPadUp, DPadUp, DPadUp, DPadUp, South, South]);
    app.until("the Hearth", |app| app.screen() == Screen::Playing);

    let tilt = RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickX, 1.0);
    app.world_mut().write_message(RawGamepadEvent::Axis(tilt));
    app.until("the hero to walk east", |app| app.scene().hero().position.x > 0.3);
    app.push(pad, East);
    app.until("a dash", |app| app.scene().body.dash_wait().0 > 0);
    // The button is held, because a single strike can be over within one slow frame.
    app.world_mut().write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, West, 1.0)));
    app.until("a strike", |app| app.scene().body.attack_wait().0 > 0);
    assert!(app.shows("Left stick"));
    app.push(pad, Start);
    assert_eq!(app.page(), Some(Page::Pause));
}

#[test]
fn keys_that_all_fall_in_one_frame_each_take_their_turn() {
    let mut app = TestApp::new(default());
    app.play(1);

    app.type_key(KeyCode::KeyT, Some("е"));
    app.type_key(KeyCode::KeyL, Some("д"));
    app.type_key(KeyCode::KeyF, Some("а"));
    app.type_key(KeyCode::Enter, None);
    app.type_key(KeyCode::KeyE, Some("у"));

    app.until("a dash", |app| app.scene().body.dash_wait().0 > 0);
    assert_eq!(app.world().resource::<Pages>().top(), None);
    let line = format!("[World] {}: да", app.world().resource::<Settings>().name());
    app.until("the line to come back", |app| {
        app.world().try_query::<&Text>().unwrap().iter(app.world()).any(|text| text.0 == line)
    });
}

#[test]
fn a_field_has_a_caret_that_moves_and_shortcuts_that_work_on_any_layout() {
    let mut app = TestApp::new(default());
    app.edit::<Pages>().only(Page::Join);
    app.settle();
    let address = |app: &mut TestApp| {
        app.settle();
        let mut editors = app.world_mut().query::<&bevy::text::EditableText>();
        editors.iter(app.world()).map(|editor| editor.value().to_string()).collect::<Vec<_>>()
    };

    app.type_key(KeyCode::KeyA, Some("a"));
    app.type_key(KeyCode::KeyC, Some("c"));
    app.type_key(KeyCode::ArrowLeft, None);
    app.type_key(KeyCode::KeyB, Some("b"));
    assert!(address(&mut app).contains(&"abc".to_owned()));

    app.type_shortcut(KeyCode::KeyA, "ф");
    app.type_key(KeyCode::KeyZ, Some("z"));
    assert!(address(&mut app).contains(&"z".to_owned()));
}

#[test]
fn a_trackpads_small_steps_add_up_to_one_step_of_zoom() {
    let mut app = TestApp::new(default());
    let zooms = |app: &mut TestApp, unit, y, times| {
        (0..times).for_each(|_| app.scroll(unit, y));
        // The queue is read before the UI empties it.
        app.world_mut().run_schedule(First);
        app.world_mut().run_system_cached(super::pointer::read_events).unwrap();
        app.edit::<super::InputQueue>().drain(..).filter(|event| event.action == Some(Action::ZoomIn)).count()
    };

    assert_eq!(zooms(&mut app, MouseScrollUnit::Pixel, 4.0, 20), 1);
    assert_eq!(zooms(&mut app, MouseScrollUnit::Line, 1.0, 3), 3);
}

#[test]
fn a_gamepad_button_is_rebound_in_the_settings() {
    let mut app = TestApp::new(default());
    app.play(1);
    let pad = app.plug_in();
    app.edit::<Pages>().only(Page::RebindButton(Action::Map));
    app.settle();

    app.push_all(pad, &[GamepadButton::North]);
    assert_eq!(app.page(), None);
    app.push_all(pad, &[GamepadButton::North]);

    assert_eq!(app.page(), Some(Page::Map));
}

#[test]
fn a_solo_fight_pauses_when_the_window_is_hidden() {
    let mut app = TestApp::new(default());
    app.play(1);
    app.touch(1, TouchPhase::Started, Vec2::new(200.0, 400.0));
    app.touch(1, TouchPhase::Moved, Vec2::new(200.0, 300.0));
    app.until("a fight", |app| app.scene().status.held);

    let window = app.window();
    app.world_mut().write_message(bevy::window::WindowOccluded { window, occluded: true });

    app.until("the world to stop", TestApp::is_paused);
    assert_eq!(app.page(), Some(Page::Pause));
}

#[test]
fn a_finger_shops_and_banks_at_the_hearth() {
    let mut app = TestApp::new(Flags { autoplay: true, ..default() });
    let route = [Direction::North, Direction::North, Direction::South, Direction::South];
    app.insert_resource(Autoplay::new(Pilot::along(route), None));
    app.play(8);
    app.until("the way home", |app| app.world().resource::<Autoplay>().is_finished());
    let earned = app.scene().status.shards.0;
    let pack = app.hud_button(Action::Pack);
    app.tap(pack);

    for id in ["trade-shop", "ware bread", "trade-buy"] {
        app.tap_choice(id);
    }
    let bread = Item::named("bread").unwrap();
    app.until("the bread", |app| app.scene().status.kit.pack.contains(&bread) && app.scene().status.shards.0 < earned);
    app.tap_choice("trade-bank");
    app.tap_choice("trade-deposit");
    app.until("the deposit", |app| app.scene().status.kit.bank.0 == earned - bread.price().0);
    for id in ["trade-shop", "ware ration", "trade-buy"] {
        app.tap_choice(id);
    }
    let left = earned - bread.price().0 - Item::RATION.price().0;
    app.until("the bank to pay", |app| app.scene().status.kit.bank.0 == left);
    app.tap_choice("ware leather");

    assert!(app.shows(&format!("{} shards short", 800 - left)) && app.shows("0% → 12% ▲") && !app.shows("Buy"));
    assert_eq!(app.world().resource::<WorldMap>().rooms().count(), 3);
}

#[test]
fn an_upright_window_shows_the_rotate_prompt_and_stops_a_solo_world() {
    let mut app = TestApp::new(default());
    app.play(1);
    assert!(!app.shows("Turn your phone"));

    app.resize(Vec2::new(390.0, 844.0));

    assert!(app.shows("Turn your phone"));
    app.until("the world to stop", TestApp::is_paused);
    app.resize(Vec2::new(844.0, 390.0));
    assert!(!app.shows("Turn your phone"));
    app.until("the world to go on", |app| !app.is_paused());
}

#[test]
fn a_hero_goes_through_the_portal_to_the_party_and_leaves_from_the_pause_panel() {
    let mut app = TestApp::new(default());
    app.play(1);
    let thumb = Vec2::new(300.0, 400.0);
    let portal = app.scene().portal.unwrap();
    app.touch(1, TouchPhase::Started, thumb);
    app.drive_until("the hero in the portal", |app| {
        // The line between the doors is clear, so the hero walks up it and then turns.
        let here = app.scene().hero().position;
        let way = if here.y > portal.y + 0.3 { portal.with_x(0.0) } else { portal } - here;
        app.touch(1, TouchPhase::Moved, thumb + way.clamp_length(0.4, 1.0) * 40.0);
        here.distance(portal) <= 0.4
    });
    app.touch(1, TouchPhase::Ended, thumb);
    app.settle();
    assert!(app.shows("Enter the Citadel"));

    let prompt = app.hud_button(Action::Interact);
    app.tap(prompt);
    let members = |app: &TestApp| {
        let is_member = |kind| matches!(Figure::of(kind), Some(Figure::Member(_)));
        app.scene().actors.iter().filter(|shown| is_member(shown.actor.kind)).count()
    };
    app.until("the party", |app| members(app) == 4 && app.saga_replica().board().is_some());
    app.settle();
    let citadel = app.scene().citadel.unwrap();
    assert_eq!((citadel.floor, citadel.theme, citadel.watched), (0, app.saga_replica().plan(0).unwrap().theme, false));
    assert!(app.shows("Wave 1 / 12") && app.shows("Vorthak the Eternal"));
    app.drive_until("the goal and the reward", |app| {
        let reward = format!("share {} shards", app.saga_replica().board().unwrap().prize());
        app.shows("slay the Demon King") && app.shows(&reward)
    });

    app.type_key(KeyCode::Escape, None);
    app.settle();
    app.tap_choice("saga-leave");
    app.until("the Hearth", |app| app.scene().citadel.is_none() && app.scene().room.portal().is_some());
}
