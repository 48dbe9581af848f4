//! Other people: typing to them, listing them, and the code that proves who one is.

use std::time::Duration;

use bevy::prelude::*;
use hollow_shared::{
    Name,
    protocol::{PartyRequest, Request, Scope},
};

use crate::{
    app::Step,
    chart::Chart,
    input::{Action, Device},
    link::{self, Link},
    ui::{
        Choice, Page, Pages,
        element::{El, column, cover, row},
        fields::{Field, Fields},
        hud::Talk,
        kit::{Face, Kit},
    },
};

/// Slow enough to leave most of the allowance that the list shares with chat.
const LIST_EVERY: Duration = Duration::from_secs(5);
const PER_COLUMN: usize = 6;
const MOST_COLUMNS: usize = 2;

#[derive(Resource, Default)]
struct Social {
    to_world: bool,
    code_shown: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Social>();
    app.add_systems(Update, keep_fresh.in_set(Step::React));
}

fn keep_fresh(
    mut link: If<ResMut<Link>>,
    pages: Res<Pages>,
    mut social: ResMut<Social>,
    time: Res<Time<Real>>,
    mut due: Local<Duration>,
) {
    social.code_shown &= pages.top() == Some(Page::Account);
    if pages.top() == Some(Page::Players) && time.elapsed() >= *due {
        *due = time.elapsed() + LIST_EVERY;
        link.request(Request::Who);
    }
}

pub fn chat(kit: &Kit) -> El {
    let scope = if kit.get::<Social>().to_world { "chat-world" } else { "chat-room" };
    let switch = Choice::new("scope", |world| world.resource_mut::<Social>().to_world ^= true).hotkey(KeyCode::Tab);
    // A keyboard's focus stays in the text.
    let switch = if kit.device() == Device::Gamepad { switch } else { switch.pointer_only() };
    let entry = Choice::new(Field::Chat.label(), send).editing(Field::Chat).preferred();
    let bar = row(6.0).pin(kit.fit(16.0, 9.0), -10.0).width(660.0).children([
        kit.focusable(switch).children([kit.keycap("Tab"), kit.strong(kit.say(scope), 14.0)]),
        kit.focusable(entry).grow().child(kit.entry(Field::Chat)),
        kit.button("chat-send", send),
    ]);
    cover().child(bar)
}

fn send(world: &mut World) {
    let line = world.resource::<Fields>().text(Field::Chat).trim().to_owned();
    world.resource_mut::<Fields>().set(Field::Chat, "");
    world.resource_mut::<Pages>().close(Page::Chat);
    let say = |scope, text: &str| Request::Say { scope, text: text.trim().to_owned() };
    let request = match line.split_once(' ').unwrap_or((&line, "")) {
        ("", _) => return,
        ("/who", _) => return world.resource_mut::<Pages>().open(Page::Players),
        ("/invite", name) => match name.trim().parse() {
            Ok(name) => return party(PartyRequest::Invite(name))(world),
            Err(_) => return note(world, "party-nobody"),
        },
        ("/unstuck", _) => Request::Unstuck,
        ("/world", text) => say(Scope::World, text),
        ("/room", text) => say(Scope::Room, text),
        (word, _) if word.starts_with('/') => return note(world, "chat-commands"),
        _ => say(if world.resource::<Social>().to_world { Scope::World } else { Scope::Room }, &line),
    };
    link::request(world, request);
}

fn note(world: &mut World, key: &str) {
    let (text, now) = (Kit::new(world).say(key), world.resource::<Time<Real>>().elapsed_secs_f64());
    world.resource_mut::<Talk>().note(text, now);
}

/// Asks for something about the party, and goes back to the game, where the answer will show.
fn party(request: PartyRequest) -> impl Fn(&mut World) + Send + Sync {
    move |world| {
        if let PartyRequest::Invite(_) = request {
            note(world, "party-sent");
        }
        link::request(world, Request::Party(request.clone()));
        world.resource_mut::<Pages>().clear();
    }
}

pub fn players() -> El {
    let facts = |kit: &Kit| {
        let chart = kit.get::<Chart>();
        let friends: Vec<_> = chart.party().iter().map(|friend| (friend.name.clone(), friend.cell)).collect();
        (kit.get::<Talk>().players.clone(), friends, chart.invitation().cloned())
    };
    cover().showing(facts, |kit, ((total, players), friends, invitation)| {
        let is_friend = |name: &Name| friends.iter().any(|friend| friend.0 == *name);
        let listed: Vec<_> = friends.iter().chain(players.iter().filter(|player| !is_friend(&player.0))).collect();
        let columns = listed.chunks(PER_COLUMN).take(MOST_COLUMNS).map(|players| {
            column(4.0).grow().children(players.iter().map(|(name, cell)| {
                let (icon, offer, request) = match is_friend(name) {
                    true => ("party", "party-travel", PartyRequest::TravelTo(name.clone())),
                    false => ("person", "party-invite", PartyRequest::Invite(name.clone())),
                };
                let label = row(0.0)
                    .grow()
                    .style(|node| node.overflow = Overflow::clip_x())
                    .child(kit.strong(name.as_str(), 15.0));
                let line = [kit.icon(icon, 16.0), label, kit.muted(cell.to_string(), 12.0)];
                match name == kit.settings.name() {
                    true => row(10.0).padding(15.0, 8.0).children(line),
                    false => kit
                        .focusable(Choice::new(format!("player {name}"), party(request)))
                        .children(line)
                        .child(kit.eyebrow(&kit.say(offer), kit.palette.gold)),
                }
            }))
        });
        let width = 260.0 + 320.0 * columns.len().max(1) as f32;
        let list = row(10.0).style(|node| node.align_items = AlignItems::Start).children(columns);
        let (news, mut buttons) = match invitation {
            Some(name) => (
                kit.tell("party-invites", &[("name", &name)]),
                vec![
                    kit.labelled(Choice::new("party-accept", party(PartyRequest::Accept(name))).preferred()),
                    kit.button("party-decline", |world| world.resource_mut::<Chart>().decline()),
                ],
            ),
            None if !friends.is_empty() => {
                (format!("{} · {}", kit.tell("players-count", &[("count", &total)]), kit.say("party-way")), Vec::new())
            }
            None => (kit.tell("players-count", &[("count", &total)]), Vec::new()),
        };
        buttons.extend((!friends.is_empty()).then(|| kit.button("party-leave", party(PartyRequest::Leave))));
        buttons.push(kit.labelled(
            Choice::new("menu-back", super::back).hotkey(kit.settings.keys.key(Action::Players)).preferred(),
        ));
        kit.sheet(width, "title-vault", "players-title", [kit.paragraph(news), list, kit.side_by_side(buttons)])
    })
}

pub fn account(kit: &Kit) -> El {
    let code = kit.link().and_then(|link| link.session.recovery_code()).unwrap_or_default().to_owned();
    // Hidden until asked for, in case the screen is being shared.
    let shown = if kit.get::<Social>().code_shown { code.clone() } else { code.replace(char::is_alphanumeric, "•") };
    let shown = kit.text(shown, Face::Code, 17.0, kit.palette.gold).wrapped(Justify::Center);
    let buttons = kit.side_by_side([
        kit.button("account-show", |world| world.resource_mut::<Social>().code_shown ^= true),
        kit.button("menu-copy", move |world| super::copy(world, &code)),
        kit.back("menu-back"),
    ]);
    let text = kit.paragraph(kit.tell("account-text", &[("name", kit.settings.name())]));
    kit.sheet(640.0, "title-vault", "account-title", [text, shown, buttons])
}
