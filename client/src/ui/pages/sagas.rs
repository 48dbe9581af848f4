//! The Citadel's pages: whose world to watch it in, and its past sagas.

use crate::{
    citadel,
    ui::{
        Page, Pages,
        element::{El, column},
        hud::past_sagas,
        kit::Kit,
    },
};

pub fn choose(kit: &Kit) -> El {
    let way = |key, page| {
        kit.button(key, move |world| {
            citadel::watch(world, true);
            world.resource_mut::<Pages>().open(page);
        })
    };
    let ways = kit
        .side_by_side([way("saga-own-world", Page::Worlds { hosting: false }), way("saga-hosted-world", Page::Join)]);
    kit.sheet(540.0, "title-name", "saga-watch", [kit.paragraph(kit.say("saga-about")), ways, kit.back("menu-back")])
}

pub fn past(kit: &Kit) -> El {
    let latest =
        |kit: &Kit| kit.theatre().and_then(|theatre| theatre.records().next_back()).map(|record| record.number);
    let table = column(0.0).showing(latest, |kit, _| past_sagas(kit, kit.fit(14.0, 9.0) as usize));
    kit.sheet(540.0, "saga-name", "saga-past", [table, kit.back("menu-back")])
}
