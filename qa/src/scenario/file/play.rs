//! Plays a scenario file: every player's steps side by side, and then the checks that every run makes.

use std::{
    collections::BTreeSet,
    fs,
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use hollow_server::stop_on_signal;
use hollow_shared::{
    Name, Seed,
    brain::Pilot,
    protocol::{PartyRequest, Request},
    world::{Cell, Direction, Generator},
};
use serde_json::{Value, json};

use super::{
    Line, ScenarioFile, Script,
    attempt::Attempt,
    expectation::{Expectation, Subject, is_equal},
    facts,
    order::invitation,
    step::Step,
};
use crate::{
    failure_archive::SCENARIO_FILE,
    harness::{
        bot::Bot,
        bot_group::BotGroup,
        login::BotLogin,
        relay::{LinkQuality, Relay},
        stored::{Stored, agree},
        test_server::TestServer,
        trails::Trails,
    },
    scenario::{converge, room_audit::RoomAudit},
};

/// An expectation has this long to come true, since news and saves take a moment.
const EXPECTATION_WAIT: Duration = Duration::from_secs(10);
/// The pause between two exports for one expectation.
const EXPORT_INTERVAL: Duration = Duration::from_millis(500);

struct Run<'a> {
    file: &'a ScenarioFile,
    server: &'a mut TestServer,
    /// In the order of the file's players, as are `players` and `names`.
    group: BotGroup,
    players: Vec<Player<'a>>,
    /// The names in the world, which may have a suffix.
    names: Vec<Name>,
    signals: BTreeSet<String>,
    /// None if the world's folder is not known.
    audit: Option<RoomAudit>,
}

struct Player<'a> {
    script: &'a Script,
    /// How many steps are done.
    done: usize,
    attempt: Option<Attempt>,
    login: BotLogin,
    /// Only for a player who has a `lag` step.
    relay: Option<Relay>,
    is_connected: bool,
    /// The hero's fields and the client's, at the last `remember`.
    remembered: [Value; 2],
}

impl ScenarioFile {
    /// Starts the server, plays, and returns a summary.
    pub fn play(&self, server: &mut TestServer) -> Result<String> {
        fs::write(server.scratch(SCENARIO_FILE), &self.text)?;
        server.setup.peaceful |= self.peaceful;
        if let Some(world) = &self.world {
            server.use_copy_of(world)?;
            // Its password would keep the bots out, and its webhooks and backups are the original's.
            fs::remove_file(server.cli()?.world.join("server.toml")).ok();
            server.cli()?.run(&["migrate"])?;
        }
        let audit = server.cli().is_ok().then(|| RoomAudit::before(server)).transpose()?;
        let (bots, players): (Vec<Bot>, Vec<Player>) =
            self.scripts.iter().map(|script| self.new_player(script, server, audit.as_ref())).collect::<Result<_>>()?;
        let names = bots.iter().map(|bot| bot.name.clone()).collect();
        let mut run =
            Run { file: self, server, group: BotGroup::new(bots), players, names, signals: BTreeSet::new(), audit };
        run.group.finish("the players to join", 0)?;
        run.play_steps()?;
        let steps: usize = self.scripts.iter().map(|script| script.lines.len()).sum();
        Ok(format!("each step passed, {steps} in all{}", run.check_world()?))
    }

    fn new_player<'a>(
        &self,
        script: &'a Script,
        server: &TestServer,
        audit: Option<&RoomAudit>,
    ) -> Result<(Bot, Player<'a>)> {
        let name =
            if self.has_world() { script.name.clone() } else { server.new_bot(script.name.as_str(), None)?.name };
        let mut login = server.dial(name)?;
        let lags = script.lines.iter().any(|line| matches!(line.step, Step::Lag(_)));
        let start_relay = || {
            let address =
                server.address.parse().context("`lag` needs a server on this machine, given as 127.0.0.1:PORT")?;
            Relay::start(address, LinkQuality::default(), Seed(server.setup.seed.unwrap_or_default()))
        };
        let relay = lags.then(start_relay).transpose()?;
        relay.iter().for_each(|relay| login.address = relay.address.to_string());
        let mut first_login = login.clone();
        if self.has_world() && audit.is_some_and(|audit| audit.stored.players.contains_key(script.name.as_str())) {
            let reset = server.cli()?.run(&["admin", "reset-key", "--", script.name.as_str()])?;
            first_login.recovery_code = reset.first().and_then(|line| line["code"].as_str()).map(String::from);
        }
        let mut bot = Bot::new(first_login, None);
        bot.reconnect_timeout = Duration::from_secs(120);
        bot.lines_kept = usize::MAX;
        Ok((
            bot,
            Player { script, done: 0, attempt: None, login, relay, is_connected: true, remembered: Default::default() },
        ))
    }
}

