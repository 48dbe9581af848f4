//! Drafts of boons, skills and weapons, and what a death and a removed pack do to a build.

use std::collections::BTreeSet;

use crate::{
    content::{Content, Key, Pack, Power},
    progress::{Choice, Draft, DraftKind, Sheet, Win},
    world::{Biome, Cell, Room, RoomKind},
};

const FIRST: Choice = Choice::Take { option: 0, replace: None };

fn hero(number: u32) -> Sheet {
    Sheet::new(format!("Ada{number}").parse().unwrap())
}

fn win(sheet: &mut Sheet, kind: RoomKind, biome: Biome, level: i32) {
    sheet.add_drafts_for(Win { cell: [6, level, 0].try_into().unwrap(), kind, biome, with_friends: false }, 0);
}

fn answer(sheet: &mut Sheet, choice: Choice) -> bool {
    sheet.choose(choice, sheet.build.seed)
}

fn keys(names: &str) -> Vec<Key> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// Everything that 300 heroes who hold these boons are offered by a draft.
fn offered(held: &str, draft: Draft) -> Vec<&'static Power> {
    let options = |number| {
        let mut sheet = hero(number);
        sheet.build.boons = keys(held);
        sheet.add_draft(draft, 0);
        assert_eq!(sheet.build.options.iter().collect::<BTreeSet<_>>().len(), 3);
        sheet.build.options
    };
    (0..300).flat_map(options).map(|key| Content::default().tables().power_named(key).unwrap().1).collect()
}

#[test]
fn first_boss_gives_a_skill_and_a_weapon_once() {
    let mut sheet = hero(0);
    win(&mut sheet, RoomKind::Boss, Biome::Ember, 0);
    assert!(sheet.build.drafts.iter().map(|draft| draft.kind).eq([DraftKind::Skill, DraftKind::Weapon]));

    assert!(answer(&mut sheet, FIRST) && answer(&mut sheet, FIRST) && !answer(&mut sheet, FIRST));
    win(&mut sheet, RoomKind::Boss, Biome::Ember, 0);

    assert!(sheet.build.skill.is_some() && sheet.kit.worn[0].is_some() && sheet.build.drafts.is_empty());
}

#[test]
fn boss_or_objective_offers_its_own_school_and_a_plain_fight_nothing() {
    let mut sheet = hero(0);
    win(&mut sheet, RoomKind::Combat, Biome::Magma, 0);
    assert_eq!(sheet.build.drafts, []);
    win(&mut sheet, RoomKind::Siege, Biome::Magma, 0);
    assert!(offered("", sheet.build.drafts[0]).iter().all(|boon| boon.schools == [Biome::Magma]));
}

#[test]
fn duo_needs_both_schools_a_payoff_its_status_and_a_boon_for_friends_friends() {
    let draft = Draft::boon(Cell::ORIGIN, Biome::Magma);
    let has = |held, draft, key| offered(held, draft).iter().any(|boon| boon.key.as_str() == key);
    assert_eq!(["kindling", "spray", "kindling spray"].map(|held| has(held, draft, "steam")), [false, false, true]);
    assert_eq!(["", "kindling"].map(|held| has(held, draft, "wildfire")), [false, true]);
    assert_eq!(
        [false, true].map(|with_friends| has("", Draft { with_friends, ..draft }, "second-wind")),
        [false, true]
    );
    assert!(!has("kindling", draft, "kindling"));
}

#[test]
fn below_the_hearth_boons_are_rarer_and_above_it_wins_pay_rerolls() {
    let rare = |level| {
        offered("", Draft::boon([0, level, 0].try_into().unwrap(), Biome::Crypt)).iter().filter(|it| it.is_rare).count()
    };
    assert!(rare(-6) > 2 * rare(6));

    let mut sheet = hero(0);
    win(&mut sheet, RoomKind::Nests, Biome::Crypt, -1);
    assert!(!answer(&mut sheet, Choice::Reroll));
    win(&mut sheet, RoomKind::Combat, Biome::Crypt, 1);
    let before = sheet.build.options.clone();
    assert!(answer(&mut sheet, Choice::Reroll) && !answer(&mut sheet, Choice::Reroll));
    assert!(sheet.build.options.iter().all(|key| !before.contains(key)));
}

#[test]
fn seventh_boon_replaces_one_and_a_wrong_answer_changes_nothing() {
    let mut sheet = hero(0);
    sheet.build.boons = keys("spray breaker undertow riptide whirlpool high-tide");
    win(&mut sheet, RoomKind::Nests, Biome::Crypt, 0);
    let before = sheet.clone();
    for wrong in [FIRST, Choice::Take { option: 3, replace: Some(0) }, Choice::Take { option: 0, replace: Some(6) }] {
        assert!(!answer(&mut sheet, wrong) && sheet == before);
    }
    assert!(!sheet.choose(Choice::Decline, before.build.seed ^ 1) && sheet == before);

    assert!(answer(&mut sheet, Choice::Take { option: 2, replace: Some(1) }));

    assert_eq!(
        sheet.build.boons,
        [keys("spray undertow riptide whirlpool high-tide"), vec![before.build.options[2]]].concat()
    );
}

#[test]
fn after_a_death_the_hero_drafts_as_many_boons_as_the_checkpoint_held_and_few_are_the_same() {
    let mut same = 0;
    for number in 0..100 {
        let mut sheet = hero(number);
        sheet.build.boons = keys("spray breaker undertow");
        sheet.share_win(&Room { biome: Biome::Drowned, ..Room::bare([6, 0, 0].try_into().unwrap()) });
        while answer(&mut sheet, FIRST) {}
        let held = sheet.build.boons.clone();
        sheet.build.boons.extend(keys("meteor"));
        sheet.hp = 0.0;

        assert!(sheet.restart() && sheet.build.keys().next().is_none());
        while answer(&mut sheet, FIRST) {}

        assert!(sheet.build.boons.len() == 4 && sheet.build.skill.is_some());
        same += sheet.build.boons.iter().filter(|boon| held.contains(boon)).count();
    }
    assert!(same < 20, "{same} of 400");
}

#[test]
fn removed_packs_boons_and_items_do_nothing_and_come_back_with_it() {
    let rows = "[hero]\nmax_hp = 50\n\
        [[boon]]\nkey = 'mist'\nlike = 'spray'\nname = { en = 'Mist', ru = 'Туман' }\ntext = { en = 'Wet.', ru = 'Мокро.' }\n\
        [[item]]\nkey = 'axe'\nlike = 'hammer'\nname = { en = 'Axe', ru = 'Топор' }\ntext = { en = 'Chops.', ru = 'Рубит.' }";
    let content = Content::load(Pack::default().with_file("pack.toml", rows)).unwrap();
    let mut sheet = Sheet::with_content("Ada".parse().unwrap(), content);
    sheet.kit.worn[0] = content.item_named("axe");
    sheet.build.boons = keys("mist");
    let with_pack = sheet.clone();

    sheet.set_content(Content::default());
    assert_eq!((sheet.stats(), sheet.hp, sheet.build.held_boons(sheet.content()).count()), (hero(0).stats(), 5.0, 0));
    sheet.set_content(content);

    assert_eq!(sheet, Sheet { hp: 5.0, ..with_pack });
}
