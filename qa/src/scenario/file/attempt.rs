//! The steps that a bot takes by itself, a frame at a time.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use hollow_shared::{
    Name,
    brain::Pilot,
    progress::{Choice, Deal},
    protocol::{
        Denial, PartyRequest, Request,
        moderation::ModerationNews,
        roads::{RoadNews, RoadRequest},
    },
    replica::View,
    world::Cell,
};

use super::step::{ItemDeal, Step, find_item};
use crate::{harness::bot::Bot, scenario::SECONDS_A_ROOM};

/// How long a hero who is to die may stand in no fight, since one may be about to begin.
const WAIT_FOR_A_FIGHT: Duration = Duration::from_secs(2);
/// The pause before a request that came too soon is sent again.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

/// The server has refused a step's request, for this reason.
#[derive(Debug, thiserror::Error)]
#[error("the server refused: {0}")]
pub(super) struct Refused(String);

/// The state of the step that a player is taking.
pub(super) struct Attempt {
    pub began: Instant,
    /// The game time that the step may take.
    pub game_seconds: u64,
    pub has_pilot: bool,
    /// When an expectation was last checked.
    pub checked_at: Option<Instant>,
    /// The player's deaths then, and why it was not met, at the first check.
    pub first_miss: Option<(u32, String)>,
    /// When the step's request was sent, on which of the bot's logins, and the step's measure of progress then.
    sent: Option<(Instant, u32, usize)>,
}

impl Attempt {
    pub fn new() -> Attempt {
        Attempt {
            began: Instant::now(),
            game_seconds: 0,
            has_pilot: false,
            checked_at: None,
            first_miss: None,
            sent: None,
        }
    }

    /// Does a frame's work of a step that needs only the bot, which is in the game. Returns whether the step is done.
    pub fn advance(&mut self, step: &Step, bot: &mut Bot, names: &[Name]) -> Result<bool> {
        let view = bot.view().context("it is not connected")?;
        let here = view.room().cell;
        let status = view.status().clone();
        let arrivals = bot.log.arrivals;
        let is_friend = |bot: &Bot, other: usize| party(bot).any(|name| *name == names[other]);
        match step {
            Step::Go(route) => Ok(self.fly(bot, route.len(), || Pilot::along(route.clone()))),
            Step::GoTo(cell) => Ok(self.fly(bot, (here.depth().0 + cell.depth().0) as usize, || Pilot::towards(*cell))),
            Step::Enter(way) => {
                if !self.has_pilot {
                    bot.stops_in = here.step(*way);
                }
                self.fly(bot, 1, || Pilot::along([*way]));
                Ok(bot.pilot.is_none())
            }
            Step::Win => {
                bot.leaves_card_in.get_or_insert(here);
                self.fly(bot, 0, || Pilot::along([]));
                Ok(bot.leaves_card_in == Some(here) && !status.held && !status.is_fallen())
            }
            Step::PickCard(card) => {
                let offered = status.offer.map(|offer| offer.cards.to_vec()).unwrap_or_default();
                ensure!(self.sent.is_some() || offered.contains(card), "the cards on offer are {offered:?}");
                let request = view.pick(*card, None);
                self.ask(bot, request, bot.log.picks as usize)
            }
            Step::PickOption(option) => {
                let serial = status.loadout.offer.as_ref().map_or(usize::MAX, |offer| offer.serial as usize);
                match view.draft(Choice::Take { option: *option, replace: None }, None) {
                    Some(request) => self.ask(bot, request, serial),
                    None => self.sent.map(|_| true).context("no boon, skill or weapon is on offer"),
                }
            }
            Step::Die => {
                self.game_seconds = SECONDS_A_ROOM;
                let is_safe = !status.held && !status.is_fallen() && self.began.elapsed() > WAIT_FOR_A_FIGHT;
                ensure!(!is_safe, "no fight holds the hero; `enter` a room that has one first");
                Ok(status.is_fallen())
            }
            Step::NewRun => {
                ensure!(self.sent.is_some() || status.is_fallen(), "the hero has not fallen");
                Ok(self.ask(bot, Request::Restart, status.run as usize)? && !status.is_fallen())
            }
            Step::Say(scope, text) => {
                let mute =
                    bot.log.moderation_news.extract_if(.., |news| matches!(news, ModerationNews::Muted(_))).last();
                ensure!(mute.is_none() || self.sent.is_none(), Refused("the player is muted".into()));
                let echoes = bot.log.heard.iter().filter(|line| *line == text).count();
                self.ask(bot, Request::Say { scope: *scope, text: text.clone() }, echoes)
            }
            Step::Command(line) => {
                let is_answer = |news: &mut _| matches!(news, ModerationNews::Done(..) | ModerationNews::Failed(_));
                let answer = bot.log.moderation_news.extract_if(.., is_answer).last();
                if let Some(ModerationNews::Failed(error)) = answer {
                    bail!(Refused(format!("{error:?}")));
                }
                self.ask(bot, Request::Command(line.clone()), usize::from(answer.is_some()))
            }
            Step::Accept(other) => {
                let request = Request::Party(PartyRequest::Accept(names[*other].clone()));
                Ok(is_friend(bot, *other) || self.ask(bot, request, 0)?)
            }
            Step::LeaveParty => {
                let is_alone =
                    party(bot).next().is_none() && bot.session().is_some_and(|it| it.atlas().absent().is_empty());
                Ok(is_alone || self.ask(bot, Request::Party(PartyRequest::Leave), 0)?)
            }
            Step::TravelTo(other) => {
                self.ask_at_brazier(bot, Request::Party(PartyRequest::TravelTo(names[*other].clone())), arrivals)
            }
            Step::Travel(cell) => {
                let is_checkpoint = *cell == Cell::ORIGIN || status.kit.lit.contains(cell);
                if is_checkpoint {
                    self.ask_at_brazier(bot, Request::Deal(Deal::Travel(*cell)), arrivals)
                } else {
                    self.ask(bot, Request::Roads(RoadRequest::Travel(*cell)), arrivals)
                }
            }
            Step::Item(deal, key) => {
                let request =
                    Request::Deal(deal.of(find_item(view.content(), key).map_err(|problem| anyhow!(problem))?));
                let ask =
                    if matches!(deal, ItemDeal::Buy | ItemDeal::Sell) { Attempt::ask_at_brazier } else { Attempt::ask };
                ask(self, bot, request, bot.log.deals)
            }
            Step::Bank(deal) => self.ask_at_brazier(bot, Request::Deal(*deal), bot.log.deals),
            Step::Pay(shards) => {
                let payments = bot.log.road_news.iter().filter(|news| matches!(news, RoadNews::PaidGate(_))).count();
                self.ask(bot, Request::Roads(RoadRequest::PayGate(*shards)), payments)
            }
            Step::Challenge(foe) => self.ask(bot, Request::Roads(RoadRequest::Challenge(*foe)), arrivals),
            Step::Unstuck => self.ask(bot, Request::Unstuck, arrivals),
            Step::Refused(step) => match self.advance(step, bot, names) {
                Ok(true) => bail!("the server did not refuse it"),
                Err(error) if error.is::<Refused>() => Ok(true),
                outcome => outcome,
            },
            _ => bail!("a bot cannot take this step by itself"),
        }
    }

