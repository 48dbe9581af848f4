//! One player climbs a chain of stairs and another descends one. Then each takes the whole shaft the other way.

use std::iter::repeat_n;

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::{
        Cell,
        Direction::{self, Down, Up},
    },
};

use super::{SECONDS_A_ROOM, room_audit::RoomAudit};
use crate::harness::{bot_group::BotGroup, stored::StoredRoom, test_server::TestServer};

pub fn play(test_server: &mut TestServer, levels: u8) -> Result<String> {
    // The ends of the shaft are deeper than a new hero gets.
    test_server.setup.peaceful = true;
    let before = RoomAudit::before(test_server)?;
    let (length, top) = (usize::from(levels), i32::from(levels));
    let route = |way: Direction| Some(Pilot::along(repeat_n(way, length).chain(repeat_n(way.opposite(), 2 * length))));
    let mut group =
        BotGroup::new([test_server.new_bot("climber", route(Up))?, test_server.new_bot("delver", route(Down))?]);
    group.finish("both players to take every stair", SECONDS_A_ROOM)?;

    let shaft = (-top..=top).map(|y| Cell::try_from([0, y, 0])).collect::<Result<Vec<_>, _>>()?;
    for (bot, end) in group.bots.iter().zip([shaft.first(), shaft.last()]) {
        ensure!(bot.cell().as_ref() == end, "{} did not reach the far end of the shaft", bot.name);
        ensure!(bot.log.rooms.keys().eq(&shaft), "{} did not pass through each level, and no other room", bot.name);
    }
    let (stored, made) = before.confirm(test_server, &mut group)?;
    for pair in shaft.windows(2) {
        let room = |cell| stored.rooms.get(cell).with_context(|| format!("{cell} is not stored"));
        let (foot, head) = (stairs(room(&pair[0])?, '<'), stairs(room(&pair[1])?, '>'));
        ensure!(foot.len() == 1 && foot == head, "{} has stairs up at {foot:?}, which come out at {head:?}", pair[0]);
    }
    Ok(format!("{} stairs were each taken both ways, and line up{made}", shaft.len() - 1))
}

/// The column and row of each such tile.
fn stairs(room: &StoredRoom, tile: char) -> Vec<(usize, usize)> {
    let rows = room.tiles.iter().enumerate();
    rows.flat_map(|(row, text)| text.match_indices(tile).map(move |(column, _)| (column, row))).collect()
}
