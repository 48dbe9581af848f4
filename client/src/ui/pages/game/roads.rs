//! The page of the six roads, with tabs for the keeper, the seals, the waygates and the hero's feats.

mod feats;
pub mod news;
pub mod sites;

use bevy::prelude::*;
use hollow_shared::{
    progress::Refusal,
    protocol::{
        Notice, Request,
        roads::{Foe, RoadRequest},
    },
    saga::Side,
    world::{Cell, Depth, Direction},
};

use crate::{
    config::Action,
    scene::Site,
    session::{self, NoticeReceived},
    state::Step,
    ui::{
        labels::refusal_text,
        roads::road_place,
        toolkit::{
            context::{FontFace, UiContext},
            element::{Element, column, cover, row, spacer},
            menu::{Choice, back},
            page_stack::{Page, Pages, RoadsTab},
            widgets::clipped,
        },
    },
};

const GATES_A_SHEET: usize = 8;

#[derive(Resource, Clone, Copy, Default, PartialEq)]
struct RoadsPage {
    /// Which part of a long list is shown.
    sheet: usize,
    /// Why the last request was refused.
    refusal: Option<Refusal>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<RoadsPage>().add_plugins(news::plugin).add_systems(Update, listen.in_set(Step::React));
}

fn listen(mut notices: MessageReader<NoticeReceived>, mut page: ResMut<RoadsPage>, pages: Res<Pages>) {
    for NoticeReceived(notice) in notices.read() {
        if let Notice::DealRefused(refusal) = notice {
            page.refusal = Some(*refusal);
        }
    }
    if !matches!(pages.top(), Some(Page::Roads(_))) {
        *page = default();
    }
}

fn requesting(request: RoadRequest) -> impl Fn(&mut World) + Send + Sync {
    move |world| {
        world.resource_mut::<RoadsPage>().refusal = None;
        session::request(world, Request::Roads(request));
    }
}

/// A button that closes the pages and begins a fight. It joins the party's, if they are at it already.
fn challenge_button(ui: &UiContext, key: &str, foe: Foe) -> Element {
    let is_joining = ui.scene.sites.as_ref().is_some_and(|sites| sites.party_challenge == Some(foe));
    let choice = Choice::new(if is_joining { "roads-join" } else { key }, move |world| {
        world.resource_mut::<Pages>().clear();
        requesting(RoadRequest::Challenge(foe))(world);
    });
    ui.labelled(choice.preferred()).child(ui.icon("sword", 16.0))
}

fn risk_text(ui: &UiContext) -> String {
    ui.tr_with("roads-risk", &[("health", &ui.health())])
}

/// The key that opened the page also closes it.
fn close_button(ui: &UiContext, key: &str) -> Element {
    ui.labelled(Choice::new(key, back).hotkey(ui.settings.keys.key(Action::Interact)))
}

/// Lays the items of the present sheet out in columns, with a button for the next sheet if there are more.
fn sheet<T>(ui: &UiContext, items: &[T], [columns, count]: [usize; 2], cell: impl Fn(&T) -> Element) -> Element {
    let sheets = items.len().div_ceil(count).max(1);
    let number = ui.get::<RoadsPage>().sheet % sheets;
    let sized = |item| cell(item).style(|node| node.width = percent(100.0 / columns as f32 - 0.7));
    let grid = row(6.0).children(items.iter().skip(number * count).take(count).map(sized)).style(|node| {
        (node.flex_wrap, node.row_gap, node.align_items) = (FlexWrap::Wrap, px(4), AlignItems::Stretch);
    });
    let more = (sheets > 1).then(|| {
        let button = ui.button("world-more", |world| world.resource_mut::<RoadsPage>().sheet += 1);
        let button = button.style(|node| node.min_height = px(30));
        row(0.0).centred().child(button.child(ui.muted(format!("{} / {sheets}", number + 1), 13.0)))
    });
    column(4.0).child(grid).children(more)
}