fn is_held(bot: &Bot) -> bool {
    bot.view().is_some_and(|view| view.status().held)
}

impl<'a> Player<'a> {
    fn line(&self) -> Option<&'a Line> {
        self.script.lines.get(self.done)
    }
}

impl Run<'_> {
    fn play_steps(&mut self) -> Result<()> {
        while self.players.iter().any(|player| player.line().is_some()) {
            ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
            if let Some(error) = self.group.frame().pop() {
                return Err(self.failure(None, error));
            }
            for index in 0..self.players.len() {
                self.advance(index).map_err(|error| self.failure(Some(index), error))?;
            }
        }
        Ok(())
    }

    /// Takes a player's steps until one needs more time.
    fn advance(&mut self, index: usize) -> Result<()> {
        while let Some(line) = self.players[index].line() {
            let mut attempt = self.players[index].attempt.take().unwrap_or_else(|| {
                self.log(index, "step", line.text.clone());
                Attempt::new()
            });
            let is_in_game = self.group.bots[index].view().is_some_and(|view| view.is_live());
            let is_done =
                (is_in_game || !line.step.needs_connection()) && self.try_step(index, &line.step, &mut attempt)?;
            if !is_done {
                // These wait for another player, whose own steps can time out.
                let is_waiting = match &line.step {
                    Step::Accept(other) => !self.signals.contains(&invitation(*other, index)),
                    step => matches!(step, Step::Await(_) | Step::Meet | Step::Wait(_)),
                };
                if is_waiting && matches!(line.step, Step::Accept(_)) {
                    attempt.began = Instant::now();
                }
                let timeout = self.file.timeout.unwrap_or(self.group.timeout(attempt.game_seconds));
                ensure!(is_waiting || attempt.began.elapsed() < timeout, "it timed out after {} s", timeout.as_secs());
                self.players[index].attempt = Some(attempt);
                break;
            }
            let bot = &mut self.group.bots[index];
            bot.pilot = None;
            bot.stops_in = None;
            bot.leaves_card_in = None;
            self.players[index].done += 1;
        }
        Ok(())
    }

    /// Returns whether the step is done.
    fn try_step(&mut self, index: usize, step: &Step, attempt: &mut Attempt) -> Result<bool> {
        let speed = self.group.speed();
        match step {
            Step::Wait(span) => return Ok(attempt.began.elapsed() >= span.div_f32(speed)),
            Step::Signal(signal) => _ = self.signals.insert(signal.clone()),
            Step::Await(signal) => return Ok(self.signals.contains(signal)),
            Step::Invite(other) => return self.invite(index, *other, attempt),
            Step::Accept(other) if !self.signals.contains(&invitation(*other, index)) => return Ok(false),
            Step::Meet => return self.meet(index),
            Step::GoToFrontier => {
                let route = if attempt.has_pilot { Vec::new() } else { self.route_to_frontier(index)? };
                return Ok(attempt.fly(&mut self.group.bots[index], route.len(), || Pilot::along(route)));
            }
            Step::Disconnect { is_silent } => {
                let disconnect = if *is_silent { Bot::cut } else { Bot::leave };
                disconnect(&mut self.group.bots[index]);
                self.players[index].is_connected = false;
                self.log(index, "left", "is out of the game".into());
            }
            Step::Rejoin => {
                if !std::mem::replace(&mut self.players[index].is_connected, true) {
                    self.group.log_in_again(index, self.players[index].login.clone());
                }
                return Ok(self.group.bots[index].view().is_some());
            }
            Step::Lag(link) => {
                let link = LinkQuality { round_trip: link.round_trip.div_f32(speed), ..*link };
                self.players[index].relay.iter().for_each(|relay| relay.set_link(link));
            }
            Step::Restart { is_kill } => self.restart(*is_kill)?,
            Step::Admin(order) => {
                let cli = self.server.cli()?;
                let name_of =
                    |word: &String| self.players.iter().position(|player| player.script.name.as_str() == word);
                let words =
                    order.iter().map(|word| name_of(word).map_or(word.as_str(), |index| self.names[index].as_str()));
                let words: Vec<&str> = ["admin"].into_iter().chain(words).collect();
                self.group.during(|| cli.run(&words))?;
            }
            Step::Remember => {
                self.players[index].remembered =
                    [self.facts(index, Subject::Hero)?, self.facts(index, Subject::Client)?]
            }
            Step::Expect(expectation) => return self.expect(index, expectation, attempt),
            step => return attempt.advance(step, &mut self.group.bots[index], &self.names),
        }
        Ok(true)
    }

    fn invite(&mut self, index: usize, other: usize, attempt: &mut Attempt) -> Result<bool> {
        let atlas = self.group.bots[other].session().map(|session| session.atlas());
        let has_arrived = atlas.is_some_and(|atlas| atlas.invitation() == Some(&self.names[index]));
        if has_arrived {
            self.signals.insert(invitation(index, other));
            return Ok(true);
        }
        attempt.ask(&mut self.group.bots[index], Request::Party(PartyRequest::Invite(self.names[other].clone())), 0)
    }

    /// The last player to come to the step takes it for all.
    fn meet(&mut self, index: usize) -> Result<bool> {
        if !self.players.iter().all(|player| matches!(player.line(), Some(Line { step: Step::Meet, .. }))) {
            return Ok(false);
        }
        self.group.finish("the players to be in the game", 0)?;
        let stored = self.stored_cells()?;
        converge::meet(&mut self.group, &mut Trails::default(), |cell| stored.contains(cell))?;
        self.group.bots.iter_mut().for_each(|bot| bot.pilot = None);
        for (_, player) in self.players.iter_mut().enumerate().filter(|player| player.0 != index) {
            player.done += 1;
            player.attempt = None;
        }
        Ok(true)
    }

    fn route_to_frontier(&mut self, index: usize) -> Result<Vec<Direction>> {
        let stored = self.stored_cells()?;
        let bot = &self.group.bots[index];
        let (start, welcome) =
            bot.cell().zip(bot.replica().and_then(|it| it.welcome())).context("it is not connected")?;
        let generator = Generator::new(welcome.seed);
        let found = converge::spread(&generator, start, None).find(|found| !stored.contains(&found.0));
        Ok(found.context("there is no new cell in reach")?.1)
    }

    /// Empty if the world's folder is not known.
    fn stored_cells(&mut self) -> Result<BTreeSet<Cell>> {
        let Ok(cli) = self.server.cli() else { return Ok(BTreeSet::new()) };
        Ok(self.group.during(|| Stored::read(&cli))?.rooms.into_keys().collect())
    }

    fn restart(&mut self, is_kill: bool) -> Result<()> {
        let connected: Vec<usize> = (0..self.players.len()).filter(|&index| self.players[index].is_connected).collect();
        let is_in = |bots: &[Bot]| connected.iter().all(|&index| bots[index].view().is_some());
        self.group.until("the players to be in the game", 0, |bots| is_in(bots))?;
        let joins: Vec<u32> = self.group.bots.iter().map(|bot| bot.log.joins).collect();
        self.audit.as_mut().context("the server is not ours")?.restart(self.server, &mut self.group, is_kill)?;
        // After a stop they come back by themselves. After a kill they would first wait out ten seconds of silence.
        for &index in connected.iter().filter(|_| is_kill) {
            self.group.log_in_again(index, self.players[index].login.clone());
        }
        let has_rejoined = |bots: &[Bot]| connected.iter().all(|&index| bots[index].log.joins > joins[index]);
        self.group.until("the players to rejoin", 0, |bots| has_rejoined(bots) && is_in(bots))
    }

    fn expect(&mut self, index: usize, expectation: &Expectation, attempt: &mut Attempt) -> Result<bool> {
        let subject = expectation.subject;
        if subject != Subject::Client && attempt.checked_at.is_some_and(|at| at.elapsed() < EXPORT_INTERVAL) {
            return Ok(false);
        }
        let wait = self.file.timeout.map_or(EXPECTATION_WAIT, |timeout| timeout.min(EXPECTATION_WAIT));
        // Waiting in a fight would let the enemies make the expectation true.
        let may_wait = !(expectation.changes_in_a_fight() && is_held(&self.group.bots[index]));
        let deaths = self.group.bots[index].log.deaths;
        let facts = self.facts(index, subject)?;
        attempt.checked_at = Some(Instant::now());
        if let Some((_, miss)) = attempt.first_miss.as_ref().filter(|first| first.0 < self.group.bots[index].log.deaths)
        {
            bail!("{miss}, and then the hero fell");
        }
        let remembered = &self.players[index].remembered[usize::from(subject == Subject::Client)];
        let Err(miss) = expectation.check(&facts, remembered) else { return Ok(true) };
        ensure!(may_wait && attempt.began.elapsed() + EXPORT_INTERVAL < wait, miss);
        attempt.first_miss.get_or_insert((deaths, miss));
        Ok(false)
    }

    /// A subject's fields, with the players under the file's names.
    fn facts(&mut self, index: usize, subject: Subject) -> Result<Value> {
        let bot = &self.group.bots[index];
        let facts = match (subject, self.server.cli()) {
            (Subject::Client, _) | (Subject::Hero, Err(_)) => facts::of_client(bot),
            (Subject::Room(_), Err(_)) => facts::of_seen_room(bot),
            (Subject::Hero, Ok(cli)) => {
                // A hero in a fight is stored as they would be after a retreat, so their client has the truth.
                let live = if is_held(bot) { facts::of_client(bot) } else { Value::Null };
                let mut hero = self.group.during(|| facts::of_stored_hero(&cli, self.names[index].as_str()))?;
                for (field, value) in hero.as_object_mut().into_iter().flatten() {
                    live.get(field).inspect(|live| value.clone_from(live));
                }
                hero
            }
            (Subject::Room(cell), Ok(cli)) => {
                let cell = cell.or(bot.cell()).context("it is not connected")?;
                let mut room = self.group.during(|| facts::of_stored_room(&cli, cell))?;
                if room.is_object() {
                    room["new"] = json!(self.audit.as_ref().is_some_and(|audit| !audit.old_cells.contains(&cell)));
                }
                room
            }
            (Subject::Server, cli) => self.group.during(|| cli?.run(&["admin", "status"]))?.pop().unwrap_or_default(),
        };
        let renamed = self.names.iter().zip(&self.players).filter(|(name, player)| **name != player.script.name);
        let text = renamed
            .fold(facts.to_string(), |text, (name, player)| text.replace(name.as_str(), player.script.name.as_str()));
        Ok(serde_json::from_str(&text)?)
    }

    /// Checks that each cell was made once, and that all that was told is stored. Returns the end of the summary.
    fn check_world(mut self) -> Result<String> {
        let Some(audit) = self.audit else {
            agree(&self.group.bots)?;
            return Ok("; all saw each room the same (give --world to check the export too)".into());
        };
        // A hero in a fight can still change, and so can one on a server that goes on.
        let is_at_rest = |bot: &&Bot| self.server.is_own() && bot.view().is_some_and(|view| !view.status().fighting);
        let told: Vec<_> =
            self.group.bots.iter().filter(is_at_rest).map(|bot| (bot.name.clone(), facts::of_client(bot))).collect();
        let (stored, summary) = audit.confirm(self.server, &mut self.group)?;
        for (name, told) in told {
            let hero = stored.players.get(name.as_str()).with_context(|| format!("{name} is not stored"))?;
            for field in ["cell", "run", "shards", "max_hp", "damage", "checkpoint"] {
                ensure!(
                    is_equal(&hero[field], &told[field]),
                    "{name} was told of `{field}` {}, and {} is stored",
                    told[field],
                    hero[field]
                );
            }
        }
        Ok(summary)
    }

    fn log(&self, index: usize, event: &'static str, description: String) {
        self.server.events.add(event, Some(self.names[index].as_str()), description, Value::Null);
    }

    /// Adds the step that failed, and where each player stood. A bot that cannot go on is the cause, if there is one.
    fn failure(&self, index: Option<usize>, error: anyhow::Error) -> anyhow::Error {
        let has_failed = |(bot, player): (&Bot, &Player)| {
            bot.pilot.as_ref().is_some_and(|pilot| pilot.blocked().is_some())
                || (player.is_connected && bot.session().is_none() && bot.log.failure.is_some())
        };
        let index = self.group.bots.iter().zip(&self.players).position(has_failed).or(index).unwrap_or_default();
        self.log(index, "failed", format!("{error:#}"));
        let player = &self.players[index];
        let step = match player.line() {
            Some(line) => {
                format!(", line {}: {}'s step {}, `{}`", line.number, player.script.name, player.done + 1, line.text)
            }
            None => format!(": after {}'s last step", player.script.name),
        };
        let stood = self.group.bots.iter().zip(&self.players).map(|(bot, player)| {
            let doing = player.line().map_or("done".into(), |line| format!("at `{}`", line.text));
            format!("{} {}, {doing}", player.script.name, bot.whereabouts())
        });
        anyhow!("{}{step}: {error:#}. {}", self.file.path.display(), stood.collect::<Vec<_>>().join("; "))
    }
}
