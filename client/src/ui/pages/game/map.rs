//! The rotatable 3D map of the explored rooms, and the table of deepest runs.

use std::collections::HashSet;

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use hollow_shared::{
    protocol::Charted,
    world::{Cell, Direction, RoomKind},
};

use crate::{
    config::Action,
    session::WorldMap,
    state::Step,
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, column, cover, row, spacer},
        menu::{Choice, back},
        page_stack::{Page, Pages, RoadsTab},
    },
};

/// Only this many of the nearest rooms are drawn, to keep the map readable.
const MAX_ROOMS: usize = 250;
/// How much the floor is flattened by the angle of view.
const TILT: f32 = 0.72;
/// How far each level is drawn from the one below, in rooms. It is aslant, so that a stair never looks like a door.
const LEVEL_OFFSET: Vec2 = Vec2::new(0.56, -0.42);
/// The least and the most distance between rooms, in UI units.
const PITCHES: std::ops::RangeInclusive<f32> = 26.0..=170.0;
/// What each step of zoom multiplies that distance by. At step zero the map fills its panel.
const ZOOM_STEP: f32 = 1.5;
const MAX_ZOOM: i32 = 4;
const TURN_DEGREES: i32 = 15;
/// The space for the label of the next seal.
const GOAL_LABEL: Vec2 = Vec2::new(190.0, 30.0);

/// The default has north at the top, as the room does.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
struct Viewpoint {
    degrees: i32,
    zoom: i32,
    /// The room that the player has pointed at.
    chosen: Option<Cell>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewpoint>().add_systems(Update, drag.in_set(Step::React));
}

fn drag(
    mut viewpoint: ResMut<Viewpoint>,
    pages: Res<Pages>,
    buttons: Res<ButtonInput<MouseButton>>,
    mouse: Res<AccumulatedMouseMotion>,
    touches: Res<Touches>,
) {
    if pages.top() != Some(Page::Map) {
        *viewpoint = Viewpoint::default();
        return;
    }
    let dragged = touches.iter().map(|touch| touch.delta().x).sum::<f32>()
        + mouse.delta.x * f32::from(buttons.pressed(MouseButton::Left) && !buttons.just_pressed(MouseButton::Left));
    viewpoint.degrees = (viewpoint.degrees - (dragged * 0.5) as i32).rem_euclid(360);
}

pub fn page() -> Element {
    let inputs = |ui: &UiContext| {
        let world_map = ui.get::<WorldMap>();
        (
            *ui.get::<Viewpoint>(),
            world_map.revision,
            world_map.party().iter().map(|friend| friend.cell).collect::<Vec<_>>(),
        )
    };
    cover().rebuild_on(inputs, |ui, (viewpoint, ..)| {
        let world_map = ui.get::<WorldMap>();
        let palette = ui.palette;
        let cell = viewpoint.chosen.unwrap_or(ui.scene.room.cell);
        let legend = [
            ("person", "map-you"),
            ("party", "map-friend"),
            ("flame", "map-checkpoint"),
            ("shard", "map-pile"),
            ("crown", "map-boss"),
        ];
        let legend = legend.map(|(icon, key)| row(7.0).children([ui.icon(icon, 16.0), ui.muted(ui.tr(key), 13.0)]));
        let lines = [(palette.gold, "map-unexplored"), (palette.teal, "map-home"), (palette.leaf, "map-to-friend")];
        let lines = lines.map(|(colour, key)| {
            row(7.0).children([Element::default().size(16.0, 3.0).fill(colour), ui.muted(ui.tr(key), 13.0)])
        });
        let about = world_map.room(cell).into_iter().flat_map(|room| {
            let first = room.cleared_by.as_ref().map(|name| ui.tr_with("room-cleared-by", &[("names", name)]));
            [ui.i18n.try_tr(&format!("kind-{}", room.kind.key()), &[]).filter(|_| room.kind != RoomKind::Start), first]
                .into_iter()
                .flatten()
                .map(|line| ui.plain(line, 13.0).wrapped(Justify::Left))
        });
        let heading = ui.strong(ui.place(cell), 13.0).wrapped(Justify::Left);
        let side =
            column(3.0).width(200.0).child(heading).children(about).child(spacer()).children(legend).children(lines);
        let view =
            row(14.0).style(|node| node.align_items = AlignItems::Stretch).children([drawing(ui, viewpoint), side]);
        let turn = |id: &str, mark: &str, change: fn(&mut Viewpoint)| {
            ui.focusable(Choice::new(id, move |world| change(&mut world.resource_mut())))
                .centred()
                .width(64.0)
                .child(ui.strong(mark, 20.0))
        };
        let controls = row(8.0).children([
            turn("turn left", "↺", |view| view.degrees -= TURN_DEGREES),
            turn("turn right", "↻", |view| view.degrees += TURN_DEGREES),
            turn("farther", "−", |view| view.zoom = (view.zoom - 1).max(-1)),
            turn("nearer", "+", |view| view.zoom = (view.zoom + 1).min(MAX_ZOOM)),
            ui.page_button("map-deepest", Page::Deepest).grow(),
        ]);
        let controls = controls
            .children(ui.goal().map(|_| ui.page_button("roads-title", Page::Roads(RoadsTab::Seals)).grow()))
            .child(ui.labelled(Choice::new("menu-back", back).hotkey(ui.settings.keys.key(Action::Map))).grow());
        ui.dialog(ui.by_size(1032.0, 900.0), "title-name", "map-title", [view, controls])
    })
}

