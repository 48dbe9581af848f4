//! Every page and the fullest HUD, laid out for real, in both languages and at several sizes.

use bevy::{prelude::*, ui::CalculatedClip};
use hollow_server::net::Failure;
use hollow_shared::{
    combat::{ActorKind, EnemyKind},
    progress::{Item, Shards, Sheet},
    protocol::{DeepRun, Notice, Reason},
    world::{Cell, Depth, Room, RoomKind},
};

use super::{Layer, Page, Pages, Tab, fields::Field, hud::Talk, pages::failure_keys};
use crate::{
    app::{Screen, Step},
    chart::Chart,
    input::Action,
    link::{self, Plan, Trouble},
    rig::Rig,
    scene::{Part, Stage},
    settings::Settings,
    words::Language,
};

const LONG_NAME: &str = "Wilhelmina Wyrmsworth II";
/// Window sizes, each with a size of the interface.
const SCREENS: [(Vec2, u8); 5] = [
    (Vec2::new(1280.0, 720.0), 100),
    (Vec2::new(1920.0, 1080.0), 110),
    (Vec2::new(844.0, 390.0), 100),
    (Vec2::new(1280.0, 720.0), 125),
    (Vec2::new(800.0, 600.0), 100),
];

fn failures() -> Vec<Failure> {
    use Reason::*;
    let print = ["AB"; 32].join(":");
    let reasons = [
        ClientTooNew,
        ClientTooOld,
        Full,
        Busy,
        ShuttingDown,
        Replaced,
        StorageFailed,
        DamagedHero,
        WrongPassword,
        NameTaken,
        Banned,
        NotAllowed,
        Kicked,
        TooManyLogins,
        WrongCode,
        Unknown,
    ];
    let changed = Failure::CertificateChanged { pinned: print.clone(), offered: print };
    let others = [
        Failure::BadAddress,
        Failure::Unreachable,
        Failure::NoUdp,
        Failure::Lost,
        changed,
        Failure::Profile("no".into()),
    ];
    reasons.map(Failure::Refused).into_iter().chain(others).collect()
}

/// What sticks out of its parent or the window, and which texts or panels lie on each other, in one layer.
fn faults(rig: &mut Rig, layer: Layer, window: Vec2) -> Vec<String> {
    let mut roots = rig.world_mut().query::<(Entity, &GlobalZIndex)>();
    let world = rig.world();
    let (root, _) = roots.iter(world).find(|root| root.1.0 == layer as i32).unwrap();
    let place = |entity| {
        Rect::from_center_size(
            world.get::<UiGlobalTransform>(entity).unwrap().translation,
            world.get::<ComputedNode>(entity).unwrap().size,
        )
    };
    let (mut faults, mut solids, mut open) = (Vec::new(), Vec::new(), vec![(root, place(root), false)]);
    while let Some((entity, outer, within_panel)) = open.pop() {
        let (node, rect) = (world.get::<Node>(entity).unwrap(), place(entity));
        // Names follow their heroes, and clipped text is meant to run on.
        if rect.is_empty()
            || world.get::<CalculatedClip>(entity).is_some()
            || *world.get::<UiTransform>(entity).unwrap() != default()
        {
            continue;
        }
        let text = world.get::<Text>(entity).map(|text| text.0.clone());
        let what = text.clone().unwrap_or(format!("a box at {rect:?}"));
        let bounds =
            if node.position_type == PositionType::Absolute { Rect::from_corners(Vec2::ZERO, window) } else { outer };
        if bounds.inflate(2.5).union(rect) != bounds.inflate(2.5) {
            faults.push(format!("{what} sticks out"));
        }
        let is_panel = !within_panel
            && world.get::<BackgroundColor>(entity).is_some_and(|fill| fill.0.alpha() > 0.8)
            && rect.width() < window.x * 0.55;
        if text.is_some() || is_panel && matches!(layer, Layer::Hud) {
            solids.push((what, rect, text.is_some()));
        }
        let children = world.get::<Children>(entity).into_iter().flatten();
        open.extend(children.map(|&child| (child, rect, within_panel || is_panel)));
    }
    assert!(!solids.is_empty(), "nothing is shown");
    for (index, (what, rect, is_text)) in solids.iter().enumerate() {
        let under = solids[..index]
            .iter()
            .filter(|other| other.2 == *is_text && other.1.intersect(*rect).size().min_element() > 2.0);
        faults.extend(under.map(|other| format!("{what} lies on {}", other.0)));
    }
    faults
}

