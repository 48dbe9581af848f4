//! Cells, directions, tiles and a room's place in space.

use glam::{DVec3, Vec2};

use crate::world::{Cell, Depth, Direction, Room, Spot, Tile, Tiles, TilesError};

#[test]
fn cell_reads_back_as_it_prints_and_its_depth_counts_steps() {
    let cell: Cell = " 1, -2,3 ".parse().unwrap();
    assert_eq!((cell.to_string().parse(), cell.depth()), (Ok(cell), Depth(6)));
    for bad in ["", "1,2", "1,2,3,4", "1,2,x", "1.5,0,0", "1000000001,0,0", "-2147483648,0,0"] {
        assert!(bad.parse::<Cell>().is_err(), "{bad:?}");
    }
}

#[test]
fn up_is_plus_y_and_north_is_minus_z() {
    let steps = ["east", "-x", "UP", "−y", "+z", "north"].map(|word| word.parse::<Direction>().unwrap());
    let cells = steps.map(|way| <[i32; 3]>::from(Cell::ORIGIN.step(way).unwrap()));
    assert_eq!(cells, [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]]);
    assert!("sideways".parse::<Direction>().is_err());
}

#[test]
fn tiles_survive_rows_and_packing_with_their_codes_unchanged() {
    let rows = [".#OD<", ">~WL_", "....."];
    let tiles = Tiles::from_rows(&rows).unwrap();
    assert_eq!(tiles.rows(), rows);
    assert_eq!(tiles.packed(), [0x10, 0x32, 0x54, 0x76, 0x98, 0, 0, 0]);
    assert_eq!(Tiles::from_packed(5, 3, &tiles.packed()), Ok(tiles));
}

#[test]
fn bad_tiles_are_refused_with_the_cause() {
    assert_eq!(Tiles::from_rows(&["..", "."]), Err(TilesError::Shape));
    assert_eq!(Tiles::from_rows(&[""; 0]), Err(TilesError::Shape));
    assert_eq!(Tiles::from_rows(&[".ж"]), Err(TilesError::Symbol('ж')));
    assert_eq!(Tiles::from_packed(2, 2, &[0]), Err(TilesError::Shape));
    assert_eq!(Tiles::from_packed(2, 1, &[0xf0]), Err(TilesError::Code(15)));
}

#[test]
fn hero_from_the_south_door_stands_at_0_3_1() {
    assert_eq!(Room::bare("0,0,-1".parse().unwrap()).arrival(Direction::South), Vec2::new(0.0, 3.1));
}

#[test]
fn impossible_position_gets_a_footing_on_the_floor() {
    let mut room = Room::bare(Cell::ORIGIN);
    room.tiles.set(Spot::new(6, 5), Tile::Pillar);
    for position in [Vec2::ZERO, Vec2::NAN, Vec2::INFINITY, Vec2::splat(-1e30), Vec2::new(6.0, 0.0)] {
        let footing = room.footing(position);
        assert!(footing.is_finite() && room.tiles.under(footing) == Tile::Floor, "{position}");
    }
    assert_eq!(room.footing(Vec2::splat(1.25)), Vec2::splat(1.25));
}

#[test]
fn neighbours_bounds_touch() {
    let here = Room::bare(Cell::ORIGIN);
    let beyond = Room::bare("1,1,1".parse().unwrap());
    assert_eq!((here.anchor(), beyond.anchor()), (DVec3::ZERO, DVec3::new(13.0, 4.0, 11.0)));
    assert_eq!(here.bounds().1, beyond.bounds().0);
}