fn drawing(ui: &UiContext, viewpoint: Viewpoint) -> Element {
    let world_map = ui.get::<WorldMap>();
    let status = &ui.scene.status;
    let palette = ui.palette;
    let here = ui.scene.room.cell;
    let size = Vec2::new(ui.by_size(760.0, 640.0), ui.by_size(400.0, 280.0));
    let turn = Rot2::degrees(viewpoint.degrees as f32);
    let offset = |cell: Cell| (IVec3::from(<[i32; 3]>::from(cell)) - IVec3::from(<[i32; 3]>::from(here))).as_vec3();
    let flatten = |at: Vec3| (turn * at.xz()) * Vec2::new(1.0, TILT) + LEVEL_OFFSET * at.y;
    let mut rooms: Vec<&Charted> = world_map.rooms().collect();
    rooms.sort_by_key(|room| room.cell.distance(here));
    rooms.truncate(MAX_ROOMS);
    let friends = || world_map.party().iter().map(|friend| friend.cell);
    let cells = rooms.iter().map(|room| room.cell).chain(friends());
    let (pitch, middle) = fit(cells.map(|cell| flatten(offset(cell))), size, viewpoint.zoom);
    let project = |at: Vec3| size / 2.0 + (flatten(at) - middle) * pitch;
    let frame = Rect::from_corners(Vec2::ZERO, size).inflate(-pitch * TILT * 0.5);
    rooms.retain(|room| frame.contains(project(offset(room.cell))));
    rooms.sort_by_key(|room| room.cell.y());
    let home: HashSet<Cell> = world_map.way(here, status.checkpoint).into_iter().flatten().collect();
    let to_friends: HashSet<Cell> = friends().flat_map(|cell| world_map.route(here, cell)).flatten().collect();

    let centred = |el: Element, at: Vec2, size: Vec2| {
        let corner = (at - size / 2.0).max(Vec2::ZERO);
        el.size(size.x, size.y).pin(corner.x.abs(), corner.y.abs())
    };
    let mut layers = Vec::new();
    let mut marks = Vec::new();
    for room in rooms {
        let at = project(offset(room.cell));
        let haze = 1.0 / (1.0 + offset(room.cell).y.abs() * 0.22);
        let unexplored: Vec<Direction> = world_map.unexplored(room).collect();
        // Each room draws its own half of a passage.
        for (way, next) in room.sockets.iter().filter_map(|way| Some((way, room.cell.step(way)?))) {
            let (colour, share, width) = if to_friends.contains(&room.cell) && to_friends.contains(&next) {
                (palette.leaf, 0.5, 4.0)
            } else if home.contains(&room.cell) && home.contains(&next) {
                (palette.teal, 0.5, 3.0)
            } else if unexplored.contains(&way) {
                (palette.gold.mix(&palette.panel, 1.0 - haze), if way.is_vertical() { 0.36 } else { 0.5 }, 2.0)
            } else {
                (palette.muted.mix(&palette.panel, 1.0 - haze * 0.6), 0.5, 2.0)
            };
            let line = (project(offset(next)) - at) * share;
            let stroke =
                Element::default().fill(colour).with(UiTransform::from_rotation(Rot2::radians(line.to_angle())));
            layers.push(centred(stroke, at + line / 2.0, Vec2::new(line.length(), width)));
        }
        let cell = room.cell;
        let side = pitch * 0.5;
        let icon_size = if pitch > 90.0 { 32.0 } else { 16.0 };
        let colour = palette.of(room.biome, "map").mix(&palette.panel, 1.0 - haze);
        let edge =
            if cell == viewpoint.chosen.unwrap_or(here) { palette.cream } else { colour.mix(&Color::WHITE, 0.25) };
        let floor =
            Element::default().size(side, side).fill(colour).border(1.0, edge).with(UiTransform::from_rotation(turn));
        let choice =
            Choice::new(format!("at {cell}"), move |world| world.resource_mut::<Viewpoint>().chosen = Some(cell))
                .pointer_only();
        let tile = Element::default().choice(choice).with(UiTransform::from_scale(Vec2::new(1.0, TILT))).child(floor);
        layers.push(centred(tile, at, Vec2::splat(side)));
        let icons = [
            (cell == here, "person"),
            (world_map.party().iter().any(|friend| friend.cell == cell), "party"),
            (status.pile.is_some_and(|pile| pile.cell == cell), "shard"),
            (ui.roads().next_seals().any(|seal| seal.0 == cell), "seal"),
            (ui.roads().gates.contains(&cell), "gate"),
            (ui.roads().career.grave == Some(cell), "grave"),
            (status.kit.checkpoints().any(|lit| lit == cell), "flame"),
            (room.kind == RoomKind::Boss && !status.kit.lit.contains(&cell), "crown"),
        ];
        let icons = icons.into_iter().filter(|icon| icon.0).take(2).map(|icon| ui.icon(icon.1, icon_size));
        marks.push(centred(row(0.0).centred().children(icons), at - Vec2::Y * 5.0, Vec2::new(2.4, 1.1) * icon_size));
    }
    for cell in friends().filter(|&cell| world_map.room(cell).is_none() && frame.contains(project(offset(cell)))) {
        marks.push(centred(row(0.0).centred().child(ui.icon("party", 16.0)), project(offset(cell)), Vec2::splat(20.0)));
    }
    // A goal that is off the panel is shown at its edge.
    if let Some(goal) = ui.goal().filter(|goal| goal.rooms() > 0) {
        let (from, to) = (project(Vec3::ZERO), project(offset(goal.cell)));
        let inner = Rect::from_corners(GOAL_LABEL / 2.0, size - GOAL_LABEL / 2.0);
        let is_drawn = frame.contains(to) && world_map.room(goal.cell).is_some();
        let at = if is_drawn { to + Vec2::Y * 24.0 } else { to }.clamp(inner.min, inner.max);
        let dots =
            (1..).map(|step| from.move_towards(at, step as f32 * 14.0)).take_while(|dot| dot.distance(at) > 14.0);
        layers.splice(
            ..0,
            dots.map(|dot| centred(Element::default().round().fill(palette.arcane), dot, Vec2::splat(3.0))),
        );
        let label =
            ui.iconed(goal.icon(), ui.strong(ui.goal_distance(goal), 12.0)).padding(6.0, 2.0).fill(palette.panel);
        marks.push(centred(row(0.0).centred().child(label), at, GOAL_LABEL));
    }
    let north = (turn * Vec2::NEG_Y * Vec2::new(1.0, TILT)).to_angle();
    let needle =
        ui.text("➤", FontFace::Plain, 16.0, palette.gold).with(UiTransform::from_rotation(Rot2::radians(north)));
    let compass = row(6.0).pin(10.0, 8.0).children([needle, ui.muted(ui.tr("way-north"), 12.0)]);
    Element::default()
        .size(size.x, size.y)
        .fill(palette.night)
        .border(1.0, palette.trim.with_alpha(0.3))
        .children(layers)
        .children(marks)
        .child(compass)
}