pub fn page(tab: RoadsTab) -> Element {
    let inputs = |ui: &UiContext| {
        let roads = ui.roads();
        let world = (roads.overview.clone(), roads.gates.clone(), ui.scene.sites.clone());
        (world, roads.career.clone(), ui.scene.status.kit.clone(), *ui.get::<RoadsPage>())
    };
    cover().rebuild_on(inputs, move |ui, (.., state)| {
        let tabs = [
            (RoadsTab::Keeper, "roads-keeper"),
            (RoadsTab::Seals, "roads-seals"),
            (RoadsTab::Gates, "roads-gates"),
            (RoadsTab::Feats, "roads-feats"),
        ];
        let is_open = |other| other != RoadsTab::Keeper || ui.scene.site(Site::Keeper).is_some();
        let switches = tabs.into_iter().filter(|&(other, _)| is_open(other)).map(|(other, key)| {
            let choice = Choice::new(key, move |world| {
                *world.resource_mut::<RoadsPage>() = default();
                world.resource_mut::<Pages>().replace(Page::Roads(other));
            });
            let takes_focus = other == tab && !(tab == RoadsTab::Seals && has_last_fight_here(ui));
            let choice = if takes_focus { choice.preferred() } else { choice };
            ui.labelled(choice).padding(2.0, 0.0).children((other == tab).then(|| ui.underline()))
        });
        let body = match tab {
            RoadsTab::Keeper => keeper(ui),
            RoadsTab::Seals => seals(ui),
            RoadsTab::Gates => gates(ui),
            RoadsTab::Feats => feats::list(ui),
        };
        let refusal = state.refusal.map(|refusal| refusal_text(ui.i18n, refusal));
        let refusal = refusal.map(|text| ui.strong(text, 14.0).coloured(ui.palette.ember).pin(-24.0, 24.0));
        let body = [
            body.style(|node| node.height = px(240)),
            ui.side_by_side(switches.chain([close_button(ui, "menu-back")])),
        ];
        ui.dialog(820.0, "roads-title", tabs[tab as usize].1, body.into_iter().chain(refusal))
    })
}

fn keeper(ui: &UiContext) -> Element {
    let intro = ui.scene.content.story.intro.iter().map(|line| ui.plain(ui.i18n.of(line), 15.0));
    let remarks = ui
        .roads()
        .remarks(ui.scene.content)
        .map(|remark| ui.plain(ui.i18n.of(&remark.text), 15.0).coloured(ui.palette.gold));
    let lines = column(9.0).children(intro.chain(remarks).map(|line| line.wrapped_at(660.0)));
    row(18.0).style(|node| node.overflow = Overflow::clip_y()).children([ui.icon("keeper", 64.0), lines])
}

fn has_last_fight_here(ui: &UiContext) -> bool {
    let is_fought = ui.scene.sites.as_ref().is_some_and(|sites| sites.party_challenge == Some(Foe::LastBoss));
    ui.scene.site(Site::Stone).is_some() && (is_fought || ui.roads().career.last_fight.is_some())
}

