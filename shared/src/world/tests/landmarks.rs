//! The portal's arch and the merchant, over many rooms.

use glam::Vec2;

use super::discovery::ball;
use crate::{
    Seed,
    world::{Cell, Direction, Generator, Room, Tile, path},
};

/// Asserts that a landmark stands on floor that a safe walk reaches, away from all else that a hero can use.
#[track_caller]
fn assert_usable(room: &Room, at: Vec2) {
    let tiles = &room.tiles;
    let spot = tiles.spot_at(at);
    let walk = path::find(tiles, tiles.spot_at(Vec2::ZERO), spot, |_, tile| tile.is_safe().then_some(0));
    let exits = Direction::ALL.into_iter().filter_map(|way| Some(tiles.centre(room.aperture(way)?)));
    let is_apart = exits.chain(room.brazier()).all(|other| other.distance(at) >= 1.9);
    let is_free = tiles.get(spot) == Tile::Floor && !room.torches.contains(&spot);
    assert!(walk.is_some() && is_apart && is_free, "{at} in {}: {:#?}", room.cell, tiles.rows());
}

#[test]
fn every_hearth_has_an_arch_and_a_merchant_off_the_ways_between_its_doors() {
    for seed in (0..2000).map(Seed) {
        let room = Generator::new(seed).room(Cell::ORIGIN, &Default::default());
        let (arch, merchant) = (room.portal_arch().unwrap(), room.merchant().unwrap());

        assert_usable(&room, arch);
        assert_usable(&room, merchant);
        assert!(arch.abs().min_element() >= 2.0 && merchant.abs().min_element() >= 2.0, "{seed:?}");
        assert!(room.is_at_portal(arch) && !room.is_at_portal(merchant), "{seed:?}");
        let against_the_wall_behind = arch - Vec2::Y * 1.25;
        assert!(room.is_at_portal_arch(against_the_wall_behind), "{seed:?}");
    }
}

#[test]
fn only_a_boss_room_and_a_merchants_own_have_a_merchant_and_a_safe_walk_reaches_each() {
    for seed in (0..4).map(Seed) {
        let generator = Generator::new(seed);
        for cell in ball([0; 3], 15) {
            let room = generator.room(cell, &Default::default());

            let has_shop = cell.depth().0 % 3 == 0 || room.kind == crate::world::RoomKind::Merchant;
            assert_eq!(room.merchant().is_some(), has_shop, "{cell}");
            assert_eq!(room.portal_arch().is_some(), cell == Cell::ORIGIN, "{cell}");
            room.merchant().into_iter().for_each(|merchant| assert_usable(&room, merchant));
        }
    }
}
