//! Other people: typing to them, listing them, and the code that proves who one is.

use std::time::Duration;

use bevy::prelude::*;
use hollow_shared::protocol::{Request, Scope};

use crate::{
    app::Step,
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
const PER_COLUMN: usize = 8;
const MOST_COLUMNS: usize = 3;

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

pub fn players() -> El {
    cover().showing(
        |kit| kit.get::<Talk>().players.clone(),
        |kit, (total, players)| {
            let columns = players.chunks(PER_COLUMN).take(MOST_COLUMNS).map(|players| {
                column(6.0).grow().children(players.iter().map(|(name, cell)| {
                    let name = row(0.0)
                        .grow()
                        .style(|node| node.overflow = Overflow::clip_x())
                        .child(kit.strong(name.as_str(), 15.0));
                    row(8.0).children([kit.icon("person", 16.0), name, kit.muted(cell.to_string(), 13.0)])
                }))
            });
            let width = 180.0 + 240.0 * columns.len().max(1) as f32;
            let list = row(28.0).padding(0.0, 6.0).style(|node| node.align_items = AlignItems::Start).children(columns);
            let close = Choice::new("menu-back", super::back).hotkey(kit.settings.keys.key(Action::Players));
            let count = kit.paragraph(kit.tell("players-count", &[("count", &total)]));
            kit.sheet(width, "title-vault", "players-title", [count, list, kit.labelled(close)])
        },
    )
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
