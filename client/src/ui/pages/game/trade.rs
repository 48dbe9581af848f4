//! One page with tabs: the hero and their pack and, at a checkpoint, the shop, the bank and paid travel.

mod items;
mod services;

use bevy::prelude::*;
use hollow_shared::{
    content::ItemRow,
    progress::{Appetite, Deal, Item, Refusal, Shards, Slot, stock_with},
    protocol::{Notice, Request},
    world::RoomKind,
};

use super::{boons, hero};
use crate::{
    config::Action,
    session::{self, NoticeReceived},
    state::{PlaySound, Step},
    ui::labels::refusal_text,
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, cover, row, spacer},
        menu::{Choice, back},
        page_stack::{Page, Pages, Tab},
    },
};

#[derive(Resource, Clone, Default, PartialEq)]
struct TradeState {
    /// The selected item, and the slot that it is worn in.
    chosen: Option<(Item, Option<Slot>)>,
    /// Why the last deal was refused.
    refusal: Option<Refusal>,
    /// What the last deal bought.
    bought: Option<Item>,
}

impl UiContext<'_> {
    pub fn item(&self, item: Item) -> &'static ItemRow {
        self.scene.content.tables().item(item)
    }

    pub fn item_text(&self, item: &ItemRow) -> String {
        self.i18n.own_or_message(item.text.as_ref(), &format!("item-{}-text", item.key)).unwrap_or_default()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<TradeState>().add_systems(Update, listen.in_set(Step::React));
}

fn listen(
    mut notices: MessageReader<NoticeReceived>,
    mut trade: ResMut<TradeState>,
    mut pages: ResMut<Pages>,
    mut sounds: MessageWriter<PlaySound>,
) {
    for NoticeReceived(notice) in notices.read() {
        match notice {
            Notice::DealRefused(refusal) => trade.refusal = Some(*refusal),
            Notice::Dealt(Deal::Travel(_)) => pages.close(Page::Trade(Tab::Travel)),
            Notice::Dealt(deal @ (Deal::Buy(_) | Deal::Sell(_) | Deal::Deposit(_) | Deal::Withdraw(_))) => {
                trade.bought = if let Deal::Buy(item) = deal { Some(*item) } else { None };
                sounds.write(PlaySound("buy"));
            }
            _ => {}
        }
    }
    if !matches!(pages.top(), Some(Page::Trade(_))) {
        *trade = default();
    }
}

fn dealing(deal: Deal) -> impl Fn(&mut World) + Send + Sync {
    move |world| {
        world.resource_mut::<TradeState>().refusal = None;
        session::request(world, Request::Deal(deal));
    }
}

