//! The numbers that rise from hits and rewards. Each stays on its target, and adds up what follows quickly.

use bevy::prelude::*;
use hollow_shared::{
    combat::{ActorId, ActorKind, Cue, CueKind},
    saga::Sign,
};

use super::{backed, pinned};
use crate::{
    scene::{SceneState, above},
    session::CueReceived,
    state::Step,
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, cover},
    },
};

const LIFE_SECONDS: f32 = 0.85;
const MAX_NUMBERS: usize = 12;
/// How far a number rises in its life, in UI units.
const RISE: f32 = 14.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    OwnHit,
    /// Damage from the player's own boons.
    OwnHarm,
    OthersHit,
    Wound,
    Withering,
    Healing,
    Shards,
    Gold,
}

#[derive(Clone, Copy)]
struct Number {
    kind: Kind,
    target: ActorId,
    amount: f32,
    /// Where its target is, or last was.
    place: Vec2,
    height: f32,
    age: f32,
}

/// One slot for each of the text nodes, which are made once.
#[derive(Resource, Default)]
struct Numbers([Option<Number>; MAX_NUMBERS]);

pub fn plugin(app: &mut App) {
    app.init_resource::<Numbers>().add_systems(Update, update.in_set(Step::React));
}

fn kind_of(cue: &Cue, scene: &SceneState) -> Option<Kind> {
    let own = scene.hero().id;
    Some(match cue.kind {
        CueKind::Harm if cue.by == own => Kind::OwnHarm,
        CueKind::Kill if cue.amount == 0.0 => return None,
        CueKind::Hit | CueKind::Kill if cue.by == own || scene.is_watched() => Kind::OwnHit,
        CueKind::Hit | CueKind::Kill => Kind::OthersHit,
        CueKind::Hurt => Kind::Wound,
        CueKind::Heal => Kind::Healing,
        CueKind::Shards if cue.actor == own => Kind::Shards,
        kind if Sign::of(kind) == Some(Sign::Wither) => Kind::Withering,
        kind if Sign::of(kind) == Some(Sign::Gold) => Kind::Gold,
        _ => return None,
    })
}

fn update(mut numbers: ResMut<Numbers>, mut cues: MessageReader<CueReceived>, scene: Res<SceneState>, time: Res<Time>) {
    for slot in &mut numbers.0 {
        slot.take_if(|number| {
            number.age += time.delta_secs();
            number.age > LIFE_SECONDS.min(scene.age)
        });
    }
    for CueReceived(cue) in cues.read() {
        let Some(kind) = kind_of(cue, &scene) else { continue };
        let target = scene.find_actor(cue.actor).map(|shown| shown.actor);
        let height =
            target.filter(|actor| actor.kind != ActorKind::Hero).map_or(0.8, |actor| 0.75 + actor.radius * 1.3);
        let new = Number { kind, target: cue.actor, amount: cue.amount, place: cue.position, height, age: 0.0 };
        let is_same = |slot: &Option<Number>| slot.is_some_and(|old| (old.kind, old.target) == (kind, cue.actor));
        let slots = &mut numbers.0;
        if let Some(index) = slots.iter().position(is_same).or_else(|| slots.iter().position(Option::is_none)) {
            slots[index] = Some(Number { amount: new.amount + slots[index].map_or(0.0, |old| old.amount), ..new });
        }
    }
    for number in numbers.0.iter_mut().flatten() {
        number.place = scene.find_actor(number.target).map_or(number.place, |shown| shown.actor.position);
    }
}

/// A number's text, colour, size, and offset from its target. A hero's go to the sides, clear of their health.
fn look(ui: &UiContext, number: &Number) -> (String, Color, f32, Vec2) {
    let amount = ui.i18n.amount(number.amount);
    let palette = ui.palette;
    let aside = ui.by_size(56.0, 46.0);
    match number.kind {
        Kind::OwnHit => (format!("−{amount}"), palette.cream, 16.0, Vec2::ZERO),
        Kind::OwnHarm => (format!("−{amount}"), palette.frost, 12.0, Vec2::new(-28.0, 10.0)),
        Kind::OthersHit => (format!("−{amount}"), palette.muted, 13.0, Vec2::new(26.0, 8.0)),
        Kind::Wound => (format!("−{amount}"), palette.blood.mix(&Color::WHITE, 0.3), 16.0, Vec2::NEG_X * aside),
        Kind::Withering => {
            (format!("−{amount}"), palette.arcane.mix(&Color::WHITE, 0.3), 15.0, Vec2::new(-aside, 20.0))
        }
        Kind::Healing => (ui.tr_with("toast-heal", &[("amount", &amount)]), palette.leaf, 15.0, Vec2::new(aside, 20.0)),
        Kind::Shards => (format!("+{amount} ✦"), palette.gold, 14.0, Vec2::X * aside),
        Kind::Gold => (format!("+{amount} ●"), palette.gold, 16.0, Vec2::ZERO),
    }
}

pub fn all(ui: &UiContext) -> Element {
    cover().children((0..MAX_NUMBERS).map(|index| {
        let number = move |ui: &UiContext| ui.get::<Numbers>().0[index];
        let shown =
            move |ui: &UiContext| number(ui).map(|number| look(ui, &number)).map(|look| (look.0, look.1, look.2));
        let text = ui.text("", FontFace::Strong, 20.0, Color::WHITE).bind_with(shown, |entity, shown| {
            if let Some((text, colour, size)) = shown {
                let font = UiContext::new(entity.world()).font(FontFace::Strong, size);
                entity.insert((Text(text), TextColor(colour), font));
            }
        });
        pinned(backed(text), move |ui| {
            let number = number(ui)?;
            let life = number.age / LIFE_SECONDS;
            let at =
                ui.project(above(number.place, number.height)) + look(ui, &number).3 - Vec2::Y * RISE * life.sqrt();
            // It pops up, and shrinks away at the end.
            Some((at, (1.0 + (0.3 - life * 3.0).max(0.0)) * ((1.0 - life) * 8.0).clamp(0.05, 1.0)))
        })
    }))
}
