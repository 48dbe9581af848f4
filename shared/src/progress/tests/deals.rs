//! The shop, the bank, the pack, hunger and checkpoints.

use rand::{RngExt, seq::IndexedRandom};

use super::*;
use crate::{Seed, protocol::decode, world::Biome};

fn item(key: &str) -> Item {
    Item::named(key).unwrap()
}

fn with_shards(shards: u64) -> Sheet {
    Sheet { shards: Shards(shards), ..hero() }
}

fn deal(sheet: &Sheet, deal: Deal) -> Result<Sheet, Refusal> {
    sheet.after(deal, &Room::bare(sheet.cell), false)
}

/// Clears the boss room at that depth, and lights its brazier.
fn light_at(sheet: &mut Sheet, depth: i32) -> bool {
    let room = Room { cleared_by: vec![sheet.name.clone()], ..Room::bare(cell(depth, 0)) };
    sheet.arrive(room.cell);
    sheet.progress.record_clear(room.cell.depth());
    sheet.position = Vec2::ZERO;
    sheet.light(&room)
}

#[test]
fn item_numbers_never_change() {
    let keys = "ration key bread stew potion spear hammer daggers crossbow leather mail plate eel-charm cinder-charm \
                feather-charm fang-charm miser-charm";
    assert!(keys.split(' ').map(|key| item(key).number()).eq(0..17));
    assert_eq!((Item::from_number(200), decode::<Item>(&[200]).unwrap().key()), (None, "unknown"));
}

#[test]
fn purchase_takes_the_price_and_gives_the_item_or_does_neither() {
    let bought = deal(&with_shards(1000), Deal::Buy(item("leather"))).unwrap();
    let stowed = deal(&bought, Deal::Unequip(Slot::Armour)).unwrap();
    assert_eq!((stowed.shards, &stowed.kit.pack), (Shards(200), &vec![item("leather")]));
    assert_eq!(deal(&stowed, Deal::Sell(item("leather"))).unwrap(), with_shards(400));

    let mut laden = with_shards(1000);
    laden.kit.pack = vec![item("bread"); 12];
    laden.rations = 9;
    laden.kit.worn[Slot::Armour as usize] = Some(item("mail"));
    let refusals = [
        (with_shards(799), Deal::Buy(item("leather")), Refusal::TooPoor),
        (with_shards(99_999), Deal::Buy(item("plate")), Refusal::NotSold),
        (laden.clone(), Deal::Buy(item("leather")), Refusal::NoRoom),
        (laden.clone(), Deal::Buy(Item::RATION), Refusal::NoRoom),
        (laden.clone(), Deal::Equip(item("bread")), Refusal::NoUse),
        (laden.clone(), Deal::Eat(item("bread")), Refusal::NoNeed),
        (laden.clone(), Deal::Sell(Item::KEY), Refusal::NotCarried),
        (Sheet { cell: cell(3, 0), ..laden.clone() }, Deal::Deposit(Shards(1)), Refusal::NoCheckpoint),
        (Sheet { hp: 0.0, ..laden }, Deal::Drop(item("bread")), Refusal::Fallen),
    ];
    for (sheet, asked, refusal) in refusals {
        assert_eq!(deal(&sheet, asked), Err(refusal), "{asked:?}");
    }
}

#[test]
fn shops_sell_more_with_depth_and_their_biomes_own_wares() {
    let keys = |depth, biome| stock(&Room { biome, ..Room::bare(cell(depth, 0)) }).map(Item::key).collect::<Vec<_>>();
    assert_eq!(keys(0, Biome::Ember), ["ration", "bread", "leather"]);
    assert!(keys(12, Biome::Crypt).contains(&"plate") && !keys(9, Biome::Crypt).contains(&"plate"));
    assert!(keys(6, Biome::Magma).contains(&"cinder-charm") && !keys(6, Biome::Crypt).contains(&"cinder-charm"));
    assert!(keys(7, Biome::Magma).is_empty());
    let feats = &crate::content::Content::default().tables().story.feats;
    for item in Item::all() {
        let is_sold = Biome::ALL.into_iter().any(|biome| keys(12, biome).contains(&item.key()));
        assert_ne!(is_sold, feats.iter().any(|feat| feat.weapon == Some(item)), "{}", item.key());
    }
}