pub fn page(tab: Tab) -> Element {
    let inputs = |ui: &UiContext| {
        let status = &ui.scene.status;
        let hero = (status.loadout.clone(), status.hp, status.stats, ui.view().map(|view| view.run().clone()));
        (hero, status.kit.clone(), status.shards, status.rations, status.trading, ui.get::<TradeState>().clone())
    };
    cover().rebuild_on(inputs, move |ui, (.., trade)| {
        let status = &ui.scene.status;
        let tabs = [
            (Tab::Hero, "hero-title"),
            (Tab::Boons, "boon-title"),
            (Tab::Pack, "trade-pack"),
            (Tab::Shop, "trade-shop"),
            (Tab::Bank, "trade-bank"),
            (Tab::Travel, "trade-travel"),
        ];
        let is_open = |tab: Tab| match tab {
            Tab::Hero | Tab::Boons | Tab::Pack => true,
            Tab::Shop | Tab::Bank => status.trading,
            Tab::Travel => status.trading && ui.scene.is_lit(),
        };
        let switches = tabs.into_iter().filter(|&(tab, _)| is_open(tab)).map(|(other, key)| {
            let choice = Choice::new(key, move |world| {
                *world.resource_mut::<TradeState>() = default();
                world.resource_mut::<Pages>().replace(Page::Trade(other));
            });
            // The boons and an empty pack have nothing to focus, and the first tab would look like the open one.
            let takes_focus = other == tab && (tab == Tab::Boons || tab == Tab::Pack && status.kit.pack.is_empty());
            let choice = if takes_focus { choice.preferred() } else { choice };
            ui.labelled(choice).padding(2.0, 0.0).children((other == tab).then(|| ui.underline()))
        });
        // The key that opens a tab also closes it.
        let opener = match tab {
            Tab::Hero => Action::Hero,
            Tab::Boons => Action::Boons,
            Tab::Pack => Action::Pack,
            Tab::Shop | Tab::Bank | Tab::Travel => Action::Interact,
        };
        let close = ui.labelled(Choice::new("menu-back", back).hotkey(ui.settings.keys.key(opener)));
        let body = match tab {
            Tab::Hero => hero::page(ui),
            Tab::Boons => boons::page(ui),
            Tab::Pack => items::pack(ui, &trade),
            Tab::Shop => items::shop(ui, &trade),
            Tab::Bank => services::bank(ui),
            Tab::Travel => services::travel(ui),
        };
        let refusal = trade.refusal.map(|refusal| refusal_text(ui.i18n, refusal));
        let purse = row(7.0).children([
            ui.icon("shard", 16.0),
            ui.strong(status.shards.to_string(), 15.0),
            ui.icon("bank", 16.0).style(|node| node.margin.left = px(8)),
            ui.muted(ui.tr("trade-bank"), 13.0),
            ui.strong(status.kit.bank.to_string(), 15.0),
            spacer(),
            match (refusal, trade.bought) {
                (Some(refusal), _) => ui.strong(refusal, 14.0).coloured(ui.palette.ember),
                (_, Some(item)) => ui
                    .strong(ui.tr_with("trade-bought", &[("item", &ui.i18n.item(ui.item(item)))]), 14.0)
                    .coloured(ui.palette.leaf),
                _ if tab == Tab::Shop => ui.plain(greeting(ui), 14.0).coloured(ui.palette.gold),
                _ => ui.muted(appetite_text(ui), 14.0),
            },
        ]);
        let body = body.style(|node| node.height = px(216));
        let eyebrow = if matches!(tab, Tab::Hero | Tab::Boons | Tab::Pack) { "title-vault" } else { "trade-merchant" };
        ui.dialog(820.0, eyebrow, tabs[tab as usize].1, [purse, body, ui.side_by_side(switches.chain([close]))])
    })
}

fn appetite_text(ui: &UiContext) -> String {
    let rules = &ui.scene.content.rules.hunger;
    let damage = if ui.appetite() == Appetite::Starving { rules.starving_damage } else { rules.hungry_damage };
    ui.tr_with(&format!("appetite-{}-text", ui.appetite().key()), &[("percent", &((1.0 - damage) * 100.0).round())])
}

/// What the merchant says, to suit the hero and the place.
fn greeting(ui: &UiContext) -> String {
    let status = &ui.scene.status;
    let cheapest =
        stock_with(&ui.scene.room, ui.scene.content).map(|item| ui.item(item).price).min().unwrap_or_default();
    ui.tr(if wealth(ui) < cheapest {
        "trade-says-poor"
    } else if status.hp < status.stats.max_hp / 2.0 {
        "trade-says-hurt"
    } else if ui.appetite() != Appetite::Fed {
        "trade-says-hungry"
    } else if ui.scene.room.kind == RoomKind::Start {
        "trade-says-hearth"
    } else {
        "trade-says-deep"
    })
}

/// All that the hero can pay with: the shards in hand and those in the bank.
fn wealth(ui: &UiContext) -> Shards {
    Shards(ui.scene.status.shards.0.saturating_add(ui.scene.status.kit.bank.0))
}

fn priced(ui: &UiContext, key: &str, price: Shards, deal: Deal) -> Element {
    ui.button(key, dealing(deal))
        .children([ui.icon("shard", 16.0), ui.text(price.to_string(), FontFace::Strong, 15.0, ui.palette.gold)])
}
