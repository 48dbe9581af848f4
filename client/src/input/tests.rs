//! Touch and the gamepad, injected into the whole game, and keys in a frame that is very slow.

use bevy::{
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
            RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput},
        touch::TouchPhase,
    },
    prelude::*,
};

use hollow_shared::{brain::Pilot, progress::Item, saga::Figure, world::Direction};

use super::{Action, Performs};
use crate::{
    app::Screen,
    autoplay::Autoplay,
    link::Link,
    rig::Rig,
    settings::Settings,
    ui::{Page, Pages},
};

impl Rig {
    fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        let window = self.window();
        self.world_mut().write_message(TouchInput { phase, position, window, force: None, id });
    }

    fn tap(&mut self, position: Vec2) {
        self.touch(9, TouchPhase::Started, position);
        self.touch(9, TouchPhase::Ended, position);
        self.settle();
    }

    fn tap_choice(&mut self, id: &str) {
        let place = self.choice(id);
        self.tap(place);
    }

    fn hud_button(&mut self, action: Action) -> Vec2 {
        self.place_of(|button: &Performs| button.0 == action)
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
            let (logical_key, text) = (Key::Character(text.unwrap_or_default().into()), text.map(Into::into));
            self.world_mut().write_message(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
        }
    }

    fn is_paused(&self) -> bool {
        self.world().resource::<Link>().session.replica().is_paused()
    }
}

#[test]
fn three_fingers_walk_strike_and_dash_at_once() {
    let mut rig = Rig::new(default());
    rig.resize(Vec2::new(844.0, 390.0));
    rig.play(1);
    let (start, thumb) = (rig.stage().hero().position, Vec2::new(200.0, 280.0));
    let (attack, dash) = (rig.hud_button(Action::Attack), rig.hud_button(Action::Dash));

    rig.touch(1, TouchPhase::Started, thumb);
    rig.touch(1, TouchPhase::Moved, thumb - Vec2::X * 60.0);
    rig.until("the hero to walk west", |rig| rig.stage().hero().position.x < start.x - 0.3);
    rig.touch(2, TouchPhase::Started, attack);
    rig.touch(3, TouchPhase::Started, dash);

    rig.until("a strike during a dash", |rig| {
        rig.stage().body.attack_wait().0 > 0 && rig.stage().body.dash_wait().0 > 0
    });
    assert_eq!(rig.stage().body.facing(), Vec2::NEG_X);
    assert!(rig.world().resource::<super::Joystick>().0.is_some_and(|thumb| thumb.tilt == Vec2::NEG_X));
}

#[test]
fn a_finger_on_the_right_half_does_not_steer() {
    let mut rig = Rig::new(default());
    rig.play(1);

    rig.touch(1, TouchPhase::Started, Vec2::new(800.0, 400.0));
    rig.touch(1, TouchPhase::Moved, Vec2::new(700.0, 400.0));
    rig.settle();

    assert_eq!(rig.world().resource::<super::Intent>().stick, Vec2::ZERO);
}

#[test]
fn a_finger_names_a_world_enters_it_and_pauses() {
    let mut rig = Rig::new(default());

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
        rig.tap_choice(id);
    }
    rig.until("the start chamber", |rig| rig.screen() == Screen::Playing);
    rig.settle();
    let pause = rig.hud_button(Action::Pause);
    rig.tap(pause);

    assert!(rig.profile.path().join("worlds/Яр").is_dir());
    rig.until("the world to stop", Rig::is_paused);
    rig.tap_choice("menu-continue");
    rig.until("the world to go on", |rig| !rig.is_paused());
}

#[test]
fn a_gamepad_works_the_menus_and_the_hero() {
    use GamepadButton::{DPadDown, DPadLeft, DPadUp, East, South, Start, West};
    let mut rig = Rig::new(default());
    let pad = rig.plug_in();

    rig.push_all(pad, &[DPadDown, DPadDown, DPadDown, DPadDown, South, DPadDown, DPadDown, DPadDown, DPadLeft]);
    assert_eq!(rig.world().resource::<Settings>().ui_scale, 90);
    rig.push_all(pad, &[East, DPadUp, DPadUp, DPadUp, DPadUp, South, South]);
    rig.until("the start chamber", |rig| rig.screen() == Screen::Playing);

    let tilt = RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickX, 1.0);
    rig.world_mut().write_message(RawGamepadEvent::Axis(tilt));
    rig.until("the hero to walk east", |rig| rig.stage().hero().position.x > 0.3);
    rig.push(pad, East);
    rig.until("a dash", |rig| rig.stage().body.dash_wait().0 > 0);
    // Held, since one strike is over sooner than a slow frame.
    rig.world_mut().write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, West, 1.0)));
    rig.until("a strike", |rig| rig.stage().body.attack_wait().0 > 0);
    assert!(rig.shows("Left stick"));
    rig.push(pad, Start);
    assert_eq!(rig.page(), Some(Page::Pause));
}

