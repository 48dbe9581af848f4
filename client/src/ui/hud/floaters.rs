//! Text that stands in the world: heroes' names, and the numbers that rise from blows and rewards.

use bevy::prelude::*;
use hollow_shared::{combat::CueKind, saga::Sign};

use crate::{
    app::{Screen, Step},
    link::Cued,
    scene::{Peephole, above},
    ui::{
        Layer,
        element::{El, cover, row},
        kit::{Face, Kit},
    },
};

const LIFE: f32 = 0.95;
const BOX: Vec2 = Vec2::new(260.0, 40.0);
/// The sideways steps that a number may take to keep clear of others. With none free, it is not shown.
const LANES: [f32; 7] = [0.0, -0.5, 0.5, -1.0, 1.0, -1.6, 1.6];

/// When and where a floating number was born.
#[derive(Component)]
struct Floater(f32, Vec3);

/// Where a point of the world is on the canvas: the camera as it stands this frame, and the clear parts of panels.
#[derive(Resource, Default)]
struct Lens(Mat4, Vec2, Vec<Rect>);

impl Lens {
    fn project(&self, point: Vec3) -> Vec2 {
        (self.0.project_point3(point).xy() * Vec2::new(0.5, -0.5) + 0.5) * self.1
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Lens>()
        .add_systems(Update, (focus.after(Step::Animate).before(Step::Show), (expire, raise).in_set(Step::React)));
}

fn focus(
    camera: Single<(&Camera, &Transform)>,
    scale: Res<UiScale>,
    peepholes: Query<(&ComputedNode, &UiGlobalTransform), With<Peephole>>,
    mut lens: ResMut<Lens>,
) {
    let size = camera.0.logical_viewport_size().unwrap_or_default() / scale.0;
    let holes = peepholes.iter().map(|(node, at)| {
        Rect::from_center_size(at.translation * node.inverse_scale_factor, node.size * node.inverse_scale_factor)
            .inflate(24.0)
    });
    *lens = Lens(camera.0.clip_from_view() * camera.1.to_matrix().inverse(), size, holes.collect());
}

/// Centres `text` on a point of the world.
pub fn pinned(text: El, place: impl Fn(&Kit) -> (Vec3, f32) + Send + Sync + 'static) -> El {
    row(0.0).pin(0.0, 0.0).size(BOX.x, BOX.y).centred().child(text).bind(move |kit| {
        let (at, scale) = place(kit);
        let (lens, middle) = (kit.get::<Lens>(), kit.get::<Lens>().project(at));
        let scale = if lens.2.iter().any(|hole| hole.contains(middle)) { 0.001 } else { scale };
        let at = (middle - BOX / 2.0).round();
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
    // Alone, a player knows who they are, and the numbers need the space.
    let needed = |kit: &Kit| kit.stage.storey.is_some() || kit.stage.friends().next().is_some();
    cover().showing(
        move |kit| if needed(kit) { heroes(kit) } else { Vec::new() },
        |kit, heroes| {
            cover().children(heroes.into_iter().map(|(id, name, colour)| {
                let name = kit.text(name, Face::Strong, 12.0, colour.mix(&Color::WHITE, 0.55)).shadowed();
                pinned(name, move |kit| {
                    (above(kit.stage.part(id).map_or(Vec2::ZERO, |part| part.actor.position), 1.8), 1.0)
                })
            }))
        },
    )
}

fn raise(
    world: &mut World,
    mut cursor: Local<bevy::ecs::message::MessageCursor<Cued>>,
    floaters: &mut QueryState<&Floater>,
) {
    let (kit, mut taken) = (Kit::new(world), floaters.iter(world).map(|floater| floater.1).collect::<Vec<_>>());
    let (born, own, palette) = (kit.get::<Time>().elapsed_secs(), kit.stage.hero().id, kit.palette);
    let floater = |Cued(cue): &Cued| {
        let amount = kit.words.amount(cue.amount);
        let (text, colour, size, offset) = match cue.kind {
            CueKind::Hit | CueKind::Kill if cue.by == own => {
                (format!("−{amount}"), palette.cream, 24.0, Vec3::new(-0.3, 1.5, 0.0))
            }
            CueKind::Hit | CueKind::Kill if kit.stage.is_watched() => {
                (format!("−{amount}"), palette.cream, 20.0, Vec3::new(-0.3, 1.5, 0.0))
            }
            kind if Sign::of(kind) == Some(Sign::Wither) => {
                (format!("−{amount}"), palette.arcane.mix(&Color::WHITE, 0.3), 16.0, Vec3::new(-0.6, 0.9, 0.0))
            }
            kind if Sign::of(kind) == Some(Sign::Gold) => (format!("+{amount} ●"), palette.gold, 20.0, Vec3::Y),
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
        let is_free = |from: &Vec3| {
            let apart = |other: &Vec3| (kit.get::<Lens>().project(*from) - kit.get::<Lens>().project(*other)).abs();
            taken.iter().map(apart).all(|apart| apart.x > kit.fit(50.0, 42.0) || apart.y > kit.fit(46.0, 32.0))
        };
        let from = LANES.map(|lane| above(cue.position, 0.0) + offset + Vec3::X * lane).into_iter().find(is_free)?;
        taken.push(from);
        let age = move |kit: &Kit| (kit.get::<Time>().elapsed_secs() - born) / LIFE;
        let text = kit
            .text(text, Face::Strong, (size * kit.fit(1.0, 0.85)).round(), colour)
            .fading(colour, move |kit| (1.0 - age(kit)) * 3.0);
        let place = move |kit: &Kit| (from + Vec3::Y * age(kit).sqrt() * 0.9, 1.0 + (0.3 - age(kit) * 3.0).max(0.0));
        Some(pinned(text, place).with((Floater(born, from), DespawnOnExit(Screen::Playing))))
    };
    let risen: Vec<El> = cursor.read(world.resource()).filter_map(floater).collect();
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