fn seals(ui: &UiContext) -> Element {
    let roads = ui.roads();
    let mut seals: Vec<(Cell, u8)> = roads.next_seals().collect();
    let order = [Direction::North, Direction::South, Direction::West, Direction::East, Direction::Up, Direction::Down];
    seals.sort_by_key(|seal| order.iter().position(|&way| seal.0.road() == Some(way)));
    let ring = seals.iter().map(|seal| seal.0.depth()).min().unwrap_or_default();
    let grid = sheet(ui, &seals, [2, 6], |&(cell, health)| {
        // A road that is ahead shows its broken seal of this ring, and then the gauge of its next one.
        let is_ahead = cell.depth() > ring;
        let shown = cell.road().filter(|_| is_ahead).and_then(|road| Cell::on_road(road, ring)).unwrap_or(cell);
        let note =
            is_ahead.then(|| ui.text(format!("✓ {}", ui.tr("roads-broken")), FontFace::Strong, 12.0, ui.palette.gold));
        let name = row(6.0).child(clipped(ui.strong(road_place(ui.i18n, shown), 13.0))).children(note);
        let next = is_ahead.then(|| ui.muted(ui.tr_with("roads-next-seal", &[("depth", &cell.depth())]), 12.0));
        let meter = ui.meter(6.0, [ui.palette.arcane, ui.palette.blood], move |_| f32::from(health) / 100.0).grow();
        let lines = column(1.0)
            .grow()
            .children([name, row(6.0).children(next).children([meter, ui.muted(format!("{health}%"), 12.0)])]);
        row(8.0).padding(8.0, 3.0).border(1.0, ui.palette.trim.with_alpha(0.4)).children([ui.icon("seal", 32.0), lines])
    });
    let done = seals.iter().filter(|seal| seal.0.depth() > ring).count();
    let heading = match roads.career.last_fight {
        Some(_) => ui.tr("roads-king-waits"),
        None => ui.tr_with("roads-ring", &[("depth", &ring), ("count", &done)]),
    };
    let grave = roads.career.grave.map(|cell| ui.tr_with("roads-own-grave", &[("place", &road_place(ui.i18n, cell))]));
    let grave = grave.map(|text| ui.iconed("grave", ui.muted(text, 13.0)).centred());
    let foot = if has_last_fight_here(ui) {
        vec![
            ui.iconed("heart", ui.plain(risk_text(ui), 13.0)).centred(),
            challenge_button(ui, "roads-face-king", Foe::LastBoss),
        ]
    } else {
        [citadel_line(ui)].into_iter().chain(grave).collect()
    };
    column(5.0).children([ui.plain(heading, 14.0).wrapped(Justify::Center), grid, spacer()]).children(foot)
}

/// What the last saga of the Citadel does to the lieutenants.
fn citadel_line(ui: &UiContext) -> Element {
    let rules = &ui.scene.content.rules.roads;
    let (key, might) = match ui.roads().overview.as_ref().and_then(|overview| overview.citadel) {
        Some((_, Side::Heroes)) => ("roads-citadel-won", rules.might_after_win),
        Some(_) => ("roads-citadel-lost", rules.might_after_loss),
        None => ("roads-citadel-open", rules.might_after_win),
    };
    let text = ui.tr_with(key, &[("percent", &(might * 100.0).round())]);
    ui.iconed("portal", ui.muted(text, 13.0).wrapped(Justify::Center)).centred()
}

fn gates(ui: &UiContext) -> Element {
    let (roads, here) = (ui.roads(), ui.scene.room.cell);
    let is_at_gate = ui.scene.sites.iter().filter_map(|sites| sites.gate.as_ref()).any(|gate| gate.left.0 == 0);
    let can_leave = !ui.scene.status.held && (is_at_gate || ui.scene.is_lit());
    let reach: Depth = roads.career.reach;
    let mut gates: Vec<Cell> = roads.gates.iter().copied().filter(|&cell| cell != here).collect();
    gates.sort_by_key(|cell| cell.depth() > reach);
    let has_no_others = gates.is_empty();
    gates.splice(..0, is_at_gate.then_some(Cell::ORIGIN));
    let list = sheet(ui, &gates, [2, GATES_A_SHEET], |&cell| {
        let place = if cell == Cell::ORIGIN { ui.tr("room-start") } else { road_place(ui.i18n, cell) };
        let name = [ui.icon("gate", 16.0), clipped(ui.plain(place, 13.0))];
        let (frame, note) = if cell.depth() > reach {
            (
                ui.frame(cell.to_string()),
                Some(ui.muted(ui.tr_with("roads-gate-needs", &[("depth", &cell.depth())]), 12.0)),
            )
        } else if can_leave {
            let choice = Choice::new(format!("to {cell}"), requesting(RoadRequest::Travel(cell)));
            (ui.focusable(choice), Some(ui.strong(ui.tr("trade-travel"), 13.0).coloured(ui.palette.teal)))
        } else {
            (ui.frame(cell.to_string()), None)
        };
        frame.style(|node| node.min_height = px(34)).children(name).children(note)
    });
    let key = match () {
        () if has_no_others && is_at_gate => "roads-only-gate",
        () if has_no_others => "roads-no-gates",
        () => "roads-gates-text",
    };
    let text = ui.tr_with(key, &[("depth", &ui.scene.content.rules.roads.first_gate)]);
    column(7.0).children([ui.muted(text, 14.0).wrapped(Justify::Center), list])
}