#[test]
fn no_run_of_deals_makes_wealth_or_overfills_the_pack() {
    let wealth = |sheet: &Sheet| {
        let gear: u64 = sheet.kit.pack.iter().chain(sheet.kit.worn.iter().flatten()).map(|item| item.price().0).sum();
        let counted =
            u64::from(sheet.rations) * Item::RATION.price().0 + u64::from(sheet.kit.keys) * Item::KEY.price().0;
        sheet.shards.0 + sheet.kit.bank.0 + gear + counted
    };
    let mut sheet = with_shards(3_000_000);
    let mut rng = Seed(1).rng();
    let mut made = 0;
    assert!(light_at(&mut sheet, 12));
    for _ in 0..20_000 {
        let thing = decode(&[rng.random_range(0..20u8)]).unwrap();
        let sum = Shards(*[0, 1, 500, 20_000, u64::MAX].choose(&mut rng).unwrap());
        let slot = *Slot::ALL.choose(&mut rng).unwrap();
        let keeping =
            [Deal::Buy(thing), Deal::Equip(thing), Deal::Unequip(slot), Deal::Deposit(sum), Deal::Withdraw(sum)];
        let losing = [Deal::Sell(thing), Deal::Drop(thing)];
        let asked = *[&keeping[..], &losing].concat().choose(&mut rng).unwrap();
        let Ok(after) = deal(&sheet, asked) else { continue };
        assert_eq!(wealth(&after).cmp(&wealth(&sheet)).is_eq(), keeping.contains(&asked), "{asked:?}");
        assert!(wealth(&after) <= wealth(&sheet) && after.kit.pack.len() <= 12 && after.kit.keys <= 9);
        sheet = after;
        made += 1;
    }
    assert!(made > 3000, "{made}");
}

#[test]
fn gear_swaps_with_what_is_worn_and_changes_the_stats() {
    let mut sheet = hero();
    sheet.kit.pack = ["mail", "plate", "hammer"].map(item).into();
    for key in ["mail", "hammer", "plate"] {
        sheet = deal(&sheet, Deal::Equip(item(key))).unwrap();
    }
    let stats = sheet.stats();
    assert_eq!((numbers(&sheet), stats.armour, stats.attack_time), ((5.0, 1.7, 3.24), 0.4, 1.9));
    assert_eq!(sheet.kit.pack, [item("mail")]);
    assert_eq!(deal(&sheet, Deal::Unequip(Slot::Weapon)).unwrap().stats().damage, 1.0);
}

#[test]
fn hunger_weakens_from_the_seventh_fight_and_never_wounds() {
    let mut sheet = hero();
    let damage = [(); 30].map(|()| {
        sheet.add_fight_hunger();
        sheet.stats().damage
    });
    assert_eq!([5, 6, 10, 11, 29].map(|fight| damage[fight]), [1.0, 0.85, 0.85, 0.65, 0.65]);
    assert_eq!((sheet.hp, sheet.kit.hunger), (5.0, 100));
}

#[test]
fn food_feeds_and_heals_and_is_all_that_a_fight_allows() {
    let mut sheet = Sheet { hp: 1.0, rations: 1, ..hero() };
    let room = Room::bare(Cell::ORIGIN);
    sheet.kit.hunger = 90;
    sheet.kit.pack = ["bread", "stew", "potion", "spear"].map(item).into();
    for (key, hp, hunger) in [("ration", 3.0, 70), ("bread", 1.0, 50), ("stew", 2.7, 0), ("potion", 4.0, 90)] {
        let fed = sheet.after(Deal::Eat(item(key)), &room, true).unwrap();
        assert_eq!((fed.hp, fed.kit.hunger, fed.kit.pack.len() + fed.rations as usize), (hp, hunger, 4), "{key}");
    }
    assert_eq!(sheet.after(Deal::Equip(item("spear")), &room, true), Err(Refusal::InFight));
}

