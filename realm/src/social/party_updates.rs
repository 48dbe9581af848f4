//! Tells each member of a party how the others are doing, when that has changed.

use hollow_shared::{
    Name,
    protocol::{Companion, PartyWait},
};

use crate::{
    actions::{Context, departures},
    ids::PlayerId,
    players::Player,
    storage::Commit,
    workers::Workers,
};

/// Ticks between checks for changes in the parties.
const UPDATE_INTERVAL: u64 = 15;

/// The outputs of the parallel jobs that find the changes.
#[derive(Debug, Default)]
pub(crate) struct PartyUpdates(Vec<Vec<Update>>);

/// One player's party, as they are to be shown it.
#[derive(Debug)]
struct Update {
    player: PlayerId,
    others: Vec<Companion>,
    absent: Vec<Name>,
    waiting: PartyWait,
    /// The latest barrier of any member, or of any member's room.
    barrier: Commit,
}

impl PartyUpdates {
    pub fn send(&mut self, cx: &mut Context, workers: &Workers) {
        if !cx.now.0.is_multiple_of(UPDATE_INTERVAL) {
            return;
        }
        cx.players.find_all(workers, &mut self.0, |id, player| find_update(cx, id, player));
        for update in self.0.iter_mut().flat_map(|updates| updates.drain(..)) {
            if let Some(connection) = cx.players.connection_mut(update.player) {
                connection.update_party(update.barrier, update.others);
                connection.update_party_details(update.absent, update.waiting);
            }
        }
    }
}

/// None if the player's client is up to date.
fn find_update(cx: &Context, id: PlayerId, player: &Player) -> Option<Update> {
    let connection = player.connection()?;
    let party = player.party();
    let online = |name| {
        let member = cx.players.get(cx.players.id_by_name(name)?).filter(|member| member.is_connected())?;
        Some((member, member.sheet(cx.rooms)?))
    };
    let mut found = cx.parties.members(party).filter_map(online);
    let members: [_; Companion::MAX] = std::array::from_fn(|_| found.next());
    let members = members.iter().flatten();

    let others = members.clone().filter(|(member, _)| member.name() != player.name()).take(Companion::MAX - 1);
    let others = others.map(|(member, sheet)| Companion::of(sheet, member.entered_via()));
    let is_absent = |name: &&Name| members.clone().all(|(member, _)| member.name() != *name);
    let absent = || cx.parties.members(party).filter(is_absent).take(Companion::MAX - 1);
    let players = members.clone().map(|&(member, _)| member);
    let waiting = player.place().map(|place| departures::describe(cx, players, place.arena)).unwrap_or_default();
    if connection.knows_party(others.clone(), absent(), &waiting) {
        return None;
    }
    let barriers = members.clone().map(|(member, sheet)| member.barrier().max(cx.rooms.barrier(sheet.cell)));
    let barrier = barriers.max().unwrap_or_default();
    Some(Update { player: id, others: others.collect(), absent: absent().cloned().collect(), waiting, barrier })
}