/// Runs `check` on every screen in both languages, and fails with all that it finds.
fn everywhere(rig: &mut Rig, check: impl Fn(&mut Rig, Vec2) -> Vec<String>) {
    let mut found = Vec::new();
    for ((window, scale), language) in
        SCREENS.into_iter().flat_map(|screen| Language::ALL.map(|language| (screen, language)))
    {
        rig.edit::<Settings>().set_language(language);
        rig.edit::<Settings>().ui_scale = scale;
        rig.resize(window);
        found.extend(
            check(rig, window).into_iter().map(|fault| format!("{window} at {scale}% in {language:?}: {fault}")),
        );
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

fn page_faults(rig: &mut Rig, page: Page, window: Vec2) -> Vec<String> {
    rig.edit::<Pages>().only(page);
    rig.settle();
    assert_eq!(rig.page(), Some(page));
    faults(rig, Layer::Pages, window).into_iter().map(|fault| format!("{page:?}: {fault}")).collect()
}

#[test]
fn a_label_that_is_too_long_is_found() {
    let mut rig = Rig::new(default());
    rig.edit::<Pages>().only(Page::Settings);
    rig.settle();
    let mut texts = rig.world_mut().query::<&mut Text>();
    texts.iter_mut(rig.world_mut()).find(|text| text.0 == "Keys").unwrap().0 = LONG_NAME.repeat(4);
    rig.settle();

    let found = faults(&mut rig, Layer::Pages, SCREENS[0].0).join("\n");

    assert!(found.contains("sticks out") && found.contains("lies on"), "{found}");
}

#[test]
fn every_menu_fits() {
    let mut rig = Rig::new(default());
    for index in 0..5 {
        std::fs::create_dir_all(rig.profile.path().join(format!("worlds/{LONG_NAME} {index}"))).unwrap();
        rig.edit::<Settings>().remember_server(&format!("a-rather-long-host-name-{index}.example.org:27460"));
    }
    rig.edit::<Talk>().players =
        (300, vec![(LONG_NAME.parse().unwrap(), Cell::try_from([-120, 14, -300]).unwrap()); 40]);
    rig.insert_resource(Plan::Join(default()));
    let mut stage = rig.edit::<Stage>();
    (stage.status.trading, stage.status.shards, stage.status.kit.pack) =
        (true, Shards(1_234_567), Item::all().skip(5).collect());
    stage.status.kit.lit = (1..=8).map(|boss| Cell::try_from([-30, 12, boss * -3]).unwrap()).collect();
    stage.room = Room::bare(Cell::try_from([0, 0, 30]).unwrap());
    let runs = vec![DeepRun::new(LONG_NAME.parse().unwrap(), 123, Depth(45)); DeepRun::MOST];
    rig.edit::<Chart>().receive(&Notice::Deepest(runs));
    rig.edit::<Chart>().receive(&Notice::Invited(LONG_NAME.parse().unwrap()));
    let pages = [
        Page::Title,
        Page::Worlds { hosting: false },
        Page::NewWorld { hosting: true },
        Page::Host,
        Page::Join,
        Page::Recover,
        Page::Connecting,
        Page::Migrated,
        Page::BrokenPack,
        Page::Settings,
        Page::Keys,
        Page::Rebind(Action::Interact),
        Page::Keyboard(Field::Address),
        Page::Pause,
        Page::Leave { quitting: true },
        Page::Afresh,
        Page::Account,
        Page::Players,
        Page::Chat,
        Page::Fallen,
        Page::Watch,
        Page::Sagas,
        Page::Trade(Tab::Pack),
        Page::Trade(Tab::Shop),
        Page::Trade(Tab::Bank),
        Page::Trade(Tab::Travel),
        Page::Map,
        Page::Deepest,
    ];

    everywhere(&mut rig, |rig, window| pages.into_iter().flat_map(|page| page_faults(rig, page, window)).collect());
}

#[test]
fn every_failure_has_a_page_of_its_own_that_fits() {
    let titles: std::collections::BTreeSet<_> = failures().iter().map(failure_keys).collect();
    assert_eq!(titles.len(), failures().len());

    everywhere(&mut Rig::new(default()), |rig, window| {
        let show = |failure| {
            rig.insert_resource(Trouble::Link(failure));
            page_faults(rig, Page::Trouble, window)
        };
        failures().into_iter().flat_map(show).collect()
    });
}

#[test]
fn the_hosting_page_fits_and_a_host_with_a_guest_is_warned_before_quitting() {
    let mut guest = Rig::new(crate::flags::Flags { name: "Guest".parse().ok(), ..default() });
    let mut rig = Rig::new(default());
    let world = rig.profile.path().join("world");
    let mut options =
        link::host_options(&Plan::Host { world: world.clone(), seed: None, port: None, password: None }).unwrap();
    options.listen = "127.0.0.1:0".parse().ok();
    let host = hollow_server::Host::start(options).unwrap();
    let address = host.address().to_string();
    link::join(rig.world_mut(), Plan::Host { world, seed: None, port: None, password: None }, Some(host));
    rig.until("the hosting page", |rig| rig.page() == Some(Page::Share));
    rig.settle();
    assert!(rig.shows(&address));
    everywhere(&mut rig, |rig, window| page_faults(rig, Page::Share, window));

    link::begin(guest.world_mut(), Plan::Join(link::Login { address, ..default() }));
    // Both keep running, or the one that waited could time out.
    rig.keep_on("the guest", |rig| {
        guest.update();
        rig.stage().friends().any(|friend| friend.name.is_some())
    });
    let window = rig.window();
    rig.world_mut().write_message(bevy::window::WindowCloseRequested { window });
    rig.update();

    assert_eq!((rig.page(), rig.should_exit()), (Some(Page::Leave { quitting: true }), None));
    assert_ne!(rig.stage().cast[0].colour, rig.stage().friends().next().unwrap().colour);
}

#[test]
fn the_fullest_hud_and_the_cards_fit() {
    let mut rig = Rig::new(default());
    rig.insert_resource(Plan::Join(default()));
    rig.edit::<NextState<Screen>>().set(Screen::Playing);
    let mut sheet = Sheet::new(LONG_NAME.parse().unwrap());
    sheet.progress.owed.push(Depth(3));
    let mut stage = rig.edit::<Stage>();
    let mut friend = Part { name: LONG_NAME.parse().ok(), ..default() };
    friend.actor.kind = ActorKind::Hero;
    stage.cast.extend(vec![friend; 5]);
    (stage.status.hp, stage.status.shards, stage.status.rations, stage.age) = (12.5, Shards(1_234_567), 9, 10.0);
    (stage.status.offer, stage.status.owed) = (sheet.offer(), 1);
    let start = stage.room.clone();

    everywhere(&mut rig, |rig, window| {
        let mut found = Vec::new();
        for boss in [true, false] {
            let mut stage = rig.edit::<Stage>();
            stage.room = if boss { Room::bare(Cell::try_from([0, 0, -120]).unwrap()) } else { start.clone() };
            stage.status.held = stage.room.kind == RoomKind::Boss;
            stage.cast[2].actor.kind = if boss { ActorKind::Enemy(EnemyKind::ASH_KEEPER) } else { ActorKind::Chest };
            rig.settle();
            rig.edit::<Pages>().clear();
            rig.update();
            found.extend(faults(rig, Layer::Hud, window));
        }
        found.extend(page_faults(rig, Page::Cards, window));
        found
    });
}

fn at_the_end_of_a_saga() -> Rig {
    let mut rig = Rig::new(default());
    rig.watch(64);
    rig.until("the end of a saga", |rig| {
        rig.theatre().ending().is_some() && rig.theatre().board().is_some_and(|board| board.winner.is_some())
    });
    // With the line silent, the end screen stays.
    rig.world_mut().remove_resource::<bevy_renet::RenetClient>();
    rig
}

#[test]
fn a_fallen_hero_is_shown_how_the_saga_ended() {
    let mut rig = at_the_end_of_a_saga();
    let fall = |mut stage: ResMut<Stage>| stage.status.hp = 0.0;
    rig.add_systems(Update, fall.after(Step::Stage).before(Step::React));

    rig.edit::<Pages>().open(Page::Fallen);
    rig.settle();

    assert!(rig.stage().status.is_fallen() && rig.page().is_none() && rig.shows("takes the throne"));
}

#[test]
fn a_spectators_panels_the_end_screen_and_the_past_sagas_fit() {
    let mut rig = at_the_end_of_a_saga();
    rig.until("the camera to settle", |rig| rig.world().resource::<crate::scene::Director>().rise() == 0.0);
    assert!(rig.shows("takes the throne"));

    everywhere(&mut rig, |rig, window| {
        rig.edit::<Pages>().clear();
        rig.settle();
        [faults(rig, Layer::Hud, window), page_faults(rig, Page::Sagas, window)].concat()
    });
}

#[test]
fn a_hero_who_is_moved_finds_the_map_closed_and_the_chat_still_open() {
    let mut rig = Rig::new(default());
    rig.edit::<Pages>().only(Page::Chat);
    rig.edit::<Pages>().open(Page::Map);
    rig.edit::<Pages>().open(Page::Deepest);
    rig.settle();
    assert_eq!(rig.page(), Some(Page::Deepest));

    rig.edit::<Stage>().room = Room::bare(Cell::try_from([0, 0, 4]).unwrap());
    rig.settle();

    assert_eq!(rig.page(), Some(Page::Chat));
}