#[test]
fn retreat_keeps_eaten_food_eaten_and_gives_up_what_was_found() {
    let mut before = hero();
    before.kit.pack = ["potion", "spear", "potion"].map(item).into();
    let mut during = before.clone();
    during.kit.pack = ["spear", "potion", "bread"].map(item).into();
    during.kit.keys = 1;

    let kit = during.retreated(&before).kit;

    assert_eq!((kit.pack, kit.keys), (vec![item("potion"), item("spear")], 0));
}

#[test]
fn boss_rooms_brazier_is_lit_only_by_one_who_does_not_owe_its_fight() {
    let mut sheet = Sheet { cell: cell(3, 0), position: Vec2::ZERO, ..hero() };
    assert!(!sheet.light(&Room { cleared_by: vec!["Bo".parse().unwrap()], ..Room::bare(cell(3, 0)) }));
    assert!(!sheet.is_at_checkpoint());
    assert!(light_at(&mut sheet, 3) && sheet.is_at_checkpoint() && !light_at(&mut sheet, 4));
    assert_eq!(sheet.checkpoint.cell, cell(3, 0));
}

#[test]
fn death_leaves_the_bank_and_the_gear_and_returns_a_fed_hero_to_the_last_brazier() {
    let mut sheet = with_shards(1500);
    light_at(&mut sheet, 6);
    for asked in [Deal::Buy(item("leather")), Deal::Deposit(Shards(500))] {
        sheet = deal(&sheet, asked).unwrap();
    }
    let kit = sheet.kit.clone();
    sheet.arrive(cell(7, 0));
    sheet.hp = 0.0;
    sheet.kit.hunger = 80;

    assert!(sheet.restart());

    assert_eq!((sheet.cell, sheet.pile.unwrap().shards, sheet.kit.bank), (cell(6, 0), Shards(200), Shards(500)));
    assert_eq!(sheet.kit, kit);
}

#[test]
fn travel_costs_15_shards_a_room_and_goes_only_to_the_start_and_the_last_eight_braziers() {
    let mut sheet = with_shards(400);
    (1..=9).for_each(|boss| assert!(light_at(&mut sheet, boss * 3)));
    let left = |depth| deal(&sheet, Deal::Travel(cell(depth, 0))).map(|sheet| sheet.shards.0);
    let expected = [Ok(355), Ok(85), Err(Refusal::NotLit), Err(Refusal::TooPoor), Err(Refusal::NoNeed)];
    assert_eq!([24, 6, 3, 0, 27].map(left), expected);

    sheet.arrive(Cell::ORIGIN);
    assert!(sheet.begin_afresh() && sheet.kit.lit.is_empty());
}

#[test]
fn price_is_paid_from_hand_and_then_from_the_bank() {
    let left = |hand, bank, asked| {
        let mut sheet = with_shards(hand);
        sheet.kit.bank = Shards(bank);
        sheet.kit.lit = vec![cell(3, 0)];
        deal(&sheet, asked).map(|sheet| (sheet.shards.0, sheet.kit.bank.0))
    };
    let ration = Deal::Buy(Item::RATION);

    assert_eq!([left(200, 500, ration), left(100, 500, ration)], [Ok((50, 500)), Ok((0, 450))]);
    assert_eq!([left(100, 50, ration), left(100, 49, ration)], [Ok((0, 0)), Err(Refusal::TooPoor)]);
    assert_eq!(left(5, 100, Deal::Travel(cell(3, 0))), Ok((0, 60)));
}

#[test]
fn gear_that_is_bought_is_worn_only_if_its_slot_is_empty() {
    let leather = item("leather");
    let first = deal(&with_shards(1600), Deal::Buy(leather)).unwrap();
    let second = deal(&first, Deal::Buy(leather)).unwrap();

    assert_eq!((first.kit.worn, first.kit.pack), ([None, Some(leather), None], Vec::new()));
    assert_eq!((second.kit.worn, second.kit.pack), (first.kit.worn, vec![leather]));
}
