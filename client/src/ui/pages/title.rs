//! The title: the game's name and its menu, beside a knight at the fire.

use bevy::prelude::*;

use crate::ui::{
    Choice, Page, Pages,
    element::{El, column, cover, row},
    kit::{Face, Kit},
};

pub fn page(kit: &Kit) -> El {
    let entry = |icon, choice: Choice| {
        let label = kit.strong(kit.say(&choice.id), kit.fit(17.0, 15.0));
        kit.focusable(choice)
            .style(|node| node.min_height = px(kit.fit(46.0, 38.0)))
            .children([kit.icon(icon, kit.fit(32.0, 16.0)), label])
    };
    let opens =
        |icon, key: &str, page| entry(icon, Choice::new(key, move |world| world.resource_mut::<Pages>().open(page)));
    let menu = column(kit.fit(9.0, 6.0))
        .width(kit.fit(320.0, 290.0))
        .style(|node| node.margin.top = px(kit.fit(26.0, 10.0)))
        .children([
            opens("sword", "title-solo", Page::Worlds { hosting: false }),
            opens("flame", "title-host", Page::Worlds { hosting: true }),
            opens("globe", "title-join", Page::Join),
            opens("portal", "saga-watch", Page::Watch),
            opens("gear", "title-settings", Page::Settings),
            entry("door", Choice::new("title-quit", |world| _ = world.write_message(AppExit::Success))),
        ]);
    let (night, gold) = (kit.palette.night, kit.palette.gold);
    let dusk = LinearGradient::to_right(vec![
        ColorStop::percent(night.with_alpha(0.98), 25),
        ColorStop::percent(night.with_alpha(0.85), 62),
        ColorStop::percent(night.with_alpha(0.0), 100),
    ]);
    let side = cover().with(BackgroundGradient::from(dusk)).style(|node| {
        (node.width, node.justify_content, node.padding.left) =
            (percent(60), JustifyContent::Center, px(kit.fit(84.0, 52.0)));
    });
    let version = kit.muted(env!("CARGO_PKG_VERSION"), 12.0).pin(-14.0, -10.0);
    cover().child(version).child(side.children([
        kit.title(kit.say("title-name"), kit.fit(64.0, 44.0)).shadowed(),
        row(10.0).children([
            kit.text("✦", Face::Plain, 17.0, kit.palette.ember),
            kit.text(kit.say("title-vault"), Face::Title, kit.fit(25.0, 20.0), gold),
        ]),
        kit.muted(kit.say("title-tagline"), 15.0).style(|node| node.margin.top = px(kit.fit(10.0, 4.0))),
        menu,
    ]))
}
