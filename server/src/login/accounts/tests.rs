//! Logins while the disk is slow.

use std::{
    net::Ipv4Addr,
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, unbounded};
use hollow_net::wire::code::AccountKey;
use hollow_shared::{Seed, protocol::Reason};
use hollow_store::config::Config;

use super::*;

const TIMEOUT: Duration = Duration::from_secs(60);

/// Makes each commit report its size, and then wait until the sender is dropped.
fn stall_commits(accounts: &mut Accounts) -> (Receiver<usize>, Sender<()>) {
    let (report, sizes) = unbounded();
    let (release, released) = unbounded();
    let database = accounts.database.clone();
    let commit = move |entries: Vec<Entry>| {
        report.send(entries.len()).ok();
        released.recv_timeout(TIMEOUT).ok();
        database.commit(&Change { entries, ..Change::default() }).map(drop)
    };
    accounts.writer = AccountWriter::start(commit).unwrap();
    (sizes, release)
}

fn open() -> Accounts {
    Accounts::open(Arc::new(Database::volatile(Seed(1)).unwrap()), b"pass").unwrap()
}

fn log_in(accounts: &Accounts, name: &str, key: &AccountKey) -> Result<(), Reason> {
    accounts
        .admit(
            &key.sign_credentials(name.parse().unwrap(), b"binding"),
            Ipv4Addr::LOCALHOST.into(),
            &Config::default(),
            |_, _| Ok(()),
        )
        .map_err(|refusal| refusal.reason)
}

#[test]
fn first_logins_share_a_commit_and_a_returning_player_waits_for_none() {
    let mut accounts = open();
    let key = &AccountKey::random();
    log_in(&accounts, "Veteran", key).unwrap();
    let (sizes, release) = stall_commits(&mut accounts);
    let accounts = &accounts;

    thread::scope(|scope| {
        let mut logins = vec![scope.spawn(|| log_in(accounts, "First", key))];
        assert_eq!(sizes.recv_timeout(TIMEOUT), Ok(1));
        logins.extend((0..20).map(|n| scope.spawn(move || log_in(accounts, &format!("new-{n}"), key))));
        let started = Instant::now();
        while accounts.writer.queued() < 20 {
            assert!(started.elapsed() < TIMEOUT, "first logins wait for each other");
            thread::sleep(Duration::from_millis(1));
        }

        assert_eq!(log_in(accounts, "Veteran", key), Ok(()));
        assert!(logins.iter().all(|login| !login.is_finished()), "a login was answered before it was stored");

        drop(release);
        logins.into_iter().for_each(|login| assert_eq!(login.join().unwrap(), Ok(())));
    });
    assert_eq!(sizes.try_iter().collect::<Vec<_>>(), [20]);
}

#[test]
fn only_one_of_simultaneous_first_logins_gets_a_name_and_its_look_alikes() {
    let accounts = &open();

    let outcomes = thread::scope(|scope| {
        let names = ["Ada", "Ada", "ADA", "Аdа", "ada", "aDa"];
        names
            .map(|name| scope.spawn(move || log_in(accounts, name, &AccountKey::random())))
            .map(|login| login.join().unwrap())
    });

    assert_eq!(outcomes.iter().filter(|outcome| outcome.is_ok()).count(), 1);
    assert_eq!(outcomes.iter().filter(|&&outcome| outcome == Err(Reason::NameTaken)).count(), 5);
}

#[test]
fn a_new_player_cannot_pass_for_the_server_or_its_staff_unless_the_admin_allows_the_name() {
    let accounts = &open();
    let join = |name| log_in(accounts, name, &AccountKey::random());

    for name in ["Server", "ADMIN", "Аdmin", "Admin 2", "_server_", "M0derator", "Server Admin", "Админ", "Nameless"]
    {
        assert_eq!(join(name), Err(Reason::NameTaken), "{name}");
    }
    assert_eq!(["Observer", "Badminton", "Modest"].map(join), [Ok(()); 3]);
    let allowed = Account { allow: Some(Listing::default()), ..Account::default() };
    accounts.write(&accounts.lock(&"Admin".parse().unwrap()), allowed).unwrap();
    assert_eq!(join("Admin"), Ok(()));
}
