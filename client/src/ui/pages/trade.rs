//! The hero's pack and, at a checkpoint, the shop, the bank and paid travel.

use bevy::prelude::*;
use hollow_shared::{
    progress::{self, Deal, Item, Shards, Slot},
    protocol::{Notice, Request},
};

use crate::{
    app::Step,
    input::Action,
    link::{self, Heard},
    sound::Sound,
    ui::{
        Choice, Page, Pages,
        element::{El, column, cover, row, spacer},
        kit::{Face, Kit},
    },
};

const GRID_WIDTH: f32 = 6.0 * 68.0;

/// One side of the counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Pack,
    Shop,
    Bank,
    Travel,
}

#[derive(Resource, Clone, Default, PartialEq)]
struct Counter {
    /// The thing being looked at, and the slot that it is worn in.
    chosen: Option<(Item, Option<Slot>)>,
    /// Why the last deal was refused.
    refusal: Option<&'static str>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Counter>().add_systems(Update, listen.in_set(Step::React));
}

fn listen(
    mut heard: MessageReader<Heard>,
    mut counter: ResMut<Counter>,
    mut pages: ResMut<Pages>,
    mut sounds: MessageWriter<Sound>,
) {
    for Heard(notice) in heard.read() {
        match notice {
            Notice::DealRefused(refusal) => counter.refusal = Some(refusal.key()),
            Notice::Dealt(Deal::Travel(_)) => pages.close(Page::Trade(Tab::Travel)),
            Notice::Dealt(Deal::Buy(_) | Deal::Sell(_) | Deal::Deposit(_) | Deal::Withdraw(_)) => {
                _ = sounds.write(Sound("buy"))
            }
            _ => {}
        }
    }
    if !matches!(pages.top(), Some(Page::Trade(_))) {
        *counter = default();
    }
}

fn dealing(deal: Deal) -> impl Fn(&mut World) + Send + Sync {
    move |world| {
        world.resource_mut::<Counter>().refusal = None;
        link::request(world, Request::Deal(deal));
    }
}

pub fn page(tab: Tab) -> El {
    let facts = |kit: &Kit| {
        let status = &kit.stage.status;
        (status.kit.clone(), status.shards, status.rations, status.trading, kit.get::<Counter>().clone())
    };
    cover().showing(facts, move |kit, (.., counter)| {
        let status = &kit.stage.status;
        let tabs = [
            (Tab::Pack, "trade-pack"),
            (Tab::Shop, "trade-shop"),
            (Tab::Bank, "trade-bank"),
            (Tab::Travel, "trade-travel"),
        ];
        let switches = tabs.into_iter().filter(|_| status.trading).map(|(other, key)| {
            kit.button(key, move |world| {
                *world.resource_mut::<Counter>() = default();
                world.resource_mut::<Pages>().replace(Page::Trade(other));
            })
            .children((other == tab).then(|| kit.underline()))
        });
        let close = kit.labelled(Choice::new("menu-back", super::back).hotkey(kit.settings.keys.key(Action::Pack)));
        let body = match tab {
            Tab::Pack => pack(kit, &counter),
            Tab::Shop => shop(kit, &counter),
            Tab::Bank => bank(kit),
            Tab::Travel => travel(kit),
        };
        let refusal = counter
            .refusal
            .map(|key| kit.words.find(&format!("refusal-{key}"), &[]).unwrap_or_else(|| kit.say("refusal-no-use")));
        let purse = row(7.0).children([
            kit.icon("shard", 16.0),
            kit.strong(status.shards.to_string(), 15.0),
            kit.icon("bank", 16.0),
            kit.strong(status.kit.bank.to_string(), 15.0),
            spacer(),
            match refusal {
                Some(refusal) => kit.strong(refusal, 14.0).coloured(kit.palette.ember),
                None => kit.muted(kit.say(&format!("appetite-{}-text", status.kit.appetite().key())), 14.0),
            },
        ]);
        let body = body.style(|node| node.height = px(216));
        kit.sheet(780.0, "title-vault", tabs[tab as usize].1, [purse, body, kit.side_by_side(switches.chain([close]))])
    })
}

/// A square that shows an item, if it holds one, over a caption.
fn square(
    kit: &Kit,
    id: String,
    held: Option<(Item, Option<Slot>)>,
    caption: String,
    shown: Option<(Item, Option<Slot>)>,
) -> El {
    let caption = kit.muted(caption, 11.0);
    let Some((item, _)) = held else {
        return column(0.0).size(63.0, 68.0).centred().border(1.0, kit.palette.trim.with_alpha(0.15)).child(caption);
    };
    let choice =
        Choice::new(id, move |world| *world.resource_mut::<Counter>() = Counter { chosen: held, refusal: None });
    let square = kit
        .focusable(choice)
        .padding(0.0, 0.0)
        .size(63.0, 68.0)
        .centred()
        .style(|node| (node.flex_direction, node.row_gap) = (FlexDirection::Column, px(2)));
    square
        .children([kit.icon(item.key(), 34.0), caption.coloured(kit.palette.gold)])
        .children((held == shown).then(|| kit.underline()))
}