#[test]
fn keys_that_all_fall_in_one_frame_each_take_their_turn() {
    let mut rig = Rig::new(default());
    rig.play(1);

    rig.type_key(KeyCode::KeyT, Some("е"));
    rig.type_key(KeyCode::KeyL, Some("д"));
    rig.type_key(KeyCode::KeyF, Some("а"));
    rig.type_key(KeyCode::Enter, None);
    rig.type_key(KeyCode::KeyE, Some("у"));

    rig.until("a dash", |rig| rig.stage().body.dash_wait().0 > 0);
    assert_eq!(rig.world().resource::<Pages>().top(), None);
    let line = format!("{}: да", rig.world().resource::<Settings>().name());
    rig.until("the line to come back", |rig| {
        rig.world().try_query::<&Text>().unwrap().iter(rig.world()).any(|text| text.0 == line)
    });
}

#[test]
fn a_finger_shops_and_banks_at_the_hearth() {
    let mut rig = Rig::new(crate::flags::Flags { autoplay: true, ..default() });
    let route = [Direction::North, Direction::North, Direction::South, Direction::South];
    rig.insert_resource(Autoplay::new(Pilot::along(route), None));
    rig.play(8);
    rig.until("the way home", |rig| rig.world().resource::<Autoplay>().is_finished());
    let earned = rig.stage().status.shards.0;
    let pack = rig.hud_button(Action::Pack);
    rig.tap(pack);

    for id in ["trade-shop", "ware bread", "trade-buy"] {
        rig.tap_choice(id);
    }
    let bread = Item::named("bread").unwrap();
    rig.until("the bread", |rig| rig.stage().status.kit.pack.contains(&bread) && rig.stage().status.shards.0 < earned);
    rig.tap_choice("trade-bank");
    rig.tap_choice("trade-deposit");
    rig.until("the deposit", |rig| rig.stage().status.kit.bank.0 == earned - bread.price().0);
    for id in ["trade-shop", "trade-buy"] {
        rig.tap_choice(id);
    }

    rig.until("the refusal", |rig| {
        rig.world().try_query::<&Text>().unwrap().iter(rig.world()).any(|text| text.0 == "Not enough shards")
    });
    assert_eq!(rig.world().resource::<crate::chart::Chart>().rooms().count(), 3);
}

#[test]
fn an_upright_window_shows_the_gate_and_stops_a_solo_world() {
    let mut rig = Rig::new(default());
    rig.play(1);
    assert!(!rig.shows("Turn your phone"));

    rig.resize(Vec2::new(390.0, 844.0));

    assert!(rig.shows("Turn your phone"));
    rig.until("the world to stop", Rig::is_paused);
    rig.resize(Vec2::new(844.0, 390.0));
    assert!(!rig.shows("Turn your phone"));
    rig.until("the world to go on", |rig| !rig.is_paused());
}

#[test]
fn a_hero_goes_through_the_portal_to_the_party_and_leaves_from_the_pause_panel() {
    let mut rig = Rig::new(default());
    rig.play(1);
    let (thumb, portal) = (Vec2::new(300.0, 400.0), rig.stage().room.portal().unwrap());
    rig.touch(1, TouchPhase::Started, thumb);
    rig.keep_on("the hero in the portal", |rig| {
        let way = portal - rig.stage().hero().position;
        rig.touch(1, TouchPhase::Moved, thumb + way.clamp_length(0.4, 1.0) * 40.0);
        way.length() <= 0.4
    });
    rig.touch(1, TouchPhase::Ended, thumb);
    rig.settle();
    assert!(rig.shows("Enter the Citadel"));

    let prompt = rig.hud_button(Action::Interact);
    rig.tap(prompt);
    let members = |rig: &Rig| {
        let is_member = |kind| matches!(Figure::of(kind), Some(Figure::Member(_)));
        rig.stage().cast.iter().filter(|part| is_member(part.actor.kind)).count()
    };
    rig.until("the party", |rig| members(rig) == 4 && rig.theatre().board().is_some());
    rig.settle();
    let storey = rig.stage().storey.unwrap();
    assert_eq!((storey.floor, storey.theme, storey.watched), (0, rig.theatre().plan(0).unwrap().theme, false));
    assert!(rig.shows("Wave 1 / 12") && rig.shows("Vorthak the Eternal"));

    rig.type_key(KeyCode::Escape, None);
    rig.settle();
    rig.tap_choice("saga-leave");
    rig.until("the start chamber", |rig| rig.stage().storey.is_none() && rig.stage().room.portal().is_some());
}
