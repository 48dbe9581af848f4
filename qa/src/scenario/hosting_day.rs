//! A day of an admin's and a moderator's work, while bots chat. Only those whom an order is for are disconnected.

use std::{
    fs,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use hollow_server::net::Failure;
use hollow_shared::{
    brain::Pilot,
    protocol::{
        Reason, Request, Scope,
        moderation::{CommandError, ModerationNews, Role, Verb},
    },
    world::Direction,
};
use serde_json::Value;

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, process::ServerCommand, stored::Stored, test_server::TestServer};

const NAMES: [&str; 4] = ["Ada", "Bram", "Cleo", "Mallory"];
/// The moderator, the hero who is cared for, the bystander and the troublemaker.
const ADA: usize = 0;
const BRAM: usize = 1;
const CLEO: usize = 2;
const MALLORY: usize = 3;
/// Long enough for the rest of the day and a restart on a slow machine.
const BAN: Duration = Duration::from_secs(25);
const COUNTDOWN: Duration = Duration::from_secs(3);

struct Day {
    group: BotGroup,
    cli: ServerCommand,
}

pub fn play(test_server: &mut TestServer) -> Result<String> {
    test_server.start()?;
    let bots: Result<Vec<Bot>> = NAMES.iter().map(|name| test_server.new_bot(name, None)).collect();
    let mut day = Day { group: BotGroup::new(bots?), cli: test_server.cli()? };
    day.group.bots.iter_mut().for_each(|bot| bot.reconnect_timeout = Duration::from_secs(60));
    day.group.finish("all to join", 0)?;

    day.promote_and_mute()?;
    day.rename()?;
    day.turn_back()?;
    day.reload()?;
    let banned_at = day.ban()?;
    day.count_down()?;
    day.group.during(|| test_server.wait_for_exit().and_then(|()| test_server.start()))?;

    let told = day.try_login(test_server, NAMES[MALLORY])?;
    ensure!(told.is_some() || banned_at.elapsed() >= BAN, "the restart lifted the ban");
    day.group.until("the ban to lapse", 0, |_| banned_at.elapsed() > BAN + Duration::from_secs(1))?;
    let told = day.try_login(test_server, NAMES[MALLORY])?;
    ensure!(told.is_none(), "after the ban's end, Mallory was told {told:?}");
    day.group.until("the others to be back", 0, |bots| bots[..MALLORY].iter().all(|bot| bot.view().is_some()))?;
    day.chat(BRAM, "good night")?;

    let audit = day.admin(&["audit"])?;
    let trail: Vec<_> =
        audit.iter().map(|entry| format!("{} {} {}", entry["by"], entry["order"], entry["ok"])).collect();
    let trail = trail.join(", ").replace('"', "");
    let expected = "Ada mute false, admin op true, Ada mute true, admin rename true, admin give true, \
        admin restore-player true, admin reload true, Ada ban true, admin stop true";
    ensure!(trail == expected, "the audit trail is: {trail}");
    Ok(format!("{} orders were audited, and the bystanders stayed in until the countdown ended", audit.len()))
}

impl Day {
    fn promote_and_mute(&mut self) -> Result<()> {
        self.chat(MALLORY, "buy shards")?;
        self.command("/mute Mallory 1h Adverts", |news| *news == ModerationNews::Failed(CommandError::ModeratorsOnly))?;
        self.admin(&["op", "Ada"])?;
        self.wait_for(ADA, "her role", |news| *news == ModerationNews::Role(Role::Moderator))?;
        self.command("/mute Mallory 1h Adverts", |news| matches!(news, ModerationNews::Done(Verb::Mute, ..)))?;
        let is_explained = |news: &_| matches!(news, ModerationNews::Muted(mute) if mute.reason == "Adverts" && matches!(mute.seconds_left, Some(3000..=3600)));
        self.wait_for(MALLORY, "the mute", is_explained)?;

        self.group.bots[MALLORY].request(Request::Say { scope: Scope::World, text: "buy more".into() });
        self.wait_for(MALLORY, "the mute again", is_explained)?;
        self.chat(ADA, "peace at last")?;
        ensure!(!self.group.bots[CLEO].log.heard.contains(&"buy more".into()), "a muted player was heard");
        Ok(())
    }

    fn rename(&mut self) -> Result<()> {
        self.group.bots[BRAM].pilot = Some(Pilot::along([Direction::North]));
        self.group.finish("Bram to clear a room", SECONDS_A_ROOM)?;
        self.group.bots[BRAM].pilot = None;
        self.admin(&["rename", "Bram", "Bram the Bold"])?;
        self.group.until("Bram to be back", 0, |bots| bots[BRAM].log.joins == 2)?;

        let bram = &self.group.bots[BRAM];
        let name = bram.replica().and_then(|replica| replica.welcome()).map(|welcome| welcome.name.to_string());
        ensure!(name.as_deref() == Some("Bram the Bold"), "Bram came back as {name:?}");
        let cell = *bram.log.cleared.first().context("Bram cleared no room")?;
        let stored = self.group.during(|| Stored::read(&self.cli))?;
        let names = &stored.rooms.get(&cell).context("Bram's room is not stored")?.cleared_by;
        ensure!(*names == ["Bram the Bold"], "Bram's room names {names:?}");
        self.chat(BRAM, "a fine name")
    }

