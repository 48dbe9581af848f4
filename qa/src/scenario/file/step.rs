//! The steps that a scenario file can have, and how each is written.

use std::time::Duration;

use hollow_shared::{
    Name,
    content::Content,
    progress::{Card, Deal, Item, Shards},
    protocol::{MAX_CHAT_CHARS, Scope, chat_line, roads::Foe},
    world::{Cell, Direction},
};

use super::{expectation::Expectation, nearest};
use crate::harness::relay::LinkQuality;

const MAX_ROUTE: usize = 10_000;
const MAX_WAIT: Duration = Duration::from_secs(3600);
const MAX_LAG: Duration = Duration::from_secs(10);
const CARDS: [(&str, Card); 6] = [
    ("blade", Card::Blade),
    ("vitality", Card::Vitality),
    ("stride", Card::Stride),
    ("mend", Card::Mend),
    ("purse", Card::Purse),
    ("ration", Card::Ration),
];
const FOES: [(&str, Foe); 3] = [("seal", Foe::Lieutenant), ("grave", Foe::Shade), ("king", Foe::LastBoss)];
const VERBS: [&str; 36] = [
    "go",
    "enter",
    "fight",
    "win",
    "pick",
    "die",
    "new-run",
    "meet",
    "say",
    "invite",
    "accept",
    "leave-party",
    "travel",
    "buy",
    "sell",
    "equip",
    "eat",
    "discard",
    "deposit",
    "withdraw",
    "pay",
    "challenge",
    "unstuck",
    "wait",
    "signal",
    "await",
    "drop",
    "leave",
    "rejoin",
    "lag",
    "kill-server",
    "restart-server",
    "admin",
    "remember",
    "expect",
    "refused",
];

