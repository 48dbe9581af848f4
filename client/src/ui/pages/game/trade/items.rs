//! The pack and the shop: a grid of items beside the details of the chosen one.

use bevy::prelude::*;
use hollow_shared::progress::{self, Deal, Item, Slot};

use super::{TradeState, dealing, priced, wealth};
use crate::ui::{
    labels::icon_of,
    pages::game::hero::figures,
    toolkit::{
        context::{FontFace, UiContext},
        element::{Element, column, cover, row, spacer},
        menu::Choice,
    },
};

const GRID_WIDTH: f32 = 6.0 * 68.0;

/// One cell of the item grid: the item's icon, if there is one, above a caption.
fn square(
    ui: &UiContext,
    id: String,
    held: Option<(Item, Option<Slot>)>,
    caption: Element,
    shown: Option<(Item, Option<Slot>)>,
) -> Element {
    let Some((item, _)) = held else {
        let socket = column(0.0).size(63.0, 68.0).centred().fill(ui.palette.night);
        return socket.border(1.0, ui.palette.trim.with_alpha(0.15)).child(caption);
    };
    let choice =
        Choice::new(id, move |world| *world.resource_mut::<TradeState>() = TradeState { chosen: held, ..default() });
    let square = ui
        .focusable(choice)
        .padding(0.0, 0.0)
        .size(63.0, 68.0)
        .centred()
        .style(|node| (node.flex_direction, node.row_gap) = (FlexDirection::Column, px(2)));
    square
        .children([ui.icon(icon_of(&ui.item(item).look), 34.0), caption])
        .children((held == shown).then(|| ui.underline()))
}

fn item_grid(
    ui: &UiContext,
    squares: impl IntoIterator<Item = Element>,
    item: Option<Item>,
    deals: Vec<Element>,
) -> Element {
    let grid = row(5.0).width(GRID_WIDTH).children(squares);
    let grid = grid.style(|node| {
        (node.flex_wrap, node.row_gap, node.align_content) = (FlexWrap::Wrap, px(5), AlignContent::Start)
    });
    let about = match item {
        Some(item) => vec![
            ui.title(ui.i18n.item(ui.item(item)), 20.0),
            ui.muted(ui.item_text(ui.item(item)), 14.0).wrapped(Justify::Left),
        ],
        None => vec![ui.muted(ui.tr("trade-empty"), 14.0).wrapped(Justify::Left)],
    };
    let compared = item.and_then(|item| comparison(ui, item));
    let detail = column(4.0).grow().children(about).children(compared).children([spacer(), ui.side_by_side(deals)]);
    row(12.0).style(|node| node.align_items = AlignItems::Stretch).children([grid, detail])
}

/// How wearing an item would change the hero's numbers, and what it would replace.
fn comparison(ui: &UiContext, item: Item) -> Option<Element> {
    let status = &ui.scene.status;
    let worn = status.kit.worn[ui.item(item).slot? as usize];
    if worn == Some(item) {
        return Some(ui.iconed("person", ui.plain(ui.tr("trade-worn"), 13.0)));
    }
    let changes = figures(ui, &status.stats)
        .into_iter()
        .zip(figures(ui, &status.stats.after_swap_with(worn, item, ui.scene.content)));
    let changes = changes.filter(|(now, then)| now.3 != then.3).map(|((icon, key, now, before), (.., then, after))| {
        let (mark, colour) = if then > now { ("▲", ui.palette.leaf) } else { ("▼", ui.palette.ember) };
        let change = ui.text(format!("{before} → {after} {mark}"), FontFace::Strong, 13.0, colour);
        row(6.0).children([ui.icon(icon, 16.0), ui.muted(ui.tr(key), 13.0), spacer(), change])
    });
    let replaced =
        worn.map(|worn| ui.muted(ui.tr_with("trade-replaces", &[("item", &ui.i18n.item(ui.item(worn)))]), 13.0));
    Some(column(1.0).children(replaced).children(changes))
}

