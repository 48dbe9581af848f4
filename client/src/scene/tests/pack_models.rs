//! Tests of a pack's glTF models, with small files that are made here.

use std::io::Cursor;

use bevy::{image::ImageFormat, mesh::VertexAttributeValues, prelude::*};
use serde_json::{Value, json};

use crate::{
    assets::Pack,
    config::Flags,
    scene::render::{
        figure::Surface,
        models::{Model, Models},
    },
    test_app::TestApp,
};

/// A model of one triangle, with every clip that the game asks for. `edit` changes its JSON, and its buffer view 3
/// holds `picture`.
fn glb(picture: &[u8], edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let corners = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    let numbers: Vec<f32> = [&corners[..], &[0.5; 6], &[0.0, 1.0, 2.0]].concat();
    let mut buffer: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).chain(picture.to_vec()).collect();
    buffer.resize(buffer.len().next_multiple_of(4), 0);
    let view = |offset: usize, length: usize| json!({"buffer": 0, "byteOffset": offset, "byteLength": length});
    let clip = |name| {
        let channel = json!({"sampler": 0, "target": {"node": 0, "path": "translation"}});
        json!({"name": name, "samplers": [{"input": 2, "output": 0}], "channels": [channel]})
    };
    let mut document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "triangle", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{}],
        "animations": (["idle", "run", "right", "left", "kick", "dash", "hurt", "death", "open"].map(clip)),
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
            {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC2"},
            {"bufferView": 2, "componentType": 5126, "count": 3, "type": "SCALAR", "min": [0], "max": [2]},
        ],
        "bufferViews": [view(0, 36), view(36, 24), view(60, 12), view(72, picture.len())],
        "buffers": [{"byteLength": buffer.len()}],
    });
    edit(&mut document);
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let total = word(28 + text.len() + buffer.len());
    [&b"glTF"[..], &word(2), &total, &word(text.len()), b"JSON", &text, &word(buffer.len()), b"BIN\0", &buffer].concat()
}

/// The game, with that file as the knight.
fn game_with_knight(file: &[u8]) -> TestApp {
    let pack = tempfile::tempdir().unwrap();
    std::fs::create_dir(pack.path().join("models")).unwrap();
    std::fs::write(pack.path().join("models/knight.glb"), file).unwrap();
    let mut app = TestApp::new(Flags { pack: Some(pack.path().into()), ..default() });
    assert_eq!(app.world().resource::<Pack>().broken(), [""; 0]);
    let mut names = app.world_mut().query::<&Name>();
    assert!(names.iter(app.world()).any(|name| name.as_str() == "triangle.mesh"), "the pack's knight is not shown");
    app
}

/// The linear colour of the knight's first vertex.
fn knight_colour(app: &TestApp) -> Vec3 {
    let mesh = app.world().resource::<Models>().still(Model::Knight).unwrap();
    let mesh = app.world().resource::<Assets<Mesh>>().get(mesh).unwrap();
    let Some(VertexAttributeValues::Float32x4(colours)) = mesh.attribute(Mesh::ATTRIBUTE_COLOR) else { panic!() };
    assert_eq!(colours[0][3], Surface::Solid.alpha());
    Vec4::from(colours[0]).xyz()
}

#[test]
fn a_model_brings_no_camera_and_no_light() {
    let mut app = game_with_knight(&glb(&[0], |document| {
        let light = |index: u8| json!({"extensions": {"KHR_lights_punctual": {"light": index}}});
        document["cameras"] = json!([{"type": "perspective", "perspective": {"yfov": 1.0, "znear": 0.1}}]);
        document["extensionsUsed"] = json!(["KHR_lights_punctual"]);
        document["extensions"] =
            json!({"KHR_lights_punctual": {"lights": [{"type": "directional"}, {"type": "point"}]}});
        document["nodes"] = json!([document["nodes"][0], {"camera": 0}, light(0), light(1)]);
        document["scenes"][0]["nodes"] = json!([0, 1, 2, 3]);
    }));

    let world = app.world_mut();
    assert_eq!(world.query::<&Camera>().iter(world).count(), 1);
    assert_eq!(world.query::<&DirectionalLight>().iter(world).count(), 1);
    assert_eq!(world.query::<&PointLight>().iter(world).count(), 0);
}

#[test]
fn a_model_takes_the_base_colour_of_its_material() {
    let app = game_with_knight(&glb(&[0], |document| {
        document["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorFactor": [0.25, 0.5, 0.75, 1.0]}});
    }));

    assert!(knight_colour(&app).abs_diff_eq(Vec3::new(0.25, 0.5, 0.75), 0.001));
}

#[test]
fn a_model_with_a_jpeg_loads_and_takes_its_colours() {
    let mut jpeg = Cursor::new(Vec::new());
    let green = image::RgbImage::from_pixel(8, 8, image::Rgb([0, 255, 0]));
    green.write_to(&mut jpeg, ImageFormat::Jpeg.as_image_crate_format().unwrap()).unwrap();

    let app = game_with_knight(&glb(jpeg.get_ref(), |document| {
        document["images"] = json!([{"bufferView": 3, "mimeType": "image/jpeg"}]);
        document["textures"] = json!([{"source": 0}]);
        document["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    }));

    assert!(knight_colour(&app).abs_diff_eq(Vec3::Y, 0.05), "{}", knight_colour(&app));
}
