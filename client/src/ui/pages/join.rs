//! Joining a friend's world, with a recovery code if the hero was made on another computer.

use bevy::prelude::*;

use crate::{
    link::{self, Login, Plan},
    settings::Settings,
    ui::{
        Choice, Page,
        element::{El, column, row},
        fields::{self, Field, Fields},
        kit::Kit,
    },
};

/// Makes the typed name the player's, if it is one.
pub fn take_name(world: &mut World) -> Option<()> {
    let name = fields::read(world, Field::Name, "field-bad-name", |text| text.parse().ok())?;
    world.resource_mut::<Settings>().set_name(name);
    Some(())
}

fn dial(world: &mut World, recovery_code: Option<String>) -> Option<()> {
    take_name(world)?;
    let address =
        fields::read(world, Field::Address, "field-no-address", |text| (!text.is_empty()).then(|| text.to_owned()))?;
    let password = world.resource::<Fields>().filled(Field::Password);
    link::begin(world, Plan::Join(Login { address, password, recovery_code, trust: None }));
    Some(())
}

pub fn page(kit: &Kit) -> El {
    let submit = |world: &mut World| _ = dial(world, None);
    let fields = [Field::Address, Field::Name, Field::Password];
    let recent = kit.settings.recent_servers.iter().enumerate().map(|(index, address)| {
        let label = row(0.0).grow().style(|node| node.overflow = Overflow::clip_x()).child(kit.plain(address, 14.0));
        let address = address.clone();
        let choice = Choice::new(format!("server {index}"), move |world| {
            world.resource_mut::<Fields>().set(Field::Address, &address);
            submit(world);
        });
        kit.focusable(choice).style(|node| node.width = percent(49)).children([kit.icon("globe", 16.0), label])
    });
    let recent = row(0.0).children(recent).style(|node| {
        (node.flex_wrap, node.row_gap, node.justify_content) = (FlexWrap::Wrap, px(6), JustifyContent::SpaceBetween);
    });
    let heading = kit.eyebrow(&kit.say("join-recent"), kit.palette.muted);
    let recent = (!kit.settings.recent_servers.is_empty()).then(|| column(4.0).children([heading, recent]));
    let buttons = kit.side_by_side([
        kit.button("join-connect", submit),
        kit.link_to("join-recover", Page::Recover),
        kit.back("menu-back"),
    ]);
    let body = fields
        .map(|field| kit.field(field, submit))
        .into_iter()
        .chain(kit.complaint(&fields))
        .chain([buttons])
        .chain(recent);
    kit.sheet(600.0, "title-join", "join-title", body)
}

pub fn recover(kit: &Kit) -> El {
    let submit = |world: &mut World| {
        if let Some(code) =
            fields::read(world, Field::Recovery, "field-no-code", |text| (!text.is_empty()).then(|| text.to_owned()))
        {
            dial(world, Some(code));
        }
    };
    let fields = [Field::Recovery, Field::Address, Field::Name, Field::Password];
    let buttons = kit.side_by_side([kit.button("join-connect", submit), kit.back("menu-back")]);
    let body =
        [kit.paragraph(kit.say("join-recover-text"))].into_iter().chain(fields.map(|field| kit.field(field, submit)));
    kit.sheet(600.0, "title-join", "join-recover-title", body.chain(kit.complaint(&fields)).chain([buttons]))
}

pub fn connecting(kit: &Kit) -> El {
    let (title, text) = match kit.world.get_resource() {
        Some(Plan::Join(login)) => ("join-connecting", login.address.clone()),
        _ => ("world-opening", kit.say("title-loading")),
    };
    kit.sheet(460.0, "title-name", title, [kit.paragraph(text), kit.progress_line(), kit.back("menu-cancel")])
}
