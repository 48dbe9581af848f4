//! A draft: three boons, skills or weapons to choose from. A hero with no free slot then chooses a boon to give up.

use bevy::prelude::*;
use hollow_shared::{
    content::{Power, PowerId},
    progress::{Choice as Answer, DraftKind, Slot},
    protocol::DraftOffer,
    world::Direction,
};

use super::{NUMBER_KEYS, exit_choice::exits, number_key, stay_button, veil};
use crate::{
    config::Action,
    input::Device,
    session::Connection,
    ui::{
        labels::icon_of,
        pages::game::{boons::grid, hero::figures},
        toolkit::{
            context::{FontFace, UiContext},
            element::{Element, column, row},
            menu::Choice,
        },
    },
};

const MAX_OPTIONS: usize = 3;

/// The serial of a draft, and the option in it that the player wants to make room for.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Replacing(Option<(u32, u8)>);

/// What one option's card shows.
struct Face {
    icon: &'static str,
    name: String,
    tag: Element,
    text: String,
}

/// The message that heads a draft.
pub fn title(kind: DraftKind) -> &'static str {
    match kind {
        DraftKind::Boon => "draft-boon",
        DraftKind::Skill => "draft-skill",
        DraftKind::Weapon => "draft-weapon",
    }
}

/// `onward` is set if this is the last choice after a fight, and holds the exit that it leads through.
pub fn page(ui: &UiContext, onward: Option<Option<Direction>>) -> Element {
    let Some(offer) = &ui.scene.status.loadout.offer else { return Element::default() };
    let wanted = ui.get::<Replacing>().0.filter(|wanted| wanted.0 == offer.serial).map(|wanted| wanted.1);
    match wanted.and_then(|option| Some((option, ui.power(PowerId(*offer.options.get(usize::from(option))?))?))) {
        Some((option, boon)) => replacement(ui, option, boon, onward.flatten()),
        None => options(ui, offer, onward),
    }
}

fn answering(answer: Answer, exit: Option<Direction>) -> impl Fn(&mut World) + Send + Sync {
    move |world| {
        if let Some(mut connection) = world.get_resource_mut::<Connection>()
            && let Some(request) = connection.view().and_then(|view| view.draft(answer, exit))
        {
            connection.request(request);
        }
    }
}

fn options(ui: &UiContext, offer: &DraftOffer, onward: Option<Option<Direction>>) -> Element {
    let loadout = &ui.scene.status.loadout;
    let exit = onward.flatten();
    let is_full = offer.kind == DraftKind::Boon && loadout.boons.len() >= ui.scene.content.rules.boons.slots.into();
    let serial = offer.serial;
    let cards = (0..).zip(offer.options.iter().take(MAX_OPTIONS)).map(|(option, &number)| {
        let id = format!("option {option}");
        let choice = if is_full {
            Choice::new(id, move |world| world.resource_mut::<Replacing>().0 = Some((serial, option)))
        } else {
            Choice::new(id, answering(Answer::Take { option, replace: None }, exit))
        };
        card(ui, choice, option.into(), face(ui, offer.kind, number))
    });
    let cards = ui.side_by_side(cards).style(|node| node.align_items = AlignItems::Stretch);
    let powers = offer
        .options
        .iter()
        .filter(|_| offer.kind != DraftKind::Weapon)
        .filter_map(|&number| ui.power(PowerId(number)));
    let legend = ui.status_legend(&powers.collect::<Vec<_>>());

    let reroll = (loadout.rerolls > 0).then(|| {
        let count = ui.text(format!("× {}", loadout.rerolls), FontFace::Strong, 14.0, ui.palette.gold);
        ui.button("draft-reroll", answering(Answer::Reroll, None)).children([ui.icon("dice", 16.0), count])
    });
    let decline = ui.button("draft-decline", answering(Answer::Decline, exit)).width(190.0);
    let buttons = row(8.0).child(stay_button(ui).grow()).children(reroll).child(decline);
    // A small window has no room for both the advice and the exits.
    let advice = (onward.is_none() || !ui.canvas.is_compact()).then(|| advice(ui, offer.kind, is_full));
    let body = advice.into_iter().chain([cards, legend]).chain(onward.map(|exit| exits(ui, exit))).chain([buttons]);
    let title = match loadout.drafts {
        ..=1 => ui.tr(title(offer.kind)),
        count => ui.tr_with("draft-of-several", &[("choice", &ui.tr(title(offer.kind))), ("count", &(count - 1))]),
    };
    ui.dialog_titled(820.0, "draft-eyebrow", title, body)
}