fn counter_top(kit: &Kit, squares: impl IntoIterator<Item = El>, item: Option<Item>, deals: Vec<El>) -> El {
    let grid = row(5.0).width(GRID_WIDTH).children(squares);
    let grid = grid.style(|node| {
        (node.flex_wrap, node.row_gap, node.align_content) = (FlexWrap::Wrap, px(5), AlignContent::Start)
    });
    let about = match item {
        Some(item) => vec![
            kit.title(kit.words.item(item), 19.0),
            kit.muted(kit.words.find(&format!("item-{}-text", item.key()), &[]).unwrap_or_default(), 14.0)
                .wrapped(Justify::Left),
        ],
        None => vec![kit.muted(kit.say("trade-empty"), 14.0).wrapped(Justify::Left)],
    };
    let detail = column(5.0).grow().children(about).child(spacer()).children(deals);
    row(12.0).style(|node| node.align_items = AlignItems::Stretch).children([grid, detail])
}

fn priced(kit: &Kit, key: &str, price: Shards, deal: Deal) -> El {
    kit.button(key, dealing(deal))
        .children([kit.icon("shard", 16.0), kit.text(price.to_string(), Face::Strong, 15.0, kit.palette.gold)])
}

fn pack(kit: &Kit, counter: &Counter) -> El {
    let (status, own) = (&kit.stage.status, &kit.stage.status.kit);
    let worn = Slot::ALL
        .map(|slot| (own.worn[slot as usize].map(|item| (item, Some(slot))), kit.say(&format!("slot-{}", slot.key()))));
    let counted = [(Item::RATION, status.rations), (Item::KEY, own.keys.into())];
    let counted = counted.map(|(item, count)| {
        ((count > 0).then_some((item, None)), if count > 0 { format!("× {count}") } else { kit.words.item(item) })
    });
    let carried = (0..progress::Kit::PACK).map(|index| (own.pack.get(index).map(|&item| (item, None)), String::new()));
    let all: Vec<_> = worn.into_iter().chain(counted).chain(carried).collect();
    let chosen = all
        .iter()
        .map(|entry| entry.0)
        .find(|held| held.is_some() && *held == counter.chosen)
        .or(all.iter().map(|entry| entry.0).find(Option::is_some))
        .flatten();
    let deals = match chosen {
        None => Vec::new(),
        Some((_, Some(slot))) => vec![kit.button("trade-unequip", dealing(Deal::Unequip(slot)))],
        Some((item, None)) => {
            let employ = item
                .slot()
                .map(|_| ("trade-equip", Deal::Equip(item)))
                .or(item.is_food().then_some(("trade-eat", Deal::Eat(item))));
            let part = match status.trading {
                true => priced(kit, "trade-sell", item.resale(), Deal::Sell(item)),
                false => kit.button("trade-drop", dealing(Deal::Drop(item))),
            };
            employ.map(|(key, deal)| kit.button(key, dealing(deal))).into_iter().chain([part]).collect()
        }
    };
    let mut squares: Vec<El> = all
        .into_iter()
        .enumerate()
        .map(|(index, (held, caption))| square(kit, format!("held {index}"), held, caption, chosen))
        .collect();
    // What is worn and counted has the first row to itself.
    squares.insert(Slot::ALL.len(), El::default().size(63.0, 68.0));
    counter_top(kit, squares, chosen.map(|chosen| chosen.0), deals)
}

fn shop(kit: &Kit, counter: &Counter) -> El {
    let stock = || progress::stock(&kit.stage.room);
    let chosen = counter.chosen.or(stock().next().map(|item| (item, None)));
    let squares = stock()
        .map(|item| square(kit, format!("ware {}", item.key()), Some((item, None)), item.price().to_string(), chosen));
    let buy = chosen.map(|(item, _)| priced(kit, "trade-buy", item.price(), Deal::Buy(item)));
    counter_top(kit, squares, chosen.map(|chosen| chosen.0), buy.into_iter().collect())
}

fn bank(kit: &Kit) -> El {
    let (carried, banked) = (kit.stage.status.shards, kit.stage.status.kit.bank);
    let half = |shards: Shards| Shards(shards.0.div_ceil(2));
    let offer = |key, shards, deal: fn(Shards) -> Deal| priced(kit, key, shards, deal(shards));
    column(8.0).style(|node| node.justify_content = JustifyContent::Center).children([
        kit.paragraph(kit.say("trade-bank-text")),
        kit.side_by_side([
            offer("trade-deposit", carried, Deal::Deposit),
            offer("trade-deposit-half", half(carried), Deal::Deposit),
        ]),
        kit.side_by_side([
            offer("trade-withdraw", banked, Deal::Withdraw),
            offer("trade-withdraw-half", half(banked), Deal::Withdraw),
        ]),
    ])
}

fn travel(kit: &Kit) -> El {
    let here = kit.stage.room.cell;
    let ways = kit.stage.status.kit.checkpoints().filter(|&cell| cell != here).map(|cell| {
        let name = if cell.depth().0 == 0 {
            kit.say("room-start")
        } else {
            kit.tell("room-number", &[("depth", &cell.depth())])
        };
        let way = kit
            .focusable(Choice::new(format!("to {cell}"), dealing(Deal::Travel(cell))))
            .style(|node| (node.width, node.min_height) = (percent(49.3), px(34)));
        let fare = kit.text(progress::fare(here, cell).to_string(), Face::Strong, 15.0, kit.palette.gold);
        way.children([
            kit.icon("flame", 16.0),
            kit.strong(name, 15.0),
            kit.muted(cell.to_string(), 12.0),
            spacer(),
            kit.icon("shard", 16.0),
            fare,
        ])
    });
    let ways = row(0.0).children(ways).style(|node| {
        (node.flex_wrap, node.row_gap, node.justify_content) = (FlexWrap::Wrap, px(4), JustifyContent::SpaceBetween)
    });
    column(6.0).children([kit.paragraph(kit.say("trade-travel-text")), ways])
}
