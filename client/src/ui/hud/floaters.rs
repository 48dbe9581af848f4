//! Text that stands in the world: heroes' names, and the numbers that rise from blows and rewards.

use bevy::prelude::*;
use hollow_shared::combat::CueKind;

use crate::{
    app::{Screen, Step},
    link::Cued,
    scene::above,
    ui::{
        Layer,
        element::{El, cover, row},
        kit::{Face, Kit},
    },
};

const LIFE: f32 = 0.95;
const BOX: Vec2 = Vec2::new(260.0, 40.0);
const MOST_FLOATERS: usize = 32;

/// When a floating number was born.
#[derive(Component)]
struct Floater(f32);

/// Where a point of the world is on the canvas: the camera as it stands this frame.
#[derive(Resource, Default)]
struct Lens(Mat4, Vec2);

pub fn plugin(app: &mut App) {
    app.init_resource::<Lens>()
        .add_systems(Update, (focus.after(Step::Animate).before(Step::Show), (expire, raise).in_set(Step::React)));
}

fn focus(camera: Single<(&Camera, &Transform)>, scale: Res<UiScale>, mut lens: ResMut<Lens>) {
    let size = camera.0.logical_viewport_size().unwrap_or_default() / scale.0;
    *lens = Lens(camera.0.clip_from_view() * camera.1.to_matrix().inverse(), size);
}

/// Centres `text` on a point of the world.
fn pinned(text: El, place: impl Fn(&Kit) -> (Vec3, f32) + Send + Sync + 'static) -> El {
    row(0.0).pin(0.0, 0.0).size(BOX.x, BOX.y).centred().child(text).bind(move |kit| {
        let (Lens(clip, size), (at, scale)) = (kit.get(), place(kit));
        let at = ((clip.project_point3(at).xy() * Vec2::new(0.5, -0.5) + 0.5) * *size - BOX / 2.0).round();
        UiTransform { scale: Vec2::splat(scale), ..UiTransform::from_xy(px(at.x), px(at.y)) }
    })
}

pub fn names() -> El {
    let heroes = |kit: &Kit| {
        kit.stage
            .cast
            .iter()
            .filter_map(|part| Some((part.actor.id, part.name.clone()?, part.colour)))
            .collect::<Vec<_>>()
    };
    cover().showing(heroes, |kit, heroes| {
        cover().children(heroes.into_iter().map(|(id, name, colour)| {
            let name = kit.text(name, Face::Strong, 12.0, colour.mix(&Color::WHITE, 0.55)).shadowed();
            pinned(name, move |kit| {
                (above(kit.stage.part(id).map_or(Vec2::ZERO, |part| part.actor.position), 1.8), 1.0)
            })
        }))
    })
}

fn raise(
    world: &mut World,
    mut cursor: Local<bevy::ecs::message::MessageCursor<Cued>>,
    floaters: &mut QueryState<&Floater>,
) {
    let (kit, room) = (Kit::new(world), MOST_FLOATERS.saturating_sub(floaters.iter(world).len()));
    let (born, own, palette) = (kit.get::<Time>().elapsed_secs(), kit.stage.hero().id, kit.palette);
    let floater = |Cued(cue): &Cued| {
        let amount = kit.words.amount(cue.amount);
        // Each kind starts in its own place, so that a blow and its reward do not cover each other.
        let (text, colour, size, offset) = match cue.kind {
            CueKind::Hit | CueKind::Kill if cue.by == own => {
                (format!("−{amount}"), palette.cream, 24.0, Vec3::new(-0.3, 1.5, 0.0))
            }
            CueKind::Hit | CueKind::Kill => (format!("−{amount}"), palette.muted, 15.0, Vec3::new(-0.3, 1.5, 0.0)),
            CueKind::Hurt => {
                (format!("−{amount}"), palette.blood.mix(&Color::WHITE, 0.2), 24.0, Vec3::new(-0.6, 0.9, 0.0))
            }
            CueKind::Shards if cue.actor == own => {
                (format!("+{amount} ✦"), palette.gold, 15.0, Vec3::new(0.55, 1.0, 0.0))
            }
            CueKind::Heal => {
                (kit.tell("toast-heal", &[("amount", &amount)]), palette.leaf, 15.0, Vec3::new(0.55, 1.0, 0.0))
            }
            _ => return None,
        };
        let (from, age) =
            (above(cue.position, 0.0) + offset, move |kit: &Kit| (kit.get::<Time>().elapsed_secs() - born) / LIFE);
        let text = kit.text(text, Face::Strong, size, colour).fading(colour, move |kit| (1.0 - age(kit)) * 3.0);
        let place = move |kit: &Kit| (from + Vec3::Y * age(kit).sqrt() * 0.9, 1.0 + (0.3 - age(kit) * 3.0).max(0.0));
        Some(pinned(text, place).with((Floater(born), DespawnOnExit(Screen::Playing))))
    };
    let mut risen: Vec<El> = cursor.read(world.resource()).filter_map(floater).collect();
    risen.truncate(room);
    for floater in risen {
        floater.mount(world, Layer::Floaters);
    }
}

fn expire(
    floaters: Query<(Entity, &Floater)>,
    time: Res<Time>,
    stage: Res<crate::scene::Stage>,
    mut commands: Commands,
) {
    let now = time.elapsed_secs();
    for (entity, _) in floaters.iter().filter(|(_, floater)| now - floater.0 > LIFE.min(stage.age + 0.001)) {
        commands.entity(entity).despawn();
    }
}