pub(super) fn pack(ui: &UiContext, trade: &TradeState) -> Element {
    let status = &ui.scene.status;
    let own = &ui.scene.status.kit;
    let worn = Slot::ALL
        .map(|slot| (own.worn[slot as usize].map(|item| (item, Some(slot))), ui.tr(&format!("slot-{}", slot.key()))));
    let counted = [(Item::RATION, status.rations), (Item::KEY, own.keys.into())];
    let counted = counted.map(|(item, count)| {
        (
            (count > 0).then_some((item, None)),
            if count > 0 { format!("× {count}") } else { ui.i18n.item(ui.item(item)) },
        )
    });
    let carried = (0..progress::Kit::PACK).map(|index| (own.pack.get(index).map(|&item| (item, None)), String::new()));
    let all: Vec<_> = worn.into_iter().chain(counted).chain(carried).collect();
    let chosen = all
        .iter()
        .map(|entry| entry.0)
        .find(|held| held.is_some() && *held == trade.chosen)
        .or(all.iter().map(|entry| entry.0).find(Option::is_some))
        .flatten();
    let deals = match chosen {
        None => Vec::new(),
        Some((_, Some(slot))) => vec![ui.button("trade-unequip", dealing(Deal::Unequip(slot)))],
        Some((item, None)) => {
            let employ = ui
                .item(item)
                .slot
                .map(|_| ("trade-equip", Deal::Equip(item)))
                .or(ui.item(item).is_food().then_some(("trade-eat", Deal::Eat(item))));
            let part = if status.trading {
                priced(ui, "trade-sell", ui.item(item).resale(&ui.scene.content.rules), Deal::Sell(item))
            } else {
                ui.button("trade-drop", dealing(Deal::Drop(item)))
            };
            employ.map(|(key, deal)| ui.button(key, dealing(deal))).into_iter().chain([part]).collect()
        }
    };
    let is_empty: Vec<bool> = all.iter().map(|entry| entry.0.is_none()).collect();
    let mut squares: Vec<Element> = all
        .into_iter()
        .enumerate()
        .map(|(index, (held, caption))| square(ui, format!("held {index}"), held, ui.muted(caption, 11.0), chosen))
        .collect();
    // An empty slot shows what goes there. With no other weapon, the hero has the sword.
    for (index, icon) in
        ["sword", "leather", "eel-charm", "ration", "key"].into_iter().enumerate().filter(|&(index, _)| is_empty[index])
    {
        let is_sword = index == Slot::Weapon as usize;
        let picture =
            ui.icon(icon, 34.0).children((!is_sword).then(|| cover().fill(ui.palette.night.with_alpha(0.93))));
        let slot = std::mem::take(&mut squares[index]);
        squares[index] = slot.style(|node| node.flex_direction = FlexDirection::ColumnReverse).child(picture);
    }
    // The worn gear, rations and keys fill the first row, with one gap.
    squares.insert(Slot::ALL.len(), Element::default().size(63.0, 68.0));
    item_grid(ui, squares, chosen.map(|chosen| chosen.0), deals)
}

pub(super) fn shop(ui: &UiContext, trade: &TradeState) -> Element {
    let stock = || progress::stock_with(&ui.scene.room, ui.scene.content);
    let chosen = trade.chosen.or(stock().next().map(|item| (item, None)));
    let squares = stock().map(|item| {
        let is_affordable = ui.item(item).price <= wealth(ui);
        let price = ui.strong(ui.item(item).price.to_string(), 12.0);
        let price =
            price.coloured(if is_affordable { ui.palette.gold } else { ui.palette.blood.mix(&Color::WHITE, 0.25) });
        let veil = (!is_affordable)
            .then(|| cover().fill(ui.palette.panel.with_alpha(0.8)).style(|node| node.height = percent(68)));
        square(ui, format!("ware {}", ui.item(item).key), Some((item, None)), price, chosen).children(veil)
    });
    let buy =
        chosen.map(|(item, _)| match ui.item(item).price.0.checked_sub(wealth(ui).0).filter(|&short| short > 0) {
            Some(short) => {
                let text = ui.strong(ui.tr_with("trade-short", &[("count", &short)]), 14.0).coloured(ui.palette.ember);
                row(0.0).centred().padding(0.0, 9.0).border(1.0, ui.palette.trim.with_alpha(0.3)).child(text)
            }
            None => priced(ui, "trade-buy", ui.item(item).price, Deal::Buy(item)),
        });
    item_grid(ui, squares, chosen.map(|chosen| chosen.0), buy.into_iter().collect())
}