/// The distance between rooms and the point to put in the middle, so that all `places` fill a panel of that size. Where
/// they do not fit, the hero's room, at the origin, is in the middle.
fn fit(places: impl Iterator<Item = Vec2>, size: Vec2, zoom: i32) -> (f32, Vec2) {
    let bounds = places.fold(Rect::default(), |bounds, place| bounds.union_point(place)).inflate(0.55);
    let filling = (size / bounds.size()).min_element();
    let pitch = (filling.min(*PITCHES.end()) * ZOOM_STEP.powi(zoom)).clamp(*PITCHES.start(), *PITCHES.end());
    (pitch, if pitch <= filling { bounds.center() } else { Vec2::ZERO })
}

pub fn deepest(ui: &UiContext) -> Element {
    let runs = ui.get::<WorldMap>().deepest();
    let lines = runs.iter().enumerate().map(|(index, run)| {
        let colour = if run.name == *ui.own_name() { ui.palette.gold } else { ui.palette.cream };
        row(10.0).children([
            ui.muted((index + 1).to_string(), 15.0).width(22.0),
            ui.text(run.name.as_str(), FontFace::Strong, 15.0, colour),
            spacer(),
            ui.muted(ui.tr_with("hud-run", &[("run", &format!("{:02}", run.run))]), 13.0),
            ui.strong(ui.tr_with("room-number", &[("depth", &run.depth)]), 15.0),
        ])
    });
    let table = column(7.0).children(lines).children(runs.is_empty().then(|| ui.paragraph(ui.tr("map-no-runs"))));
    ui.dialog(640.0, "map-title", "map-deepest", [table, ui.back("menu-back")])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_road_fills_the_panel_and_a_long_one_keeps_the_hero_in_the_middle() {
        let size = Vec2::new(760.0, 400.0);
        let road = |rooms: u8| (0..rooms).map(|room| Vec2::Y * TILT * f32::from(room));

        let (pitch, middle) = fit(road(5), size, 0);

        assert!(pitch * TILT * 4.0 > size.y * 0.7 && middle == Vec2::Y * TILT * 2.0, "{pitch} {middle}");
        assert_eq!(fit(road(200), size, 0), (*PITCHES.start(), Vec2::ZERO));
    }
}
