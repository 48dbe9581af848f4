//! Other people: typing to them, listing them, and the code that proves who one is.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use crate::{
    app::Step,
    input::{Action, Device},
    link::{self, Link},
    ui::{
        Choice, Page, Pages,
        element::{El, column, cover, row},
        fields::{Field, Fields},
        hud::Talk,
        kit::Kit,
    },
};

const MOST_LISTED: usize = 24;

#[derive(Resource, Default)]
struct Social {
    to_world: bool,
    code_shown: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Social>();
    let just_opened =
        |pages: Res<Pages>, mut was: Local<u32>| std::mem::replace(&mut *was, pages.revision()) != pages.revision();
    app.add_systems(
        Update,
        keep_fresh.in_set(Step::React).run_if(just_opened.or_eager(on_real_timer(Duration::from_secs(2)))),
    );
}

fn keep_fresh(mut link: If<ResMut<Link>>, pages: Res<Pages>, mut social: ResMut<Social>) {
    social.code_shown &= pages.top() == Some(Page::Account);
    if pages.top() == Some(Page::Players) {}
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
}

fn note(world: &mut World, key: &str) {
    let (text, now) = (Kit::new(world).say(key), world.resource::<Time<Real>>().elapsed_secs_f64());
    world.resource_mut::<Talk>().note(text, now);
}

pub fn players(kit: &Kit) -> El {
    let list = column(0.0).showing(
        |kit| kit.get::<Talk>().players.clone(),
        |kit, (total, players)| {
            let entries = players.iter().take(MOST_LISTED).map(|(name, cell)| {
                let name = row(0.0)
                    .grow()
                    .style(|node| node.overflow = Overflow::clip_x())
                    .child(kit.strong(name.as_str(), 14.0));
                let entry = row(6.0).style(|node| (node.width, node.height) = (percent(32), px(26)));
                entry.children([kit.icon("person", 16.0), name, kit.muted(cell.to_string(), 13.0)])
            });
            let entries = row(0.0)
                .children(entries)
                .style(|node| (node.flex_wrap, node.column_gap) = (FlexWrap::Wrap, percent(1.9)));
            let count = kit.paragraph(kit.tell("players-count", &[("count", &total)]));
            column(6.0).children([count, entries])
        },
    );
    let close = Choice::new("menu-back", super::back).hotkey(kit.settings.keys.key(Action::Players));
    kit.sheet(820.0, "title-vault", "players-title", [list, kit.labelled(close)])
}

pub fn account(kit: &Kit) -> El {
    let code = String::new();
    // Hidden until asked for, in case the screen is being shared.
    let shown = if kit.get::<Social>().code_shown { code.clone() } else { code.replace(char::is_alphanumeric, "•") };
    let shown = kit.strong(shown, 20.0).coloured(kit.palette.gold).wrapped(Justify::Center);
    let buttons = kit.side_by_side([
        kit.button("account-show", |world| world.resource_mut::<Social>().code_shown ^= true),
        kit.button("menu-copy", move |world| super::copy(world, &code)),
        kit.back("menu-back"),
    ]);
    let text = kit.paragraph(kit.tell("account-text", &[("name", kit.settings.name())]));
    kit.sheet(640.0, "title-vault", "account-title", [text, shown, buttons])
}
