//! The overlay after a clear: three cards, and the exit that the chosen one leads through.

use bevy::prelude::*;
use hollow_shared::{
    combat::ActorId,
    progress::{Card, Offer},
    world::Direction,
};

use crate::{
    app::{Screen, Step},
    autoplay::Autoplay,
    chart::Chart,
    input::Device,
    link::Link,
    scene::Stage,
    ui::{
        Choice, Page, Pages,
        element::{El, column, cover, row},
        kit::{Face, Kit},
    },
};

/// Time to see the last enemy fall, and to stop pressing attack, before the overlay opens.
const BREATH_SECONDS: f32 = 0.9;
/// A friend who vanishes this near an exit has taken it.
const AT_EXIT: f32 = 1.6;

#[derive(Resource, Default)]
struct Choosing {
    visit: u32,
    /// The player's own choice of exit, where they have made one. `Some(None)` is to stay.
    exit: Option<Option<Direction>>,
    /// The exit that a friend last took.
    followed: Option<Direction>,
    friends: Vec<(ActorId, Vec2)>,
    owed: u32,
    /// Seconds until the overlay opens by itself.
    due: Option<f32>,
}

impl Choosing {
    /// The player's choice, or else the party's, or else onward.
    fn exit(&self, stage: &Stage) -> Option<Direction> {
        let onward = stage.via.into_iter().chain([Direction::North]).chain(Direction::ALL);
        let mut onward = onward.filter(|&way| stage.room.aperture(way).is_some() && stage.room.cell.is_outward(way));
        self.exit.unwrap_or_else(|| self.followed.or_else(|| onward.next()))
    }
}

