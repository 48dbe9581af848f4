//! Finds text and panels that do not fit, in both languages and at several sizes.

use bevy::{prelude::*, ui::CalculatedClip};

use crate::{
    config::{Language, Settings},
    test_app::TestApp,
    ui::toolkit::{
        Layer,
        page_stack::{Page, Pages},
    },
};

pub const LONG_NAME: &str = "Wilhelmina Wyrmsworth II";
/// Window sizes, each with a size of the interface.
const SCREENS: [(Vec2, u8); 5] = [
    (Vec2::new(1280.0, 720.0), 100),
    (Vec2::new(1920.0, 1080.0), 110),
    (Vec2::new(844.0, 390.0), 100),
    (Vec2::new(1280.0, 720.0), 125),
    (Vec2::new(800.0, 600.0), 100),
];

/// Finds, in one layer, the nodes that stick out of their parent or the window, and the texts or panels that overlap.
pub fn layout_faults(app: &mut TestApp, layer: Layer, window: Vec2) -> Vec<String> {
    let mut roots = app.world_mut().query::<(Entity, &GlobalZIndex)>();
    let world = app.world();
    let (root, _) = roots.iter(world).find(|root| root.1.0 == layer as i32).unwrap();
    let place = |entity| {
        Rect::from_center_size(
            world.get::<UiGlobalTransform>(entity).unwrap().translation,
            world.get::<ComputedNode>(entity).unwrap().size,
        )
    };
    let mut faults = Vec::new();
    let mut solids = Vec::new();
    let mut open = vec![(root, place(root), false)];
    while let Some((entity, outer, within_panel)) = open.pop() {
        let node = world.get::<Node>(entity).unwrap();
        let rect = place(entity);
        // Skips empty nodes, clipped text, which may overflow, and labels that follow a hero.
        if rect.is_empty()
            || world.get::<CalculatedClip>(entity).is_some()
            || *world.get::<UiTransform>(entity).unwrap() != default()
        {
            continue;
        }
        let text = world.get::<Text>(entity).map(|text| text.0.clone());
        let what = text.clone().unwrap_or(format!("a box at {rect:?}"));
        let bounds =
            if node.position_type == PositionType::Absolute { Rect::from_corners(Vec2::ZERO, window) } else { outer };
        if bounds.inflate(2.5).union(rect) != bounds.inflate(2.5) {
            faults.push(format!("{what} sticks out"));
        }
        let is_panel = !within_panel
            && world.get::<BackgroundColor>(entity).is_some_and(|fill| fill.0.alpha() > 0.8)
            && rect.width() < window.x * 0.55;
        if text.is_some() || is_panel && matches!(layer, Layer::Hud) {
            solids.push((what, rect, text.is_some()));
        }
        let children = world.get::<Children>(entity).into_iter().flatten();
        open.extend(children.map(|&child| (child, rect, within_panel || is_panel)));
    }
    assert!(!solids.is_empty(), "nothing is shown");
    for (index, (what, rect, is_text)) in solids.iter().enumerate() {
        let under = solids[..index]
            .iter()
            .filter(|other| other.2 == *is_text && other.1.intersect(*rect).size().min_element() > 2.0);
        faults.extend(under.map(|other| format!("{what} lies on {}", other.0)));
    }
    faults
}

/// Runs `check` on every screen in both languages, and fails with all that it finds.
pub fn everywhere(app: &mut TestApp, check: impl Fn(&mut TestApp, Vec2) -> Vec<String>) {
    let mut found = Vec::new();
    for ((window, scale), language) in
        SCREENS.into_iter().flat_map(|screen| Language::ALL.map(|language| (screen, language)))
    {
        app.edit::<Settings>().set_language(language);
        app.edit::<Settings>().ui_scale = scale;
        app.resize(window);
        found.extend(
            check(app, window).into_iter().map(|fault| format!("{window} at {scale}% in {language:?}: {fault}")),
        );
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

pub fn page_faults(app: &mut TestApp, page: Page, window: Vec2) -> Vec<String> {
    app.edit::<Pages>().only(page);
    app.settle();
    assert_eq!(app.page(), Some(page));
    layout_faults(app, Layer::Pages, window).into_iter().map(|fault| format!("{page:?}: {fault}")).collect()
}

#[test]
fn a_label_that_is_too_long_is_found() {
    let mut app = TestApp::new(default());
    app.edit::<Pages>().only(Page::Settings);
    app.settle();
    let mut texts = app.world_mut().query::<&mut Text>();
    texts.iter_mut(app.world_mut()).find(|text| text.0 == "Keys").unwrap().0 = LONG_NAME.repeat(4);
    app.settle();

    let found = layout_faults(&mut app, Layer::Pages, SCREENS[0].0).join("\n");

    assert!(found.contains("sticks out") && found.contains("lies on"), "{found}");
}
