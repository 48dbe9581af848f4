//! What a player can ask of the shared game, and the pay that reaches their bank by itself.

use hollow_shared::{
    combat::Hero,
    progress::{Deal, Refusal, Sheet},
    protocol::{
        Notice,
        roads::{RoadNews, RoadRequest},
    },
    world::Cell,
};

use super::{Context, challenges, travel};
use crate::{ids::PlayerId, players::Move, roads::RoadState};

/// Carries out a request, or tells the player why not.
pub(crate) fn request(cx: &mut Context, id: PlayerId, request: RoadRequest) {
    if let Err(refusal) = carry_out(cx, id, request) {
        cx.notify(id, Notice::DealRefused(refusal));
    }
}

/// Whether a hero can travel to the gate in a cell now.
pub(super) fn check_travel(cx: &Context, id: PlayerId, to: Cell) -> Result<(), Refusal> {
    cx.roads.stored.check_travel(free_sheet(cx, id)?, to)
}

/// Gives a hero who is in no fight the pay that waits for them, and the boons that the world has unlocked.
///
/// A hero in a fight gets neither, since a retreat would take them back.
pub(super) fn settle(cx: &mut Context, id: PlayerId) -> Option<()> {
    let sheet = cx.rooms.hero_mut(cx.players.get(id)?.place()?).filter(|hero| !hero.is_held())?.sheet_mut();
    sheet.build.world_seals = cx.roads.stored.broken_seals();
    let pay = cx.roads.live.collect(sheet)?;
    cx.notify_when_stored(id, RoadNews::Rewarded(pay).into());
    Some(())
}

/// Whether [`settle`] would change a hero.
pub(super) fn must_settle(roads: &RoadState, hero: &Hero) -> bool {
    let sheet = hero.sheet();
    let is_owed = || roads.live.career(&sheet.name).is_some_and(|career| career.owed().0 > 0);
    !hero.is_held() && (sheet.build.world_seals != roads.stored.broken_seals() || is_owed())
}

fn carry_out(cx: &mut Context, id: PlayerId, request: RoadRequest) -> Result<(), Refusal> {
    free_sheet(cx, id)?;
    let sheet = cx.players.get(id).and_then(|player| player.sheet_mut(cx.rooms)).ok_or(Refusal::InFight)?;
    let roads = &mut cx.roads.live;
    match request {
        RoadRequest::Challenge(foe) => {
            challenges::is_open_to(cx, id, foe).then_some(()).ok_or(Refusal::NoUse)?;
            travel::request_move(cx, id, Move::Challenge(foe));
        }
        RoadRequest::Travel(cell) => {
            check_travel(cx, id, cell)?;
            travel::request_move(cx, id, Move::Gate(cell));
        }
        RoadRequest::PayGate(offer) => {
            let paid = roads.pay_gate(sheet, offer)?;
            cx.notify_when_stored(id, RoadNews::PaidGate(paid).into());
        }
        RoadRequest::TakeWeapon(feat) => {
            let weapon = roads.earned_feat(&sheet.name, feat).and_then(|feat| feat.weapon);
            let weapon = weapon.filter(|_| sheet.cell == Cell::ORIGIN).ok_or(Refusal::NotSold)?;
            sheet.take_weapon(weapon)?;
            cx.notify_when_stored(id, Notice::Dealt(Deal::Equip(weapon)));
        }
        // The next autosave stores it, so that asking again and again costs nobody a commit.
        RoadRequest::Wear(feat) => roads.wear(&sheet.name, feat),
    }
    Ok(())
}

/// The sheet of a hero who stands in a room of the Spiral, and is in no fight.
fn free_sheet<'a>(cx: &'a Context, id: PlayerId) -> Result<&'a Sheet, Refusal> {
    let hero = cx.hero(id).ok_or(Refusal::InFight)?;
    if hero.sheet().is_fallen() {
        Err(Refusal::Fallen)
    } else if hero.is_held() {
        Err(Refusal::InFight)
    } else {
        Ok(hero.sheet())
    }
}
