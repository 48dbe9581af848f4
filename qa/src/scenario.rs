//! Scenarios: each plays against a real server, and returns the first failure or a summary.

pub mod backup;
mod boss_checkpoint;
mod browser;
mod build;
mod citadel;
mod content_pack;
mod converge;
pub mod crash;
pub mod crowded_room;
mod deals;
mod death;
pub mod file;
mod flood;
mod hosting_day;
pub mod lag;
pub mod lost_database;
mod many_cores;
mod party_together;
mod port_change;
pub mod race;
mod recovery_code;
mod repair;
mod replay;
mod roads;
mod room_audit;
mod soak;
pub mod split;
mod stall;
pub mod upgrade;

use anyhow::Result;
use hollow_shared::world::Direction::{self, Down, East};

use self::split::Reach;
use crate::harness::{login::Transport, test_server::TestServer, trails::Trails};

/// Game time allowed for one room, with the deaths and walks back that it may take.
const SECONDS_A_ROOM: u64 = 300;

/// A scenario of the gate.
pub struct Scenario {
    pub name: &'static str,
    /// What a pass shows.
    pub claim: &'static str,
    /// Starts the server, plays, and returns a summary.
    pub play: fn(&mut TestServer) -> Result<String>,
    /// Whether it stages its own world or counts on an empty one, and so cannot start from an admin's.
    pub needs_new_world: bool,
}

impl Scenario {
    const fn on_any_world(
        name: &'static str,
        claim: &'static str,
        play: fn(&mut TestServer) -> Result<String>,
    ) -> Scenario {
        Scenario { name, claim, play, needs_new_world: false }
    }

    const fn on_new_world(
        name: &'static str,
        claim: &'static str,
        play: fn(&mut TestServer) -> Result<String>,
    ) -> Scenario {
        Scenario { name, claim, play, needs_new_world: true }
    }
}

/// Plays a file of `qa/scenarios`, which is built into the program.
macro_rules! from_file {
    ($name:literal) => {
        |test_server| {
            let text = include_str!(concat!("../scenarios/", $name, ".toml"));
            file::ScenarioFile::parse(concat!($name, ".toml").as_ref(), text)?.play(test_server)
        }
    };
}

