//! Tests that a fight can be read: shapes differ, enemies are brighter than the floor, and only danger has its colour.

use std::collections::HashSet;

use bevy::{camera::primitives::MeshAabb, mesh::VertexAttributeValues, prelude::*};
use hollow_shared::{
    Seed,
    combat::EnemyKind,
    content::{Content, SOUNDS},
    world::{Biome, Cell, Generator, Room, RoomKind, Spot, Tile},
};

use crate::{
    assets::{PLAYER_COLOURS, Palette, pack},
    scene::{
        SceneState,
        actors::{enemies::EnemyModels, traps},
        citadel::floor_mesh,
        render::camera::{BOSS_HEIGHT, PITCH},
        room::{masonry, terrain},
    },
    test_app::TestApp,
};

/// The radius of every boss of the Spiral.
const BOSS_RADIUS: f32 = 0.62;
const SPIRAL_BOSSES: [&str; 5] = ["ash-keeper", "bone-king", "tide-mother", "magma-tyrant", "brood-queen"];

fn meshes_of(app: &TestApp, kind: EnemyKind) -> Vec<&Mesh> {
    let model = app.world().resource::<EnemyModels>().of(kind);
    let meshes = app.world().resource::<Assets<Mesh>>();
    [&model.body].into_iter().chain(&model.limb).map(|mesh| meshes.get(mesh).unwrap()).collect()
}

/// The cells of a coarse grid that a model covers, seen by the camera from its front and from its side.
fn silhouette(meshes: &[&Mesh]) -> HashSet<(u8, IVec2)> {
    const STEPS: u8 = 12;
    let mut cells = HashSet::new();
    for (side, turn) in [(0, 3.1), (1, 1.5)] {
        let view = Quat::from_rotation_x(PITCH) * Quat::from_rotation_y(turn);
        for triangle in meshes.iter().flat_map(|mesh| mesh.triangles().unwrap()) {
            let [a, b, c] = triangle.vertices.map(|corner| (view * corner).xy() * 4.0);
            for (first, second) in (0..=STEPS).flat_map(|first| (0..=STEPS - first).map(move |second| (first, second)))
            {
                let point = a + ((b - a) * f32::from(first) + (c - a) * f32::from(second)) / f32::from(STEPS);
                cells.insert((side, point.floor().as_ivec2()));
            }
        }
    }
    cells
}

/// Whether a colour could be taken for the danger colour: it is near it in hue, and neither dull nor dark.
fn looks_like(danger: Color, colour: Color) -> bool {
    let (danger, colour) = (Hsva::from(danger), Hsva::from(colour));
    let apart = ((colour.hue - danger.hue + 180.0).rem_euclid(360.0) - 180.0).abs();
    apart < 18.0 && colour.saturation > 0.55 && colour.value > 0.45
}

fn has_colour_like(danger: Color, mesh: &Mesh) -> bool {
    let Some(VertexAttributeValues::Float32x4(colours)) = mesh.attribute(Mesh::ATTRIBUTE_COLOR) else { panic!() };
    colours.iter().any(|&colour| looks_like(danger, LinearRgba::from_f32_array(colour).into()))
}

#[test]
fn every_kind_of_enemy_has_its_own_silhouette() {
    let app = TestApp::new(default());
    // A challenge's foes are characters from the Citadel, and so look as they do there. They never meet their doubles.
    let story = &app.scene().content.story;
    let foes: Vec<_> = story.overlords.iter().map(|row| row.lieutenant).chain([story.last_boss, story.shade]).collect();
    let look = |kind| app.scene().content.enemy(kind).look;
    let kinds = EnemyKind::all().filter(|kind| foes.contains(kind) || foes.iter().all(|&foe| look(foe) != look(*kind)));
    let shapes: Vec<_> = kinds.map(|kind| (kind.key(), silhouette(&meshes_of(&app, kind)))).collect();

    let mut alike = Vec::new();
    for (index, (name, cells)) in shapes.iter().enumerate() {
        for (other_name, other_cells) in &shapes[..index] {
            let overlap = cells.intersection(other_cells).count() as f32 / cells.union(other_cells).count() as f32;
            alike.extend((overlap > 0.8).then_some((name, other_name, overlap)));
        }
    }

    assert!(shapes.len() > 30);
    assert!(alike.is_empty(), "{alike:?}");
}

#[test]
fn every_enemy_but_the_ash_keeper_is_twice_as_bright_as_every_floor() {
    let app = TestApp::new(default());
    let palette = app.world().resource::<Palette>();
    let sections = Biome::ALL.iter().map(|biome| biome.key()).chain(["flesh"]);
    let brightest = sections.map(|section| palette.colour(section, "floor").luminance()).fold(0.0, f32::max);

    let dim =
        EnemyKind::all().filter(|&kind| palette.enemy(app.scene().content.enemy(kind)).0.luminance() < brightest * 2.0);

    // The Keeper is dark purple, and is outlined in magenta instead.
    assert_eq!(dim.map(EnemyKind::key).collect::<Vec<_>>(), ["ash-keeper"]);
}

