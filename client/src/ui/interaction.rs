//! What the interact key would do where the hero stands.

use bevy::prelude::*;
use hollow_shared::world::{Direction, RoomKind, Tile};

use super::toolkit::context::UiContext;
use crate::scene::Site;

/// How near a hero must stand to use each. The brazier's is the server's rule.
const BRAZIER_REACH: f32 = 1.1;
const MERCHANT_REACH: f32 = 1.3;
const SITE_REACH: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interaction {
    Stair(Direction),
    EnterCitadel,
    LeaveCitadel,
    Trade,
    LightBrazier,
    /// At a brazier that is lit already: makes it the checkpoint, with the upgrades that the hero has now.
    SetCheckpoint,
    /// The same at the brazier that is the checkpoint.
    StoreUpgrades,
    /// Uses the shrine of a room of this kind.
    Shrine(RoomKind),
    /// Opens the page of a site.
    Site(Site),
}

impl Interaction {
    /// Its icon and its message.
    pub fn labels(self) -> (&'static str, &'static str) {
        match self {
            Interaction::Stair(Direction::Up) => ("stair-up", "hud-climb"),
            Interaction::Stair(_) => ("stair-down", "hud-descend"),
            Interaction::EnterCitadel => ("portal", "saga-enter"),
            Interaction::LeaveCitadel => ("portal", "saga-leave"),
            Interaction::Trade => ("coin", "hud-trade"),
            Interaction::LightBrazier => ("flame", "hud-light"),
            Interaction::SetCheckpoint => ("flame", "hud-checkpoint"),
            Interaction::StoreUpgrades => ("flame", "hud-store-upgrades"),
            Interaction::Shrine(RoomKind::Spring) => ("spring", "hud-drink"),
            Interaction::Shrine(RoomKind::Gamble) => ("dice", "hud-gamble"),
            Interaction::Shrine(RoomKind::Secret) => ("shard", "hud-take-treasure"),
            Interaction::Shrine(_) => ("boon", "hud-take-boon"),
            Interaction::Site(Site::Keeper) => ("keeper", "roads-talk"),
            Interaction::Site(Site::Stone) => ("seal", "roads-title"),
            Interaction::Site(Site::Seal) => ("seal", "roads-approach"),
            Interaction::Site(Site::Gate) => ("gate", "roads-gate"),
            Interaction::Site(Site::Grave) => ("grave", "roads-read-grave"),
        }
    }
}

impl UiContext<'_> {
    /// The share of full health that an altar takes, in percent.
    pub fn gamble_percent(&self) -> f32 {
        (self.scene.content.rules.rest.gamble_cost * 100.0).round()
    }

    /// Whether the hero would live through an altar's price. The margin is the server's.
    pub fn can_gamble(&self) -> bool {
        self.scene.status.hp > self.scene.status.stats.max_hp * self.scene.content.rules.rest.gamble_cost * 1.01
    }

    /// What interacting would do, and the place of the thing that it would be done to.
    pub fn interaction(&self) -> Option<(Interaction, Vec2)> {
        let scene = self.scene;
        let (room, status, here) = (&scene.room, &scene.status, scene.hero().position);
        let underfoot = room.tiles.centre(room.tiles.spot_at(here));
        let within = |reach: f32| move |place: &Vec2| place.distance(here) < reach;
        match room.tiles.under(here) {
            _ if status.is_fallen() => return None,
            Tile::StairUp if scene.citadel.is_some() => return Some((Interaction::LeaveCitadel, underfoot)),
            _ if status.held || scene.citadel.is_some() => return None,
            Tile::StairUp => return Some((Interaction::Stair(Direction::Up), underfoot)),
            Tile::StairDown => return Some((Interaction::Stair(Direction::Down), underfoot)),
            _ => {}
        }
        if let Some(portal) = scene.portal.filter(|_| room.is_at_portal_arch(here)) {
            return Some((Interaction::EnterCitadel, portal));
        }
        if let Some(merchant) = scene.merchant.filter(|_| status.trading).filter(within(MERCHANT_REACH)) {
            return Some((Interaction::Trade, merchant));
        }
        let mut sites =
            Site::ALL.into_iter().filter_map(|site| Some((site, scene.site(site).filter(within(SITE_REACH))?)));
        if let Some((site, place)) = sites.next() {
            return Some((Interaction::Site(site), place));
        }
        let shrine = scene
            .unused_shrine()
            .filter(|shrine| !shrine.shielded && (room.kind != RoomKind::Gamble || self.can_gamble()));
        if let Some(shrine) = shrine.map(|shrine| shrine.position).filter(within(scene.content.rules.rest.reach)) {
            return Some((Interaction::Shrine(room.kind), shrine));
        }
        let brazier = room.brazier().filter(within(BRAZIER_REACH))?;
        if !scene.is_lit() {
            return Some((Interaction::LightBrazier, brazier));
        }
        if status.checkpoint != room.cell {
            return Some((Interaction::SetCheckpoint, brazier));
        }
        let has_more = self.view().is_some_and(|view| view.run().upgrades != view.run().at_checkpoint);
        has_more.then_some((Interaction::StoreUpgrades, brazier))
    }
}
