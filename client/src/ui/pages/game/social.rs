//! The pages for chat, the list of players, and the account's recovery code.

use std::time::Duration;

use bevy::prelude::*;
use hollow_shared::{
    Name,
    protocol::{PartyRequest, Request, Scope, moderation::Role},
};

use super::player_actions;
use crate::{
    config::Action,
    input::Device,
    scene::SceneState,
    session::{self, Connection, WorldMap},
    state::Step,
    ui::{
        hud::ChatLog,
        moderation::Moderation,
        pages::clipboard,
        toolkit::{
            context::{FontFace, UiContext},
            element::{Element, column, cover, row},
            fields::{Field, Fields},
            menu::{Choice, back},
            page_stack::{Page, Pages},
            widgets::clipped,
        },
    },
};

/// How often the list is refreshed. It shares a rate limit with chat, and must leave most of it free.
const LIST_EVERY: Duration = Duration::from_secs(5);
const PER_COLUMN: usize = 6;
const MAX_COLUMNS: usize = 2;

#[derive(Resource, Default)]
struct Social {
    /// The audience that the player has switched to, until their party changes.
    audience: Option<Scope>,
    had_party: bool,
    code_shown: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Social>();
    app.add_systems(Update, refresh_player_list.in_set(Step::React));
}

fn refresh_player_list(
    mut connection: If<ResMut<Connection>>,
    pages: Res<Pages>,
    (mut social, world_map): (ResMut<Social>, Res<WorldMap>),
    time: Res<Time<Real>>,
    mut due: Local<Duration>,
) {
    let has_party = !world_map.party().is_empty();
    if std::mem::replace(&mut social.had_party, has_party) != has_party {
        social.audience = None;
    }
    social.code_shown &= pages.top() == Some(Page::Account);
    if pages.top() == Some(Page::Players) && time.elapsed() >= *due {
        *due = time.elapsed() + LIST_EVERY;
        connection.request(Request::Who);
    }
}

impl Social {
    fn audience(&self) -> Scope {
        self.audience.unwrap_or(if self.had_party { Scope::Party } else { Scope::World })
    }

    fn switch_audience(&mut self) {
        self.audience = Some(match self.audience() {
            Scope::World => Scope::Room,
            Scope::Room if self.had_party => Scope::Party,
            _ => Scope::World,
        });
    }
}

pub fn chat(ui: &UiContext) -> Element {
    let scope = match ui.get::<Social>().audience() {
        Scope::Party => "chat-party",
        Scope::Room => "chat-room",
        _ => "chat-world",
    };
    let switch = Choice::new("scope", |world| world.resource_mut::<Social>().switch_audience()).hotkey(KeyCode::Tab);
    // A keyboard's focus stays in the text.
    let switch = if ui.device() == Device::Gamepad { switch } else { switch.pointer_only() };
    let entry = Choice::new(Field::Chat.label(), send).editing(Field::Chat).preferred();
    let bar = row(6.0).pin(ui.by_size(16.0, 9.0), -10.0).width(660.0).children([
        ui.focusable(switch).children([ui.keycap("Tab"), ui.strong(ui.tr(scope), 14.0)]),
        ui.framed_field(entry, Field::Chat, None).grow(),
        ui.button("chat-send", send),
    ]);
    cover().child(bar)
}

pub fn send(world: &mut World) {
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
        ("/party", text) => say(Scope::Party, text),
        ("/ping", _) => Request::Ping(world.resource::<SceneState>().hero().position),
        ("/room", text) => say(Scope::Room, text),
        ("/" | "/help" | "/?", _) => return list_commands(world),
        (word, _) if word.starts_with('/') => match world.resource::<Moderation>().role {
            Some(_) => Request::Command(line.clone()),
            None => return list_commands(world),
        },
        _ => say(world.resource::<Social>().audience(), &line),
    };
    session::request(world, request);
}

fn list_commands(world: &mut World) {
    note(world, "chat-commands");
    let lists = [
        (Role::Player, "chat-commands-player"),
        (Role::Moderator, "chat-commands-moderator"),
        (Role::Host, "chat-commands-host"),
    ];
    let role = world.resource::<Moderation>().role;
    lists.into_iter().filter(|list| role >= Some(list.0)).for_each(|list| note(world, list.1));
}

fn note(world: &mut World, key: &str) {
    let text = UiContext::new(world).tr(key);
    let now = world.resource::<Time<Real>>().elapsed_secs_f64();
    world.resource_mut::<ChatLog>().note(text, now);
}

/// Sends a party request and closes all pages, because the answer shows in the game.
fn party(request: PartyRequest) -> impl Fn(&mut World) + Send + Sync {
    move |world| {
        session::request(world, Request::Party(request.clone()));
        world.resource_mut::<Pages>().clear();
    }
}

