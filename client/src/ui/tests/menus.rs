//! Every page fits, and the pages for hosting and joining do what they say.

use bevy::prelude::*;
use hollow_net::client::Failure;
use hollow_shared::{
    progress::{Item, Shards},
    protocol::{DeepRun, Notice, Reason},
    world::{Cell, Depth, Room},
};

use super::layout::{LONG_NAME, everywhere, page_faults};
use crate::{
    config::{Action, Flags, Settings},
    scene::SceneState,
    session::{self, GameSetup, SessionError, WorldMap},
    test_app::TestApp,
    ui::{
        hud::ChatLog,
        labels::failure_keys,
        toolkit::{
            fields::{Field, Fields},
            page_stack::{Page, Pages, Tab},
        },
    },
};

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

#[test]
fn every_menu_fits() {
    let mut app = TestApp::new(default());
    for index in 0..5 {
        std::fs::create_dir_all(app.profile.path().join(format!("worlds/{LONG_NAME} {index}"))).unwrap();
        app.edit::<Settings>().remember_server(&format!("a-rather-long-host-name-{index}.example.org:27460"));
    }
    app.edit::<ChatLog>().players =
        (300, vec![(LONG_NAME.parse().unwrap(), Cell::try_from([-120, 14, -300]).unwrap()); 40]);
    app.insert_resource(GameSetup::Join(default()));
    let mut scene = app.edit::<SceneState>();
    scene.status.trading = true;
    scene.status.shards = Shards(1_234_567);
    scene.status.kit.pack = Item::all().skip(5).collect();
    scene.status.kit.lit = (1..=8).map(|boss| Cell::try_from([-30, 12, boss * -3]).unwrap()).collect();
    scene.room = Room::bare(Cell::try_from([0, 0, 30]).unwrap());
    let runs = vec![DeepRun::new(LONG_NAME.parse().unwrap(), 123, Depth(45)); DeepRun::MAX];
    app.edit::<WorldMap>().receive(&Notice::Deepest(runs));
    app.edit::<WorldMap>().receive(&Notice::Invited(LONG_NAME.parse().unwrap()));
    let pages = [
        Page::Title,
        Page::Worlds { hosting: false },
        Page::NewWorld { hosting: true },
        Page::WorldHero,
        Page::DeleteWorld,
        Page::Host,
        Page::Join,
        Page::Recover,
        Page::Connecting,
        Page::Migrated,
        Page::Recovered,
        Page::BrokenPack,
        Page::Settings,
        Page::Keys,
        Page::Rebind(Action::Interact),
        Page::Buttons,
        Page::RebindButton(Action::Interact),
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
        Page::Trade(Tab::Hero),
        Page::Trade(Tab::Boons),
        Page::Trade(Tab::Pack),
        Page::Trade(Tab::Shop),
        Page::Trade(Tab::Bank),
        Page::Trade(Tab::Travel),
        Page::Map,
        Page::Deepest,
    ];

    everywhere(&mut app, |app, window| pages.into_iter().flat_map(|page| page_faults(app, page, window)).collect());
}

#[test]
fn every_failure_has_a_page_of_its_own_that_fits() {
    let titles: std::collections::BTreeSet<_> = failures().iter().map(failure_keys).collect();
    assert_eq!(titles.len(), failures().len());

    everywhere(&mut TestApp::new(default()), |app, window| {
        let show = |failure| {
            app.insert_resource(SessionError::Connection(failure));
            page_faults(app, Page::Error, window)
        };
        failures().into_iter().flat_map(show).collect()
    });
}

#[test]
fn the_hosting_page_fits_and_a_host_with_a_guest_is_warned_before_quitting() {
    let mut guest = TestApp::new(Flags { name: "Guest".parse().ok(), ..default() });
    let mut app = TestApp::new(default());
    let world = app.profile.path().join("world");
    let mut options =
        session::host::host_options(&GameSetup::Host { world: world.clone(), seed: None, port: None, password: None })
            .unwrap();
    options.listen = "127.0.0.1:0".parse().ok();
    let host = hollow_server::Host::start(options).unwrap();
    let address = host.address().to_string();
    session::join(app.world_mut(), GameSetup::Host { world, seed: None, port: None, password: None }, Some(host));
    app.until("the hosting page", |app| app.page() == Some(Page::Share));
    app.settle();
    assert!(app.shows(&address));
    everywhere(&mut app, |app, window| page_faults(app, Page::Share, window));

    session::begin(guest.world_mut(), GameSetup::Join(session::Login { address, ..default() }));
    // Both keep running, or the one that waited could time out.
    app.drive_until("the guest", |app| {
        guest.update();
        app.scene().friends().any(|friend| friend.name.is_some())
    });
    let window = app.window();
    app.world_mut().write_message(bevy::window::WindowCloseRequested { window });
    app.update();

    assert_eq!((app.page(), app.should_exit()), (Some(Page::Leave { quitting: true }), None));
    assert_ne!(app.scene().actors[0].colour, app.scene().friends().next().unwrap().colour);
}

#[test]
fn a_password_goes_only_to_the_server_that_it_was_typed_for() {
    let mut app = TestApp::new(default());
    // Neither is a valid address, so nothing is dialled.
    ["first server", "second server"].iter().for_each(|address| app.edit::<Settings>().remember_server(address));
    let sent_to_recent = |app: &mut TestApp, address: &str| {
        let index = app.world().resource::<Settings>().recent_servers.iter().position(|recent| recent == address);
        app.edit::<Pages>().only(Page::Join);
        app.settle();
        app.tap_choice(&format!("server {}", index.unwrap()));
        app.until("the refusal", |app| app.page() == Some(Page::Error));
        match app.world().resource::<GameSetup>() {
            GameSetup::Join(login) if login.address == address => login.password.clone(),
            _ => panic!("another server was dialled"),
        }
    };

    app.edit::<Fields>().set(Field::Password, "for nobody");
    app.settle();
    assert_eq!(app.edit::<Fields>().text(Field::Password), "", "it outlasted the page");

    app.edit::<Fields>().set(Field::HostPassword, "for my guests");
    app.edit::<Fields>().set(Field::Password, "for the first");
    assert_eq!(sent_to_recent(&mut app, "first server").as_deref(), Some("for the first"));
    assert_eq!(sent_to_recent(&mut app, "second server"), None);

    app.edit::<Fields>().set(Field::Address, "a third");
    app.edit::<Fields>().set(Field::Password, "for the third");
    app.edit::<Fields>().erase(Field::Address);
    assert_eq!(app.edit::<Fields>().text(Field::Password), "");
    assert_eq!(sent_to_recent(&mut app, "second server"), None);
    assert_eq!(sent_to_recent(&mut app, "first server").as_deref(), Some("for the first"));
    assert_eq!(app.edit::<Fields>().text(Field::HostPassword), "for my guests");
}