/// A card's icon, and the messages for its name and effect.
pub fn card_facts(card: Card) -> (&'static str, &'static str, &'static str) {
    match card {
        Card::Blade => ("sword", "card-blade", "card-blade-effect"),
        Card::Vitality => ("vitality", "card-vitality", "card-vitality-effect"),
        Card::Stride => ("boot", "card-stride", "card-stride-effect"),
        Card::Mend => ("heart", "card-mend", "card-mend-effect"),
        Card::Purse => ("shard", "card-purse", "card-purse-effect"),
        Card::Ration => ("ration", "card-ration", "card-ration-effect"),
        _ => ("star", "card-unknown", "card-unknown-effect"),
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Choosing>()
        .add_systems(OnEnter(Screen::Playing), |mut choosing: ResMut<Choosing>| *choosing = default());
    app.add_systems(Update, (watch_friends, offer).chain().in_set(Step::React).run_if(in_state(Screen::Playing)));
}

fn watch_friends(mut choosing: ResMut<Choosing>, stage: Res<Stage>, chart: Res<Chart>) {
    if choosing.visit != stage.visit {
        *choosing = Choosing { visit: stage.visit, owed: choosing.owed, ..default() };
    }
    choosing.followed = chart.party_exit(stage.room.cell).or(choosing.followed);
    let friends = stage.friends().map(|part| (part.actor.id, part.actor.position)).collect();
    for (_, at) in
        std::mem::replace(&mut choosing.friends, friends).into_iter().filter(|friend| stage.part(friend.0).is_none())
    {
        let near = |way: &Direction| {
            stage.room.aperture(*way).is_some_and(|spot| stage.room.tiles.centre(spot).distance(at) < AT_EXIT)
        };
        choosing.followed = Direction::ALL.into_iter().find(near).or(choosing.followed);
    }
}

fn offer(
    mut choosing: ResMut<Choosing>,
    mut pages: ResMut<Pages>,
    stage: Res<Stage>,
    autoplay: Option<Res<Autoplay>>,
    time: Res<Time<Real>>,
) {
    let status = &stage.status;
    if std::mem::replace(&mut choosing.owed, status.owed) < status.owed {
        choosing.due = Some(BREATH_SECONDS);
    }
    choosing.exit = autoplay.as_ref().and_then(|ai| ai.choice()).or(choosing.exit);
    choosing.due = choosing.due.map(|seconds| seconds - time.delta_secs());
    if status.offer.is_none() || status.held || status.is_fallen() {
        return pages.close(Page::Cards);
    }
    if pages.top().is_none()
        && autoplay
            .map_or_else(|| choosing.due.take_if(|seconds| *seconds <= 0.0).is_some(), |ai| ai.choice().is_some())
    {
        pages.open(Page::Cards);
    }
}

pub fn page() -> El {
    let facts = |kit: &Kit| (kit.stage.status.offer, kit.stage.status.owed, kit.get::<Choosing>().exit(kit.stage));
    cover().showing(facts, |kit, (offer, owed, exit)| {
        offer.map_or_else(El::default, |offer| overlay(kit, offer, owed, exit))
    })
}

fn overlay(kit: &Kit, offer: Offer, owed: u32, exit: Option<Direction>) -> El {
    let (eyebrow, title) =
        if offer.is_from_boss() { ("clear-boss-eyebrow", "clear-boss") } else { ("clear-eyebrow", "clear-title") };
    let summary = kit.tell("clear-summary", &[("shards", &kit.stage.status.shards), ("depth", &offer.depth)]);
    let summary = match owed {
        1 => format!("{summary} · {}", kit.words.room(&kit.stage.room)),
        _ => format!("{summary} · {}", kit.tell("clear-owed", &[("count", &owed)])),
    };
    // With more picks owed, the hero stays for the next.
    let leaving = exit.filter(|_| owed == 1);
    let cards = offer.cards.into_iter().zip([KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3]).enumerate().map(
        |(index, (card, key))| {
            let (icon, name, effect) = card_facts(card);
            let pick = move |world: &mut World| {
                if let Some(mut link) = world.get_resource_mut::<Link>()
                    && let Some(request) = link.view().map(|view| view.pick(card, leaving))
                {
                    link.request(request);
                }
            };
            let number = (kit.device() == Device::Keyboard).then(|| kit.keycap(&(index + 1).to_string()).pin(7.0, 7.0));
            let face = kit.focusable(Choice::new(name, pick).hotkey(key)).centred().padding(6.0, kit.fit(20.0, 10.0));
            face.style(|node| (node.flex_direction, node.row_gap) = (FlexDirection::Column, px(kit.fit(8.0, 4.0))))
                .children(number)
                .children([
                    kit.icon(icon, kit.fit(64.0, 48.0)),
                    kit.title(kit.say(name), 20.0),
                    kit.text(kit.say(effect), Face::Strong, 14.0, kit.palette.gold),
                ])
        },
    );
    let ways = [Direction::North, Direction::East, Direction::South, Direction::West, Direction::Up, Direction::Down];
    let exits = ways.into_iter().filter(|&way| kit.stage.room.aperture(way).is_some()).map(|way| {
        let (mark, colour) = kit.exit_mark(way);
        let chosen = exit == Some(way);
        let choice = Choice::new(way.word(), move |world| {
            world.resource_mut::<Choosing>().exit = Some((!chosen).then_some(way))
        });
        let label = kit.strong(kit.say(&format!("way-{}", way.word())), 14.0).coloured(if chosen {
            kit.palette.teal
        } else {
            kit.palette.muted
        });
        let underline = chosen.then(|| kit.underline());
        let chip = kit.focusable(choice).centred().padding(0.0, 0.0).style(|node| node.column_gap = px(6));
        chip.children([kit.text(mark, Face::Strong, 15.0, colour), label]).children(underline)
    });
    let chests = Some(kit.stage.shut_chests().count()).filter(|count| *count > 0).map(|count| {
        let left = kit.tell("clear-chests", &[("count", &count)]);
        [kit.icon("chest", 16.0), kit.text(left, Face::Strong, 14.0, kit.palette.gold)]
    });
    let heading = kit.eyebrow(&kit.say(if exit.is_some() { "clear-exit" } else { "clear-no-exit" }), kit.palette.muted);
    kit.sheet(
        680.0,
        eyebrow,
        title,
        [
            column(2.0).centred().children([kit.plain(kit.say("clear-text"), 16.0), kit.muted(summary, 14.0)]),
            kit.side_by_side(cards),
            column(5.0).children([row(0.0).centred().child(heading), kit.side_by_side(exits)]),
            kit.back("clear-stay").children(chests.into_iter().flatten()),
        ],
    )
}