/// What a choice of this kind is for, and the boons that the hero holds.
fn advice(ui: &UiContext, kind: DraftKind, is_full: bool) -> Element {
    let held = ui.held_boons();
    let slots = ui.scene.content.rules.boons.slots;
    let text = match kind {
        DraftKind::Boon if is_full => ui.tr("draft-full-text"),
        DraftKind::Boon => ui.tr_with("draft-boon-text", &[("count", &held.len()), ("slots", &slots)]),
        DraftKind::Skill if ui.device() == Device::Touch => ui.tr("draft-skill-touch"),
        DraftKind::Skill => ui.tr_with("draft-skill-text", &[("key", &ui.control(Action::Skill))]),
        DraftKind::Weapon => ui.tr("draft-weapon-text"),
    };
    let icons = held.iter().filter(|_| kind == DraftKind::Boon).map(|boon| ui.icon(icon_of(&boon.look), 16.0));
    row(5.0).centred().child(ui.plain(text, 14.0)).children(icons)
}

fn face(ui: &UiContext, kind: DraftKind, number: u8) -> Option<Face> {
    let i18n = ui.i18n;
    if kind != DraftKind::Weapon {
        let power = ui.power(PowerId(number))?;
        return Some(Face {
            icon: icon_of(&power.look),
            name: i18n.of(&power.name),
            tag: ui.power_tag(power),
            text: i18n.of(&power.text),
        });
    }
    let (content, status) = (ui.scene.content, &ui.scene.status);
    let item = content.items().nth(number.into())?;
    let row = content.tables().item(item);
    let [damage, strikes, ..] =
        figures(ui, &status.stats.after_swap_with(status.kit.worn[Slot::Weapon as usize], item, content));
    let tag = ui.tr_with("draft-weapon-figures", &[("damage", &damage.3), ("strikes", &strikes.3)]);
    let tag = ui.text(tag, FontFace::Strong, 11.0, ui.palette.gold);
    Some(Face { icon: icon_of(&row.look), name: i18n.item(row), tag, text: ui.item_text(row) })
}

fn card(ui: &UiContext, choice: Choice, index: usize, face: Option<Face>) -> Element {
    let unknown = || Face {
        icon: "star",
        name: ui.tr("card-unknown"),
        tag: Element::default(),
        text: ui.tr("card-unknown-effect"),
    };
    let Face { icon, name, tag, text } = face.unwrap_or_else(unknown);
    let name = ui.title(name, ui.by_size(18.0, 14.0)).wrapped(Justify::Center);
    let heading = if ui.canvas.is_compact() {
        row(6.0).padding(14.0, 0.0).children([ui.icon(icon, 32.0), column(0.0).centred().children([name, tag])])
    } else {
        column(2.0).centred().children([ui.icon(icon, 48.0), name, tag])
    };
    let frame = ui.focusable(choice.hotkey(NUMBER_KEYS[index])).padding(8.0, ui.by_size(10.0, 3.0));
    let frame =
        frame.style(|node| (node.flex_direction, node.row_gap) = (FlexDirection::Column, px(ui.by_size(5.0, 1.0))));
    let text = ui.plain(text, ui.by_size(14.0, 12.0)).wrapped(Justify::Center);
    frame.children(number_key(ui, index).map(|key| key.pin(4.0, 4.0))).children([heading, text, veil(ui)])
}

fn replacement(ui: &UiContext, option: u8, wanted: &'static Power, exit: Option<Direction>) -> Element {
    let held = (0..).zip(ui.held_boons()).zip(NUMBER_KEYS).map(|((index, boon), key)| {
        let answer = answering(Answer::Take { option, replace: Some(index) }, exit);
        let frame = ui.focusable(Choice::new(format!("held {index}"), answer).hotkey(key)).padding(6.0, 4.0);
        frame.child(ui.power_summary(boon)).children(number_key(ui, index.into()).map(|key| key.pin(-2.0, 2.0)))
    });
    let gained = row(12.0).children([ui.eyebrow(&ui.tr("draft-gain"), ui.palette.leaf), ui.power_summary(wanted)]);
    let back = ui.button("menu-back", |world| *world.resource_mut::<Replacing>() = default());
    ui.dialog(820.0, "draft-eyebrow", "draft-replace", [gained, grid(held.collect()), back])
}
