//! The map of the explored spiral, in three dimensions and turnable, and the table of deepest runs.

use std::collections::HashSet;

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use hollow_shared::{
    protocol::Charted,
    world::{Cell, Direction, RoomKind},
};

use crate::{
    app::Step,
    chart::Chart,
    input::Action,
    ui::{
        Choice, Page, Pages,
        element::{El, column, cover, row, spacer},
        kit::{Face, Kit},
    },
};

/// More rooms than this would be a blur, so only the nearest are drawn.
const MOST_ROOMS: usize = 250;
/// How much the floor is flattened by the angle of view.
const TILT: f32 = 0.55;
/// The height of a level, against the width of a room.
const STOREY: f32 = 1.25;
/// Units from room to room, at each zoom.
const PITCHES: [f32; 4] = [20.0, 38.0, 66.0, 92.0];
const TURN_DEGREES: i32 = 15;

#[derive(Resource, Clone, Copy, PartialEq)]
struct Viewpoint {
    degrees: i32,
    zoom: usize,
    /// The room that the player has pointed at.
    chosen: Option<Cell>,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Viewpoint { degrees: 30, zoom: 2, chosen: None }).add_systems(Update, drag.in_set(Step::React));
}

fn drag(
    mut viewpoint: ResMut<Viewpoint>,
    pages: Res<Pages>,
    buttons: Res<ButtonInput<MouseButton>>,
    mouse: Res<AccumulatedMouseMotion>,
    touches: Res<Touches>,
) {
    if pages.top() != Some(Page::Map) {
        viewpoint.chosen = None;
        return;
    }
    let dragged = touches.iter().map(|touch| touch.delta().x).sum::<f32>()
        + mouse.delta.x * f32::from(buttons.pressed(MouseButton::Left) && !buttons.just_pressed(MouseButton::Left));
    viewpoint.degrees = (viewpoint.degrees - (dragged * 0.5) as i32).rem_euclid(360);
}

pub fn page() -> El {
    let facts = |kit: &Kit| {
        let chart = kit.get::<Chart>();
        (*kit.get::<Viewpoint>(), chart.revision, chart.party().iter().map(|friend| friend.cell).collect::<Vec<_>>())
    };
    cover().showing(facts, |kit, (viewpoint, ..)| {
        let (chart, palette) = (kit.get::<Chart>(), kit.palette);
        let cell = viewpoint.chosen.unwrap_or(kit.stage.room.cell);
        let legend = [
            ("person", "map-you"),
            ("party", "map-friend"),
            ("flame", "map-checkpoint"),
            ("shard", "map-pile"),
            ("crown", "map-boss"),
        ];
        let legend = legend.map(|(icon, key)| row(7.0).children([kit.icon(icon, 16.0), kit.muted(kit.say(key), 13.0)]));
        let lines = [(palette.gold, "map-unexplored"), (palette.teal, "map-home")];
        let lines = lines.map(|(colour, key)| {
            row(7.0).children([El::default().size(16.0, 3.0).fill(colour), kit.muted(kit.say(key), 13.0)])
        });
        let about = chart.room(cell).into_iter().flat_map(|room| {
            let first = room.cleared_by.as_ref().map(|name| kit.tell("room-cleared-by", &[("names", name)]));
            [Some(kit.words.biome(room.biome)), first]
                .into_iter()
                .flatten()
                .map(|line| kit.plain(line, 13.0).wrapped(Justify::Left))
        });
        let heading = kit
            .strong(format!("{} · {cell}", kit.tell("room-number", &[("depth", &cell.depth())])), 13.0)
            .wrapped(Justify::Left);
        let side =
            column(3.0).width(200.0).child(heading).children(about).child(spacer()).children(legend).children(lines);
        let view =
            row(14.0).style(|node| node.align_items = AlignItems::Stretch).children([drawing(kit, viewpoint), side]);
        let turn = |id: &str, mark: &str, change: fn(&mut Viewpoint)| {
            kit.focusable(Choice::new(id, move |world| change(&mut world.resource_mut())))
                .centred()
                .width(64.0)
                .child(kit.strong(mark, 20.0))
        };
        let controls = row(8.0).children([
            turn("turn left", "↺", |view| view.degrees -= TURN_DEGREES),
            turn("turn right", "↻", |view| view.degrees += TURN_DEGREES),
            turn("farther", "−", |view| view.zoom = view.zoom.saturating_sub(1)),
            turn("nearer", "+", |view| view.zoom = (view.zoom + 1).min(PITCHES.len() - 1)),
            kit.link_to("map-deepest", Page::Deepest).grow(),
            kit.labelled(Choice::new("menu-back", super::back).hotkey(kit.settings.keys.key(Action::Map))).grow(),
        ]);
        kit.sheet(kit.fit(1032.0, 900.0), "title-name", "map-title", [view, controls])
    })
}

