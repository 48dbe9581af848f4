//! The plates over heroes: the player's own health, and each other hero's name and health. None covers another, or the
//! player's own hero.

use bevy::prelude::*;
use hollow_shared::combat::{ActorId, ActorKind, Pose};

use super::{ScreenProjection, backed, pinned};
use crate::{
    scene::{SceneActor, SceneState, above},
    ui::{
        hud::low_health,
        toolkit::{
            context::{FontFace, UiContext},
            element::{Element, column, cover, row},
        },
    },
};

/// A plate floats this high above the floor.
const HEIGHT: f32 = 1.7;
/// The space that a plate takes, in UI units. A name is as wide as its letters.
const OWN_SIZE: Vec2 = Vec2::new(54.0, 25.0);
const NAMED_HEIGHT: f32 = 23.0;
const LETTER_WIDTH: f32 = 7.2;
const OWN_BAR_HEIGHT: f32 = 11.0;
/// A plate that would cover another moves up by its own height, at most this many times. After that it is hidden.
const MAX_LIFTS: u8 = 3;
/// In a crowd, only this many heroes have a plate.
const MAX_PLATES: usize = 16;

/// Where each plate is in this frame.
#[derive(Resource, Default)]
pub struct Layout(Vec<(ActorId, Rect)>);

/// The heroes who have a plate, the player's own first.
fn heroes(scene: &SceneState) -> impl Iterator<Item = (bool, &SceneActor)> {
    let own = scene.actors.first().filter(|_| !scene.is_watched());
    let others = scene.actors.iter().skip(1).filter(|shown| shown.name.is_some());
    own.map(|own| (true, own)).into_iter().chain(others.map(|other| (false, other))).take(MAX_PLATES)
}

pub(super) fn lay_out(scene: Res<SceneState>, projection: Res<ScreenProjection>, mut layout: ResMut<Layout>) {
    let wanted = heroes(&scene).map(|(is_own, shown)| {
        let letters = shown.name.as_ref().map_or(0, |name| name.as_str().chars().count());
        let named = Vec2::new((letters as f32 * LETTER_WIDTH + 6.0).max(OWN_SIZE.x), NAMED_HEIGHT);
        let size = if is_own { OWN_SIZE } else { named };
        let foot = projection.project(above(shown.actor.position, HEIGHT));
        (shown.actor.id, Rect::from_center_size(foot - Vec2::Y * size.y / 2.0, size))
    });
    let corner = |side: f32, height| projection.project(above(scene.hero().position + Vec2::X * side, height));
    let own_body = Rect::from_corners(corner(-0.4, 0.0), corner(0.4, HEIGHT - 0.1));
    layout.0 = separate(wanted, if scene.is_watched() { Rect::default() } else { own_body });
}

/// Places each plate in turn, lifting it over `keep_clear` and the plates that it would cover.
fn separate(wanted: impl Iterator<Item = (ActorId, Rect)>, keep_clear: Rect) -> Vec<(ActorId, Rect)> {
    let mut placed: Vec<(ActorId, Rect)> = Vec::new();
    for (id, mut plate) in wanted {
        for _ in 0..=MAX_LIFTS {
            let mut taken = placed.iter().map(|other| other.1).chain([keep_clear]);
            let Some(covered) = taken.find(|other| !other.intersect(plate).is_empty()) else {
                placed.push((id, plate));
                break;
            };
            plate =
                Rect::from_center_size(plate.center().with_y(covered.min.y - plate.height() / 2.0 - 0.5), plate.size());
        }
    }
    placed
}

pub fn all() -> Element {
    let listed = |ui: &UiContext| {
        heroes(ui.scene)
            .map(|(is_own, shown)| (is_own, shown.actor.id, shown.name.clone(), shown.colour))
            .collect::<Vec<_>>()
    };
    cover().rebuild_on(listed, |ui, heroes| {
        cover().children(heroes.into_iter().map(|(is_own, id, name, colour)| {
            let plate = match name.filter(|_| !is_own) {
                Some(name) => named(ui, id, name.as_str(), colour),
                None => own(ui),
            };
            pinned(plate, move |ui| Some((ui.get::<Layout>().0.iter().find(|plate| plate.0 == id)?.1.center(), 1.0)))
        }))
    })
}

fn health(ui: &UiContext, id: ActorId) -> f32 {
    ui.scene.find_actor(id).map_or(0.0, |shown| match shown.actor.pose {
        // Over a fallen player it shows how far their revival has come.
        Pose::Fallen if shown.actor.kind == ActorKind::Hero => f32::from(shown.actor.variant) / 100.0,
        _ => shown.actor.hp / shown.actor.max_hp,
    })
}

/// The player's health, over an arrow that points at their hero.
fn own(ui: &UiContext) -> Element {
    let palette = ui.palette;
    let share = |ui: &UiContext| health(ui, ui.scene.hero().id);
    let bar = |colour: Color| ui.meter(OWN_BAR_HEIGHT - 4.0, [colour; 2], share).pin(1.0, 1.0).width(OWN_SIZE.x - 4.0);
    let frame = row(0.0).size(OWN_SIZE.x, OWN_BAR_HEIGHT).fill(Color::BLACK).border(1.0, palette.cream);
    let frame = frame
        .bind(|ui| BorderColor::all(if low_health::is_flashing(ui) { ui.palette.blood } else { ui.palette.cream }));
    let is_needed = |ui: &UiContext| {
        let status = &ui.scene.status;
        (status.fighting || status.hp < status.stats.max_hp) && (!status.is_fallen() || ui.scene.hero().variant > 0)
    };
    let frame = frame.children([bar(palette.leaf), bar(palette.blood).visible_when(low_health::is_low)]);
    // A white arrow on a black one, so that it shows on any ground.
    let layer = |size: f32, colour: Color| cover().centred().child(ui.text("▼", FontFace::Strong, size, colour));
    let arrow = row(0.0).size(OWN_SIZE.x, OWN_SIZE.y - OWN_BAR_HEIGHT);
    let arrow = arrow.children([layer(24.0, Color::BLACK), layer(16.0, Color::WHITE)]);
    column(0.0).visible_when(is_needed).children([frame, arrow])
}

fn named(ui: &UiContext, id: ActorId, name: &str, colour: Color) -> Element {
    let name = backed(ui.text(name, FontFace::Strong, 12.0, colour.mix(&Color::WHITE, 0.55)));
    let bar = ui.meter(4.0, [colour.mix(&Color::WHITE, 0.25); 2], move |ui| health(ui, id)).width(38.0);
    column(1.0).centred().children([name, bar.visible_when(move |ui| health(ui, id) < 1.0 || ui.scene.status.fighting)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heroes_on_one_spot_get_plates_that_do_not_overlap() {
        let plate = (ActorId::default(), Rect::from_center_size(Vec2::splat(300.0), Vec2::new(70.0, NAMED_HEIGHT)));

        let placed = separate([plate; 9].into_iter(), Rect::default());

        assert_eq!(placed.len(), usize::from(MAX_LIFTS) + 1);
        for (index, (_, one)) in placed.iter().enumerate() {
            assert!(placed[..index].iter().all(|(_, other)| other.intersect(*one).is_empty()));
        }
    }

    #[test]
    fn a_friends_plate_is_lifted_off_the_own_hero() {
        let body = Rect::new(280.0, 260.0, 320.0, 340.0);
        let plate = (ActorId::default(), Rect::from_center_size(body.center(), Vec2::new(70.0, NAMED_HEIGHT)));

        let placed = separate([plate].into_iter(), body);

        assert!(placed[0].1.max.y <= body.min.y, "{placed:?}");
    }
}