/// Another player is an index into the file's players.
#[derive(Clone, Debug)]
pub(super) enum Step {
    /// With no exits, it only plays the present room out.
    Go(Vec<Direction>),
    GoTo(Cell),
    GoToFrontier,
    Enter(Direction),
    Win,
    PickCard(Card),
    /// An option of the boons or skills on offer, from 0.
    PickOption(u8),
    Die,
    NewRun,
    Meet,
    Say(Scope, String),
    Command(String),
    Invite(usize),
    Accept(usize),
    LeaveParty,
    TravelTo(usize),
    Travel(Cell),
    Item(ItemDeal, String),
    Bank(Deal),
    Pay(Shards),
    Challenge(Foe),
    Unstuck,
    /// On the game's clock, as is a lag.
    Wait(Duration),
    Signal(String),
    Await(String),
    Disconnect {
        is_silent: bool,
    },
    Rejoin,
    Lag(LinkQuality),
    Restart {
        is_kill: bool,
    },
    Admin(Vec<String>),
    /// The server must refuse this step.
    Refused(Box<Step>),
    Remember,
    Expect(Expectation),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ItemDeal {
    Buy,
    Sell,
    Equip,
    Eat,
    Discard,
}

impl ItemDeal {
    pub fn of(self, item: Item) -> Deal {
        match self {
            ItemDeal::Buy => Deal::Buy(item),
            ItemDeal::Sell => Deal::Sell(item),
            ItemDeal::Equip => Deal::Equip(item),
            ItemDeal::Eat => Deal::Eat(item),
            ItemDeal::Discard => Deal::Drop(item),
        }
    }
}

impl Step {
    /// `own` is the player whose step it is.
    pub fn parse(text: &str, own: &Name, players: &[Name]) -> Result<Step, String> {
        let (verb, rest) = first_word(text);
        let verb = verb.to_lowercase();
        let lower = rest.to_lowercase();
        let alone = |step| if rest.is_empty() { Ok(step) } else { Err(format!("`{verb}` takes nothing after it")) };
        let needing =
            |what: &str| if rest.is_empty() { Err(format!("`{verb}` needs {what}")) } else { Ok(lower.clone()) };
        let other = || {
            let others = || players.iter().enumerate().filter(|player| player.1 != own);
            let found = others().find(|player| player.1.as_str().to_lowercase() == lower).map(|player| player.0);
            found.ok_or_else(|| {
                format!("`{rest}` is no other player{}", nearest(rest, others().map(|it| it.1.as_str())))
            })
        };
        let shards = || rest.parse().map(Shards).map_err(|_| format!("`{verb}` needs a number of shards"));
        let item = |deal| needing("an item, such as `ration`").map(|key| Step::Item(deal, key));
        match verb.as_str() {
            "go" => parse_go(&needing("exits such as `+x up`, or `to` and a cell")?),
            "enter" => parse_direction(&needing("an exit")?).map(Step::Enter),
            "fight" => alone(Step::Go(Vec::new())),
            "win" => alone(Step::Win),
            "pick" if let Ok(number @ 1..=9) = rest.parse::<u8>() => Ok(Step::PickOption(number - 1)),
            "pick" => choose(&lower, "card", CARDS).map(Step::PickCard),
            "die" => alone(Step::Die),
            "new-run" => alone(Step::NewRun),
            "meet" => alone(Step::Meet),
            "say" => parse_say(rest),
            "invite" => other().map(Step::Invite),
            "accept" => other().map(Step::Accept),
            "leave-party" => alone(Step::LeaveParty),
            "travel" if rest.contains(',') => parse_cell(rest).map(Step::Travel),
            "travel" => other().map(Step::TravelTo),
            "buy" => item(ItemDeal::Buy),
            "sell" => item(ItemDeal::Sell),
            "equip" => item(ItemDeal::Equip),
            "eat" => item(ItemDeal::Eat),
            "discard" => item(ItemDeal::Discard),
            "deposit" => shards().map(Deal::Deposit).map(Step::Bank),
            "withdraw" => shards().map(Deal::Withdraw).map(Step::Bank),
            "pay" => shards().map(Step::Pay),
            "challenge" => choose(&lower, "foe", FOES).map(Step::Challenge),
            "unstuck" => alone(Step::Unstuck),
            "wait" => parse_duration(&lower, MAX_WAIT).map(Step::Wait),
            "signal" => needing("a word").map(Step::Signal),
            "await" => needing("a word").map(Step::Await),
            "drop" => alone(Step::Disconnect { is_silent: true }),
            "leave" => alone(Step::Disconnect { is_silent: false }),
            "rejoin" => alone(Step::Rejoin),
            "lag" => parse_lag(&needing("a delay such as `150ms`, a loss such as `5%`, or `off`")?).map(Step::Lag),
            "kill-server" => alone(Step::Restart { is_kill: true }),
            "restart-server" => alone(Step::Restart { is_kill: false }),
            "admin" => {
                needing("an order").and(shlex::split(rest).map(Step::Admin).ok_or("a quote is not closed".into()))
            }
            "refused" if first_word(&lower).0 != "refused" => match Step::parse(rest, own, players)? {
                step if step.can_be_refused() => Ok(Step::Refused(Box::new(step))),
                _ => Err("`refused` takes a step that asks the server for something, such as `buy plate`".into()),
            },
            "refused" => Err("`refused` is written once".into()),
            _ if VERBS.contains(&format!("{verb}-{lower}").as_str()) => {
                Err(format!("write `{verb}-{lower}`, with a hyphen"))
            }
            "remember" => alone(Step::Remember),
            "expect" => Expectation::parse(rest).map(Step::Expect),
            _ => Err(format!("there is no step `{verb}`{}", nearest(&verb, VERBS))),
        }
    }

    /// Whether the player must be in the game for it.
    pub fn needs_connection(&self) -> bool {
        match self {
            Step::Wait(_) | Step::Signal(_) | Step::Await(_) | Step::Rejoin | Step::Lag(_) => false,
            Step::Restart { .. } | Step::Admin(_) => false,
            Step::Expect(expectation) => expectation.needs_connection(),
            _ => true,
        }
    }

    fn can_be_refused(&self) -> bool {
        use Step::*;
        matches!(
            self,
            Say(..) | Command(_) | TravelTo(_) | Travel(_) | Item(..) | Bank(_) | Pay(_) | Challenge(_) | Unstuck
        )
    }