    fn turn_back(&mut self) -> Result<()> {
        let shards = |bots: &[Bot]| bots[BRAM].view().map(|view| view.status().shards.0);
        let before = shards(&self.group.bots);
        let moment =
            self.admin(&["audit", "--last", "1"])?[0]["time"].as_str().context("an entry has no time")?.to_owned();
        self.admin(&["give", "Bram the Bold", "--shards", "5000"])?;
        self.group.until("the gift", 0, |bots| shards(bots) == before.map(|shards| shards + 5000))?;

        self.admin(&["restore-player", "Bram the Bold", "--to", &moment])?;
        self.group.until("Bram to be back", 0, |bots| bots[BRAM].log.joins == 3)?;
        let after = shards(&self.group.bots);
        ensure!(after == before, "Bram had {before:?} shards, and was turned back to {after:?}");
        self.chat(BRAM, "easy come")
    }

    fn reload(&mut self) -> Result<()> {
        fs::write(self.cli.world.join("server.toml"), "motd = 'Be kind'")?;
        let changed = self.admin(&["reload"])?.remove(0)["changed"].take();
        ensure!(changed == serde_json::json!(["motd"]), "the reload changed {changed}");
        Ok(())
    }

    /// Returns a time that is not before the ban's start.
    fn ban(&mut self) -> Result<Instant> {
        // Ending Mallory's connection is no failure, so that bot plays apart.
        let mut mallory = BotGroup::new([self.group.bots.remove(MALLORY)]);
        let order = format!("/ban Mallory {}s Cool off", BAN.as_secs());
        self.command(&order, |news| matches!(news, ModerationNews::Done(Verb::Ban, ..)))?;
        let banned_at = Instant::now();
        self.group.during(|| Ok(mallory.until("Mallory to be cut off", 0, |_| false).ok()))?;
        let log = &mallory.bots[0].log;
        let is_explained = |news: &_| matches!(news, ModerationNews::Dismissed(ban) if ban.reason == "Cool off" && ban.seconds_left.is_some());
        ensure!(log.failure == Some(Failure::Refused(Reason::Banned)), "Mallory was told {:?}", log.failure);
        ensure!(log.moderation_news.iter().any(is_explained), "Mallory was not told why, and until when");
        Ok(banned_at)
    }

    fn count_down(&mut self) -> Result<()> {
        let began = Instant::now();
        self.admin(&["stop", "--in", &format!("{}s", COUNTDOWN.as_secs()), "--reason", "Upgrade"])?;
        self.wait_for(
            CLEO,
            "the countdown",
            |news| matches!(news, ModerationNews::Stopping(stop) if stop.reason == "Upgrade"),
        )?;
        let is_cut = |bot: &Bot| bot.log.failure.is_some();
        self.group.until("the stop", 0, |bots| is_cut(&bots[ADA]) || is_cut(&bots[CLEO]))?;
        ensure!(began.elapsed() >= COUNTDOWN, "a bystander was disconnected before the countdown ended");
        self.group.until("all to be told", 0, |bots| is_cut(&bots[ADA]) && is_cut(&bots[CLEO]))?;
        for Bot { name, log, .. } in [ADA, CLEO].map(|index| &self.group.bots[index]) {
            let is_undisturbed = log.joins == 1 && log.failure == Some(Failure::Refused(Reason::ShuttingDown));
            ensure!(is_undisturbed, "{name} joined {} times, and was told {:?}", log.joins, log.failure);
        }
        Ok(())
    }

    /// Why a login is refused, if it is. One that gets in must hear the reloaded greeting.
    fn try_login(&mut self, test_server: &TestServer, name: &str) -> Result<Option<Failure>> {
        let mut visitor = BotGroup::new([test_server.new_bot(name, None)?]);
        let is_greeted = |bots: &mut [Bot]| bots[0].log.heard.contains(&"Be kind".into());
        let outcome = self.group.during(|| Ok(visitor.until("the greeting", 0, is_greeted)))?;
        match visitor.bots[0].log.failure.take() {
            Some(ban @ Failure::Refused(Reason::Banned)) => Ok(Some(ban)),
            _ => outcome.map(|()| None),
        }
    }

    fn admin(&mut self, order: &[&str]) -> Result<Vec<Value>> {
        self.group.during(|| self.cli.run(&[&["admin"], order].concat()))
    }

    /// Has Ada type a command, and waits for its answer.
    fn command(&mut self, line: &str, is_answer: impl Fn(&ModerationNews) -> bool) -> Result<()> {
        self.group.bots[ADA].request(Request::Command(line.into()));
        self.wait_for(ADA, &format!("the answer to {line}"), is_answer)
    }

    /// Takes the news out of the bot's log, so that it counts once.
    fn wait_for(&mut self, bot: usize, what: &str, is_it: impl Fn(&ModerationNews) -> bool) -> Result<()> {
        self.group.until(&format!("{} to be told of {what}", NAMES[bot]), 0, |bots| {
            bots[bot].log.moderation_news.extract_if(.., |news| is_it(news)).next().is_some()
        })
    }

    fn chat(&mut self, speaker: usize, text: &str) -> Result<()> {
        self.group.bots[speaker].request(Request::Say { scope: Scope::World, text: text.into() });
        self.group
            .until(&format!("Cleo to hear \"{text}\""), 0, |bots| bots[CLEO].log.heard.iter().any(|line| line == text))
    }
}
