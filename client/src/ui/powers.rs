//! How a boon or a skill is described, on a draft's cards, on the hero's page and in the HUD.

use bevy::prelude::*;
use hollow_shared::{
    content::{Condition, Power, PowerId, StatusEffect},
    world::Biome,
};

use super::{
    labels::icon_of,
    toolkit::{
        context::{FontFace, UiContext},
        element::{Element, column, row},
    },
};

impl UiContext<'_> {
    pub fn power(&self, id: PowerId) -> Option<&'static Power> {
        self.scene.content.tables().power(id)
    }

    pub fn held_boons(&self) -> Vec<&'static Power> {
        self.scene.status.loadout.boons.iter().filter_map(|&id| self.power(id)).collect()
    }

    pub fn held_skill(&self) -> Option<&'static Power> {
        self.power(self.scene.status.loadout.skill?)
    }

    /// The name of a biome's school of boons, if it has one.
    pub fn school(&self, biome: Biome) -> Option<String> {
        Some(self.tr(&format!("school-{}", biome.status()?.key())))
    }

    /// What sort of power it is, such as `Fire · rare`, in its colour.
    pub fn power_tag(&self, power: &Power) -> Element {
        let schools: Vec<String> = power.schools.iter().filter_map(|&biome| self.school(biome)).collect();
        let tag = match schools.join(" + ") {
            _ if power.is_skill => self.tr_with("boon-cooldown", &[("seconds", &self.i18n.amount(power.cooldown))]),
            names if names.is_empty() => self.tr("boon-co-op"),
            names if power.is_rare => self.tr_with("boon-rare", &[("school", &names)]),
            names => names,
        };
        let school = power.schools.first().and_then(|school| school.status()).filter(|_| schools.len() == 1);
        self.text(tag, FontFace::Strong, 11.0, self.palette.element(school))
    }

    /// A power in little space: its icon, with its name and its text beside that.
    pub fn power_summary(&self, power: &'static Power) -> Element {
        let name = self.strong(self.i18n.of(&power.name), 13.0).coloured(self.palette.element(power.element()));
        let text = self.plain(self.i18n.of(&power.text), 11.0).wrapped(Justify::Left);
        let words = column(0.0).grow().style(|node| node.overflow = Overflow::clip()).children([name, text]);
        row(7.0).grow().children([self.icon(icon_of(&power.look), 32.0), words])
    }

    /// Says what each status does that these powers apply or need.
    pub fn status_legend(&self, powers: &[&Power]) -> Element {
        let rules = &self.scene.content.rules.statuses;
        let is_named = |status: &StatusEffect| {
            powers.iter().any(|power| {
                power.statuses().any(|own| own == *status) || power.conditions.contains(&Condition::Has(*status))
            })
        };
        let lines = StatusEffect::ALL.into_iter().filter(is_named).map(|status| {
            let share = match status {
                StatusEffect::Burn => rules.burn_damage / rules.every,
                StatusEffect::Soak => 1.0 - rules.soak_pace,
                StatusEffect::Brittle => rules.brittle_damage - 1.0,
                StatusEffect::Web => 1.0 - rules.web_boss_pace,
            };
            let text = self.tr_with(&format!("status-{}", status.key()), &[("percent", &(share * 100.0).round())]);
            self.iconed(status.key(), self.muted(text, 11.0))
        });
        row(14.0).centred().style(|node| node.flex_wrap = FlexWrap::Wrap).children(lines)
    }
}