fn drawing(kit: &Kit, viewpoint: Viewpoint) -> El {
    let (chart, status, palette, here) = (kit.get::<Chart>(), &kit.stage.status, kit.palette, kit.stage.room.cell);
    let size = Vec2::new(kit.fit(760.0, 640.0), kit.fit(400.0, 280.0));
    let (turn, pitch) = (Rot2::degrees(viewpoint.degrees as f32), PITCHES[viewpoint.zoom]);
    let offset = |cell: Cell| (IVec3::from(<[i32; 3]>::from(cell)) - IVec3::from(<[i32; 3]>::from(here))).as_vec3();
    let project = |at: Vec3| size / 2.0 + ((turn * at.xz()) * Vec2::new(1.0, TILT) - Vec2::Y * at.y * STOREY) * pitch;
    let frame = Rect::from_corners(Vec2::ZERO, size).inflate(-pitch * 0.5 - 6.0);
    let mut rooms: Vec<&Charted> = chart.rooms().filter(|room| frame.contains(project(offset(room.cell)))).collect();
    rooms.sort_by_key(|room| offset(room.cell).length_squared() as u64);
    rooms.truncate(MOST_ROOMS);
    rooms.sort_by_key(|room| room.cell.y());
    let home: HashSet<Cell> = chart.way(here, status.checkpoint).into_iter().flatten().collect();

    let centred = |el: El, at: Vec2, size: Vec2| {
        let corner = (at - size / 2.0).max(Vec2::ZERO);
        el.size(size.x, size.y).pin(corner.x.abs(), corner.y.abs())
    };
    let (mut layers, mut marks) = (Vec::new(), Vec::new());
    for room in rooms {
        let at = project(offset(room.cell));
        let haze = 1.0 / (1.0 + offset(room.cell).y.abs() * 0.22);
        let unexplored: Vec<Direction> = chart.unexplored(room).collect();
        // Each room draws its own half of a passage.
        for (way, next) in room.sockets.iter().filter_map(|way| Some((way, room.cell.step(way)?))) {
            let (colour, share, width) = match unexplored.contains(&way) {
                _ if home.contains(&room.cell) && home.contains(&next) => (palette.teal, 0.5, 3.0),
                true => (palette.gold.mix(&palette.panel, 1.0 - haze), if way.is_vertical() { 0.36 } else { 0.5 }, 2.0),
                false => (palette.muted.mix(&palette.panel, 1.0 - haze * 0.6), 0.5, 2.0),
            };
            let line = (project(offset(next)) - at) * share;
            let stroke = El::default().fill(colour).with(UiTransform::from_rotation(Rot2::radians(line.to_angle())));
            layers.push(centred(stroke, at + line / 2.0, Vec2::new(line.length(), width)));
        }
        let (cell, side) = (room.cell, pitch * 0.5);
        let colour = palette.of(room.biome, "map").mix(&palette.panel, 1.0 - haze);
        let edge =
            if cell == viewpoint.chosen.unwrap_or(here) { palette.cream } else { colour.mix(&Color::WHITE, 0.25) };
        let floor =
            El::default().size(side, side).fill(colour).border(1.0, edge).with(UiTransform::from_rotation(turn));
        let choice =
            Choice::new(format!("at {cell}"), move |world| world.resource_mut::<Viewpoint>().chosen = Some(cell))
                .pointer_only();
        let tile = El::default().with((choice, UiTransform::from_scale(Vec2::new(1.0, TILT)))).child(floor);
        layers.push(centred(tile, at, Vec2::splat(side)));
        let icons = [
            (cell == here, "person"),
            (chart.party().iter().any(|friend| friend.cell == cell), "party"),
            (status.pile.is_some_and(|pile| pile.cell == cell), "shard"),
            (status.kit.checkpoints().any(|lit| lit == cell), "flame"),
            (room.kind == RoomKind::Boss && !status.kit.lit.contains(&cell), "crown"),
        ];
        let icons = icons.into_iter().filter(|icon| icon.0).take(2).map(|icon| kit.icon(icon.1, 16.0));
        marks.push(centred(row(0.0).centred().children(icons), at - Vec2::Y * 5.0, Vec2::new(40.0, 18.0)));
    }
    let north = (turn * Vec2::NEG_Y * Vec2::new(1.0, TILT)).to_angle();
    let needle = kit.text("➤", Face::Plain, 16.0, palette.gold).with(UiTransform::from_rotation(Rot2::radians(north)));
    let compass = row(6.0).pin(10.0, 8.0).children([needle, kit.muted(kit.say("way-north"), 12.0)]);
    El::default()
        .size(size.x, size.y)
        .fill(palette.night)
        .border(1.0, palette.trim.with_alpha(0.3))
        .children(layers)
        .children(marks)
        .child(compass)
}

pub fn deepest(kit: &Kit) -> El {
    let runs = kit.get::<Chart>().deepest();
    let lines = runs.iter().enumerate().map(|(index, run)| {
        let colour = if run.name == *kit.settings.name() { kit.palette.gold } else { kit.palette.cream };
        row(10.0).children([
            kit.muted((index + 1).to_string(), 15.0).width(22.0),
            kit.text(run.name.as_str(), Face::Strong, 15.0, colour),
            spacer(),
            kit.muted(kit.tell("hud-run", &[("run", &format!("{:02}", run.run))]), 13.0),
            kit.strong(kit.tell("room-number", &[("depth", &run.depth)]), 15.0),
        ])
    });
    let table = column(7.0).children(lines).children(runs.is_empty().then(|| kit.paragraph(kit.say("map-no-runs"))));
    kit.sheet(640.0, "map-title", "map-deepest", [table, kit.back("menu-back")])
}
