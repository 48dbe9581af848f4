//! What passes by itself: toasts, a room's title card, and the dark between two floors.

use bevy::prelude::*;
use hollow_shared::{
    combat::CueKind,
    progress::Item,
    protocol::{Denial, Notice},
};

use crate::{
    app::{Screen, Step},
    link::{Cued, Heard},
    pack::Pack,
    scene::Stage,
    ui::{
        element::{El, column, cover, row},
        kit::{Face, Kit},
        pages::card_facts,
    },
    words::Words,
};

const TOAST_SECONDS: f32 = 2.4;
const MOST_TOASTS: usize = 2;
const TITLE_SECONDS: f32 = 1.7;
const VEIL_SECONDS: f32 = 0.5;

/// Each toast's icon, text and seconds left.
#[derive(Resource, Default)]
struct Toasts(Vec<(&'static str, String, f32)>);

/// The visit in which the hero last dealt or took a blow. A title card gives way to a fight.
#[derive(Resource, Default)]
struct Engaged(u32);

impl Toasts {
    fn raise(&mut self, icon: &'static str, text: String) {
        self.0.retain(|toast| toast.1 != text);
        self.0.push((icon, text, TOAST_SECONDS));
        self.0.drain(..self.0.len().saturating_sub(MOST_TOASTS));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Toasts>().init_resource::<Engaged>().add_systems(Update, gather.in_set(Step::React));
    app.add_systems(OnEnter(Screen::Playing), |mut toasts: ResMut<Toasts>, pack: Res<Pack>, words: Res<Words>| {
        toasts.0.clear();
        for file in pack.broken() {
            toasts.raise("gear", words.tell("toast-broken-file", &[("file", file)]));
        }
    });
}

fn gather(
    mut toasts: ResMut<Toasts>,
    mut engaged: ResMut<Engaged>,
    mut cues: MessageReader<Cued>,
    mut heard: MessageReader<Heard>,
    stage: Res<Stage>,
    words: Res<Words>,
    time: Res<Time>,
) {
    toasts.0.retain_mut(|toast| {
        toast.2 -= time.delta_secs();
        toast.2 > 0.0
    });
    let (own, mut opening) = (stage.hero().id, false);
    for Cued(cue) in cues.read() {
        let amount = words.amount(cue.amount);
        let friend = stage.part(cue.actor).and_then(|part| part.name.as_ref()).filter(|_| cue.actor != own);
        // A chest's reward is the cue that follows it.
        let from_chest = std::mem::replace(&mut opening, cue.kind == CueKind::Chest && cue.by == own);
        match (cue.kind, friend) {
            (CueKind::Shards, _) if from_chest => {
                toasts.raise("chest", words.tell("toast-chest-shards", &[("amount", &amount)]))
            }
            (CueKind::Heal, _) if from_chest => {
                toasts.raise("heart", words.tell("toast-chest-heal", &[("amount", &amount)]))
            }
            (CueKind::Phase, _) if stage.storey.is_none() => {
                toasts.raise("crown", words.tell("toast-phase", &[("phase", &amount)]))
            }
            (CueKind::Hit | CueKind::Kill | CueKind::Hurt, _) if cue.by == own || cue.actor == own => {
                engaged.0 = stage.visit
            }
            (CueKind::Loot, _) if cue.actor == own || cue.by == own => {
                if let Some(item) = Item::from_number(cue.amount as u8) {
                    toasts.raise(item.key(), words.tell("toast-found", &[("item", &words.item(item))]));
                }
            }
            (CueKind::Snare, _) if cue.actor == own => toasts.raise("threat", words.say("toast-snared")),
            (CueKind::Wave, _) if stage.storey.is_none() => toasts.raise("threat", words.say("toast-wave")),
            (CueKind::Fall, Some(name)) => toasts.raise("skull", words.tell("toast-friend-fell", &[("name", name)])),
            (CueKind::Revive, _) if cue.actor == own => toasts.raise("heart", words.say("toast-revived")),
            _ => {}
        }
    }
    for Heard(notice) in heard.read() {
        match notice {
            Notice::Picked(card) => {
                let (icon, name, effect) = card_facts(*card);
                toasts.raise(icon, format!("{}: {}", words.say(name), words.say(effect)));
            }
            Notice::Cleared(..) => toasts.raise("door", words.say("toast-doors")),
            Notice::Mended(_) => toasts.raise("door", words.say("toast-mended")),
            Notice::Looted(item) => {
                toasts.raise(item.key(), words.tell("toast-found", &[("item", &words.item(*item))]))
            }
            Notice::Invited(name) => toasts.raise("party", words.tell("party-invited", &[("name", name)])),
            Notice::Entered(entered) => {
                if let Some(warning) =
                    entered.room.hazard().and_then(|hazard| words.find(&format!("hazard-{}", hazard.key()), &[]))
                {
                    toasts.raise("skull", warning);
                }
            }
            Notice::Prize(shards) => toasts.raise("shard", words.tell("saga-prize", &[("amount", shards)])),
            Notice::Denied(Denial::CitadelShut) => toasts.raise("portal", words.say("saga-shut")),
            Notice::Lit(_) => toasts.raise("flame", words.say("toast-checkpoint")),
            Notice::Recovered(shards) => toasts.raise("shard", words.tell("toast-recovered", &[("amount", shards)])),
            _ => {}
        }
    }
}

pub fn toasts() -> El {
    let showing = |kit: &Kit| kit.get::<Toasts>().0.iter().map(|toast| (toast.0, toast.1.clone())).collect::<Vec<_>>();
    column(0.0).showing(showing, |kit, toasts| {
        let toast = |(icon, text): (&str, String)| {
            kit.panel().padding(14.0, 5.0).child(row(8.0).children([kit.icon(icon, 16.0), kit.strong(text, 14.0)]))
        };
        column(7.0).centred().children(toasts.into_iter().map(toast))
    })
}

pub fn title_card() -> El {
    cover().showing(
        |kit| (kit.stage.visit, kit.stage.age < TITLE_SECONDS && kit.get::<Engaged>().0 != kit.stage.visit),
        |kit, (_, shown)| {
            if !shown {
                return El::default();
            }
            let (room, palette) = (&kit.stage.room, kit.palette);
            let opacity = |kit: &Kit| (kit.stage.age * 4.0).min((TITLE_SECONDS - kit.stage.age) * 2.5);
            let number = format!(
                "{} · {}",
                kit.words.biome(room.biome),
                kit.tell("room-number", &[("depth", &room.cell.depth())])
            )
            .to_uppercase();
            let names: Vec<&str> = room.cleared_by.iter().take(3).map(|name| name.as_str()).collect();
            let credit = (!names.is_empty()).then(|| kit.tell("room-cleared-by", &[("names", &names.join(", "))]));
            let card = column(0.0).centred().children([
                kit.text(format!("✦  {number}  ✦"), Face::Strong, 13.0, palette.gold).fading(palette.gold, opacity),
                kit.title(kit.words.room(room), kit.fit(40.0, 30.0)).fading(palette.cream, opacity),
            ]);
            card.children(credit.map(|credit| kit.plain(credit, 13.0).fading(palette.cream, opacity)))
                // In the start chamber it keeps clear of the portal.
                .style(|node| node.top = percent(if room.portal().is_some() { 46 } else { 23 }))
        },
    )
}

/// Any arrival but through a door comes out of the dark.
pub fn veil() -> El {
    let darkness = |kit: &Kit| match kit.stage.via {
        Some(via) if !via.is_vertical() => 0.0,
        _ => (1.0 - (kit.stage.age / VEIL_SECONDS).powi(2)).max(0.0),
    };
    cover()
        .when(move |kit| darkness(kit) > 0.0)
        .bind(move |kit| BackgroundColor(kit.palette.night.with_alpha(darkness(kit))))
}