    pub fn needs_folder(&self) -> bool {
        match self {
            Step::Expect(expectation) => expectation.needs_folder(),
            step => matches!(step, Step::GoToFrontier | Step::Admin(_)),
        }
    }
}

/// The first word, and the rest, each with no space at either end.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

pub(super) fn parse_cell(text: &str) -> Result<Cell, String> {
    let cell = text.replace('−', "-").parse();
    cell.map_err(|_| format!("`{text}` is no cell; a cell is three whole numbers, such as 1,0,-2"))
}

pub(super) fn find_item(content: Content, key: &str) -> Result<Item, String> {
    let keys = || content.items().map(|item| content.item(item).key.to_string());
    content.item_named(key).ok_or_else(|| format!("there is no item `{key}`{}", nearest(key, keys())))
}

fn choose<T: Copy, const N: usize>(word: &str, what: &str, options: [(&str, T); N]) -> Result<T, String> {
    let found = options.iter().find(|option| option.0 == word).map(|option| option.1);
    found.ok_or_else(|| format!("there is no {what} `{word}`{}", nearest(word, options.map(|option| option.0))))
}

fn parse_direction(word: &str) -> Result<Direction, String> {
    let spellings = || Direction::ALL.into_iter().flat_map(|way| [way.to_string(), way.word().into()]);
    word.parse()
        .map_err(|_| format!("there is no exit `{word}`{}", nearest(word, spellings().chain(["frontier".into()]))))
}

fn parse_go(text: &str) -> Result<Step, String> {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect();
    match (&words[..], first_word(text)) {
        (["frontier"] | ["to", "frontier"] | ["to", "the", "frontier"], _) => return Ok(Step::GoToFrontier),
        (_, ("to", cell)) => return parse_cell(cell).map(Step::GoTo),
        ([first, _, ..], _) if first.trim_start_matches('[').parse::<i64>().is_ok() => {
            return parse_cell(text).map(Step::GoTo);
        }
        _ => {}
    }
    let mut route = Vec::new();
    for word in words {
        let (way, times) = word.split_once('*').unwrap_or((word, "1"));
        let times = times.parse().ok().filter(|times| (1..=MAX_ROUTE - route.len()).contains(times));
        let times =
            times.ok_or_else(|| format!("an exit repeats as in `up*3`, and a route has at most {MAX_ROUTE}"))?;
        route.extend(std::iter::repeat_n(parse_direction(way)?, times));
    }
    Ok(Step::Go(route))
}

/// As in the game's chat.
fn parse_say(text: &str) -> Result<Step, String> {
    let line = |text: &str| {
        let line = chat_line(text).filter(|_| text.chars().count() <= MAX_CHAT_CHARS);
        line.ok_or_else(|| format!("`say` needs 1 to {MAX_CHAT_CHARS} characters"))
    };
    Ok(match first_word(text) {
        ("/room", text) => Step::Say(Scope::Room, line(text)?),
        ("/party", text) => Step::Say(Scope::Party, line(text)?),
        ("/world", text) => Step::Say(Scope::World, line(text)?),
        _ if text.starts_with('/') => Step::Command(line(text)?),
        _ => Step::Say(Scope::World, line(text)?),
    })
}

fn parse_duration(text: &str, most: Duration) -> Result<Duration, String> {
    let duration = humantime::parse_duration(text).ok().filter(|duration| *duration <= most);
    duration.ok_or_else(|| {
        format!("`{text}` is no span of up to {}, such as 150ms or 2s", humantime::format_duration(most))
    })
}

fn parse_lag(text: &str) -> Result<LinkQuality, String> {
    let mut link = LinkQuality::default();
    for word in text.split_whitespace().filter(|_| text != "off") {
        match word.strip_suffix('%') {
            Some(percent) => {
                let percent = percent.parse().ok().filter(|percent| (0.0..=90.0).contains(percent));
                link.loss = percent.map(|percent: f64| percent / 100.0).ok_or("a loss is from 0% to 90%")?;
            }
            None => link.round_trip = parse_duration(word, MAX_LAG)?,
        }
    }
    Ok(link)
}

#[test]
fn every_suggested_verb_is_a_step() {
    let ada: Name = "Ada".parse().unwrap();
    for verb in VERBS {
        let problem = Step::parse(verb, &ada, &[]).err().unwrap_or_default();
        assert!(!problem.contains(&format!("no step `{verb}`")), "{verb}");
    }
}
