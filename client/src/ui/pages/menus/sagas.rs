//! The Citadel's pages: whose world to watch it in, and its past sagas.

use crate::{
    platform,
    session::{self, host},
    ui::{
        hud::past_sagas,
        toolkit::{
            context::UiContext,
            element::{Element, column},
            page_stack::{Page, Pages},
        },
    },
};

pub fn choose(ui: &UiContext) -> Element {
    let way = |key, page| {
        ui.button(key, move |world| {
            session::watch(world, true);
            world.resource_mut::<Pages>().open(page);
        })
    };
    let own_world = host::AVAILABLE.then(|| way("saga-own-world", Page::Worlds { hosting: false }));
    let ways = ui
        .side_by_side(own_world.into_iter().chain(platform::can_join().then(|| way("saga-hosted-world", Page::Join))));
    ui.dialog(540.0, "title-name", "saga-watch", [ui.paragraph(ui.tr("saga-about")), ways, ui.back("menu-back")])
}

pub fn past(ui: &UiContext) -> Element {
    let latest = |ui: &UiContext| {
        ui.saga_replica().and_then(|saga_replica| saga_replica.records().next_back()).map(|record| record.number)
    };
    let table = column(0.0).rebuild_on(latest, |ui, _| past_sagas(ui, ui.by_size(14.0, 9.0) as usize));
    ui.dialog(540.0, "saga-name", "saga-past", [table, ui.back("menu-back")])
}