#[test]
fn no_decoration_uses_the_danger_colour() {
    let mut app = TestApp::new(default());
    app.watch(1);
    app.until("the floors' plans", |app| (0..5).all(|floor| app.saga_replica().plan(floor).is_some()));
    let palette = app.world().resource::<Palette>();
    let danger = palette.danger;

    for (&biome, depth) in Biome::ALL.iter().flat_map(|biome| (0..4).map(move |depth| (biome, depth))) {
        let mut room = Generator::new(Seed(3)).room([depth, 0, 0].try_into().unwrap(), &default());
        room.biome = biome;
        assert!(!has_colour_like(danger, &masonry::build(&room, palette)), "{biome:?} at depth {depth}");
        for key in ["torch", "lamp", "lava", "water"] {
            assert!(!looks_like(danger, palette.of(biome, key)), "the {key} of {biome:?}");
        }
    }
    for plan in (0..5).filter_map(|floor| app.saga_replica().plan(floor)) {
        let pieces = floor_mesh::pieces(plan, palette);
        assert!(!pieces.iter().any(|piece| has_colour_like(danger, piece)), "{:?}", plan.theme);
    }
    for kind in EnemyKind::all() {
        assert!(!meshes_of(&app, kind).iter().any(|mesh| has_colour_like(danger, mesh)), "{}", kind.key());
    }
    assert!(!(0..PLAYER_COLOURS).any(|index| looks_like(danger, palette.player(index))));
}

#[test]
fn only_ground_that_hurts_has_an_edge_in_the_danger_colour() {
    let danger = Color::srgb(1.0, 0.0, 0.2);
    let is_marked = |tile| {
        let mut room = Room::bare(Cell::ORIGIN);
        room.tiles.set(Spot::new(4, 4), tile);
        terrain::danger_edges(&room.tiles, danger).is_some_and(|mesh| has_colour_like(danger, &mesh))
    };

    assert_eq!([Tile::Lava, Tile::Chasm, Tile::DeepWater].map(is_marked), [true; 3]);
    assert_eq!([Tile::Water, Tile::Floor, Tile::StairDown].map(is_marked), [false; 3]);
}

#[test]
fn on_a_phone_the_floor_fills_the_window_and_a_boss_at_the_north_wall_is_below_the_top_strip() {
    let mut app = TestApp::new(default());
    for kind in EnemyKind::all().filter(|kind| SPIRAL_BOSSES.contains(&kind.key())) {
        let tops = meshes_of(&app, kind).into_iter().map(|mesh| mesh.compute_aabb().unwrap().max().y);
        assert!(tops.fold(0.0, f32::max) * BOSS_RADIUS <= BOSS_HEIGHT, "{}", kind.key());
    }
    app.play(1);
    app.resize(Vec2::new(844.0, 390.0));
    app.hold_scene_state();
    app.edit::<SceneState>().room.kind = RoomKind::Boss;
    app.run_scene_for(2.0);

    let strip = app.world().resource::<crate::state::Canvas>().boss_panel_share();
    let mut cameras = app.world_mut().query::<(&Projection, &Transform)>();
    let (lens, camera) = cameras.single(app.world()).unwrap();
    let clip = lens.get_clip_from_view() * camera.to_matrix().inverse();
    let share_from_top = |height, z| 0.5 - clip.project_point3(Vec3::new(0.0, height, z)).y / 2.0;
    let crown = share_from_top(BOSS_HEIGHT, BOSS_RADIUS - 4.5);
    let south_edge = share_from_top(0.0, 4.5);
    assert!((strip..strip + 0.04).contains(&crown), "{crown}");
    assert!((0.9..1.0).contains(&south_edge), "{south_edge}");
}

#[test]
fn every_power_has_its_own_icon_and_every_row_its_sound_and_model() {
    let content = Content::default();
    let has = |folder: &str, name: &str, extension: &str| pack::built_in(&format!("{folder}/{name}.{extension}"));
    let icons: HashSet<_> = content.powers.iter().filter_map(|power| has("icons", power.key.as_str(), "png")).collect();

    assert_eq!(icons.len(), content.powers.len());
    assert!(SOUNDS.iter().all(|sound| has("sounds", sound, "wav").is_some()));
    assert!(content.traps.iter().map(|trap| trap.key.as_str()).eq(traps::LOOKS.map(|look| look.0)));
}