/// The release gate, in order.
pub const GATE: &[Scenario] = &[
    Scenario::on_any_world(
        "explore-every-direction",
        "Six players fight six ways at once; each room is made once, whole, and stored as seen",
        |test_server| split::play(test_server, &Direction::ALL, Reach::Rooms(6), false, &mut Trails::default()),
    ),
    Scenario::on_any_world(
        "vertical-chains",
        "Long chains of stairs work both ways, and each stair is on the same tile in both its rooms",
        from_file!("vertical-chains"),
    ),
    Scenario::on_any_world(
        "reload-old-rooms",
        "After a restart old rooms are read back, not made again, and pay nothing twice",
        from_file!("reload-old-rooms"),
    ),
    Scenario::on_any_world(
        "die-mid-encounter",
        "A death ends the fight unwon, outlasts a crash, and leads to the checkpoint and a pile that pays once",
        death::play,
    ),
    Scenario::on_any_world(
        "split-two-players",
        "Two players part, then meet from different sides in a new room that is the same for both",
        // In a world that has been played in, the nearest new room may be too deep for new heroes.
        |test_server| {
            split::play(
                test_server,
                &[East, Down],
                Reach::Rooms(2),
                !test_server.may_have_players(),
                &mut Trails::default(),
            )
        },
    ),
    Scenario::on_new_world(
        "migrate-older-save",
        "A real save of each format is migrated with every field kept, played on, and rolled back",
        upgrade::golden_saves,
    ),
    Scenario::on_new_world(
        "live-repair",
        "A player walks through each kind of fault, and just those rooms are mended",
        repair::play,
    ),
    Scenario::on_any_world(
        "kill-and-restart",
        "Killed in play and while starting, the server loses no room, clear or card that it told of",
        |test_server| crash::play(test_server, 6, 4),
    ),
    Scenario::on_new_world(
        "lost-database",
        "After a kill and a destroyed database, `recover` brings back every room, clear, card and deal that was told",
        |test_server| lost_database::play(test_server, 6, 6),
    ),
    Scenario::on_new_world(
        "converge",
        "Three players meet in one new room, from different sides",
        from_file!("converge"),
    ),
    Scenario::on_any_world("race", "A cell that six players walk into at once is made exactly once", |test_server| {
        race::play(test_server, 6, 25)
    }),
    Scenario::on_any_world(
        "latecomer",
        "A late player gets their own fight, and locks nobody in",
        from_file!("latecomer"),
    ),
    Scenario::on_any_world("recovery-code", "A name is safe from a profile that lacks its code", recovery_code::play),
    Scenario::on_any_world(
        "restart",
        "Players are told of a restart, and come back by themselves",
        from_file!("restart"),
    ),
    Scenario::on_any_world(
        "bad-network",
        "A player clears rooms through delay, jitter, loss and doubles",
        |test_server| lag::play(test_server, lag::BAD_LINK, 1, 6),
    ),
    Scenario::on_any_world(
        "port-change",
        "After a router changes a player's port, play goes on within two seconds",
        port_change::play,
    ),
    Scenario::on_any_world(
        "stalling-player",
        "A player who sends a request on every tick costs nobody else a snapshot",
        stall::play,
    ),
    Scenario::on_any_world("flood", "A million bad datagrams stop nobody's game", |test_server| {
        flood::play(test_server, 1_000_000)
    }),
    Scenario::on_new_world(
        "many-cores",
        "The same inputs end alike on 1, 2 and 8 threads, and 320 players in fours are all served",
        many_cores::play,
    ),
    Scenario::on_new_world(
        "throng",
        "With 200 players in one room, each snapshot still fits one packet",
        |test_server| crowded_room::play(test_server, 200),
    ),
    Scenario::on_any_world("live-backup", "A backup taken while players make rooms is of one moment", |test_server| {
        backup::play(test_server, 12)
    }),
    Scenario::on_new_world("ledger", "Kills among deals and deaths lose no shard, and double none", |test_server| {
        deals::play(test_server, 6)
    }),
    Scenario::on_new_world("party", "A party, its maps and its records outlast a restart", from_file!("party")),
    Scenario::on_new_world(
        "party-stays-together",
        "A party shares one fight, waits at its exit, arrives side by side, and gives a late member the card",
        party_together::play,
    ),
    Scenario::on_new_world(
        "boss-checkpoint",
        "A boss's death lights its checkpoint, which keeps its card through a death and a crash",
        boss_checkpoint::play,
    ),
    Scenario::on_new_world(
        "build",
        "A hero's skill, boons and open offer outlast a crash, and a death earns as many boons again",
        build::play,
    ),
    Scenario::on_new_world(
        "content-pack",
        "A world's pack reaches its players, and removing it loses nothing of a hero",
        content_pack::play,
    ),
    Scenario::on_new_world(
        "seal",
        "Two parties wound one seal at once, across a kill and on different days, and each hero is paid once",
        roads::seal::play,
    ),
    Scenario::on_new_world(
        "waygate",
        "Payments into a waygate outlast kills to the shard, and it carries only those who have come as deep",
        roads::waygate::play,
    ),
    Scenario::on_new_world(
        "grave",
        "A grave harms nobody who leaves it, and each win over its shade sends its owner one gift",
        roads::grave::play,
    ),
    Scenario::on_new_world(
        "hosting-day",
        "A reload, a moderator, a mute, a timed ban, a rename, a hero turned back and a countdown disturb nobody else",
        hosting_day::play,
    ),
    Scenario::on_new_world(
        "browser-beside-native",
        "Players on WebSockets and on UDP win one fight, and a recovery code moves a hero between the two",
        browser::beside_native,
    ),
    Scenario::on_any_world(
        "browser-bad-network",
        "A player on WebSockets clears rooms through delay, and the stalls that loss causes",
        |test_server| {
            test_server.setup.transport = Transport::Websocket;
            lag::play(test_server, lag::BAD_LINK, 1, 4)
        },
    ),
    Scenario::on_any_world(
        "browser-stalls",
        "Browsers that send junk, send half a request or stop reading hold up nobody",
        browser::among_stalled,
    ),
    Scenario::on_any_world("citadel", "Spectators see one saga, and a guest comes home whole", citadel::play),
    Scenario::on_new_world("replay", "Every fight of real play is recorded, and runs again the same", replay::play),
    Scenario::on_new_world("soak", "Simulated hours of faults lose nothing told, and pay nothing twice", soak::play),
];