pub fn players() -> Element {
    let inputs = |ui: &UiContext| {
        let world_map = ui.get::<WorldMap>();
        let friends: Vec<_> = world_map.party().iter().map(|friend| (friend.name.clone(), friend.cell)).collect();
        (ui.get::<ChatLog>().players.clone(), friends, world_map.absent().to_vec(), world_map.invitation().cloned())
    };
    cover().rebuild_on(inputs, |ui, ((total, players), friends, absent, invitation)| {
        let is_friend = |name: &Name| friends.iter().any(|friend| friend.0 == *name);
        let listed: Vec<_> = friends.iter().chain(players.iter().filter(|player| !is_friend(&player.0))).collect();
        let columns = listed.chunks(PER_COLUMN).take(MAX_COLUMNS).map(|players| {
            column(4.0).grow().children(players.iter().map(|(name, cell)| {
                let (icon, offer, request) = if is_friend(name) {
                    ("party", "party-travel", PartyRequest::TravelTo(name.clone()))
                } else {
                    ("person", "party-invite", PartyRequest::Invite(name.clone()))
                };
                let label =
                    clipped(column(0.0).children([ui.strong(name.as_str(), 14.0), ui.muted(ui.place(*cell), 11.0)]));
                let line = [ui.icon(icon, 16.0), label];
                if name == ui.own_name() {
                    row(10.0).padding(15.0, 3.0).children(line)
                } else {
                    let player = ui.focusable(Choice::new(format!("player {name}"), party(request))).children(line);
                    let player = player.child(ui.eyebrow(&ui.tr(offer), ui.palette.gold)).grow();
                    row(4.0).child(player).children(ui.get::<Moderation>().role.map(|_| more_button(ui, name.clone())))
                }
            }))
        });
        let width = 260.0 + 320.0 * columns.len().max(1) as f32;
        let list = row(10.0).style(|node| node.align_items = AlignItems::Start).children(columns);
        let (news, mut buttons) = match invitation {
            Some(name) => (
                ui.tr_with("party-invites", &[("name", &name)]),
                vec![
                    ui.labelled(Choice::new("party-accept", party(PartyRequest::Accept(name))).preferred()),
                    ui.button("party-decline", |world| world.resource_mut::<WorldMap>().decline()),
                ],
            ),
            None if !friends.is_empty() => {
                (format!("{} · {}", ui.tr_with("players-count", &[("count", &total)]), ui.tr("party-way")), Vec::new())
            }
            None => (ui.tr_with("players-count", &[("count", &total)]), Vec::new()),
        };
        let names: Vec<&str> = absent.iter().map(Name::as_str).collect();
        let away = (!names.is_empty())
            .then(|| clipped(ui.muted(ui.tr_with("party-absent", &[("names", &names.join(", "))]), 13.0)));
        let away = away.map(|line| row(0.0).child(line));
        buttons.extend(
            (!friends.is_empty() || !absent.is_empty()).then(|| ui.button("party-leave", party(PartyRequest::Leave))),
        );
        buttons.push(
            ui.labelled(Choice::new("menu-back", back).hotkey(ui.settings.keys.key(Action::Players)).preferred()),
        );
        ui.dialog(
            width,
            "title-vault",
            "players-title",
            [ui.paragraph(news), list].into_iter().chain(away).chain([ui.side_by_side(buttons)]),
        )
    })
}

fn more_button(ui: &UiContext, name: Name) -> Element {
    let choice = Choice::new(format!("more {name}"), move |world| player_actions::open(world, name.clone()));
    ui.focusable(choice).centred().child(ui.strong("…", 15.0))
}

pub fn account(ui: &UiContext) -> Element {
    let code = ui.connection().and_then(|connection| connection.session.recovery_code()).unwrap_or_default().to_owned();
    // Hidden until asked for, in case the screen is being shared.
    let shown = if ui.get::<Social>().code_shown { code.clone() } else { code.replace(char::is_alphanumeric, "•") };
    let shown = ui.text(shown, FontFace::Code, 17.0, ui.palette.gold).wrapped(Justify::Center);
    let show_label =
        ui.strong(ui.tr(if ui.get::<Social>().code_shown { "account-hide" } else { "account-show" }), 15.0);
    let show = Choice::new("account-show", |world| world.resource_mut::<Social>().code_shown ^= true);
    let copy_label = ui.strong("", 15.0).bind_text(clipboard::label(code.clone()));
    let copy = Choice::new("menu-copy", move |world| clipboard::copy(world, &code));
    let buttons = ui.side_by_side([
        ui.focusable(show).centred().child(show_label),
        ui.focusable(copy).centred().child(copy_label),
        ui.back("menu-back"),
    ]);
    let text = ui.paragraph(ui.tr_with("account-text", &[("name", ui.own_name())]));
    ui.dialog(640.0, "title-vault", "account-title", [text, shown, buttons])
}