    /// Lets a pilot play, for a way of about this many rooms. Returns whether it has finished.
    pub fn fly(&mut self, bot: &mut Bot, rooms: usize, pilot: impl FnOnce() -> Pilot) -> bool {
        if !std::mem::replace(&mut self.has_pilot, true) {
            self.game_seconds = SECONDS_A_ROOM * (rooms as u64 + 1);
            bot.pilot = Some(pilot());
        }
        bot.is_done()
    }

    /// Sends a request once, and returns whether `progress` has changed since. It fails if the server refuses.
    ///
    /// A request that was lost with a connection is sent again, unless it would spend something twice.
    pub fn ask(&mut self, bot: &mut Bot, request: Request, progress: usize) -> Result<bool> {
        if let Some((sent_at, login, before)) = self.sent {
            let spends = matches!(request, Request::Deal(_) | Request::Roads(RoadRequest::PayGate(_)));
            if progress != before || (login != bot.log.joins && spends) {
                return Ok(true);
            }
            match (bot.log.refusal, bot.log.denial) {
                (Some(refusal), _) => bail!(Refused(refusal.to_string())),
                (_, Some(Denial::TooSoon)) if sent_at.elapsed() > RETRY_INTERVAL => {}
                (_, Some(denial)) if denial != Denial::TooSoon => bail!(Refused(format!("{denial:?}"))),
                _ if login == bot.log.joins => return Ok(false),
                _ => {}
            }
        }
        bot.log.refusal = None;
        bot.log.denial = None;
        self.sent = Some((Instant::now(), bot.log.joins, progress));
        bot.request(request);
        Ok(false)
    }

    fn ask_at_brazier(&mut self, bot: &mut Bot, request: Request, progress: usize) -> Result<bool> {
        let is_trading = bot.view().map(View::status).is_some_and(|status| status.trading);
        if self.sent.is_none() && !is_trading && !self.fly(bot, 0, Pilot::to_brazier) {
            return Ok(false);
        }
        bot.pilot = None;
        self.ask(bot, request, progress)
    }
}

fn party(bot: &Bot) -> impl Iterator<Item = &Name> {
    bot.session().into_iter().flat_map(|session| session.atlas().party()).map(|friend| &friend.name)
}
