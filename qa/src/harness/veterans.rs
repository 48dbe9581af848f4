//! Heroes in the middle of a run, in parties of four, for loads that are spread over the world.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use hollow_shared::{
    Seed,
    brain::Pilot,
    content::Content,
    progress::{Card, Choice, Sheet},
    world::{Cell, Direction, Generator, Room},
};
use hollow_store::{Change, Entry, WorldDir};
use rand::RngExt;

use super::test_server::TestServer;

pub const PARTY_SIZE: u32 = 4;
/// Where the parties start. Most runs end within these depths, which have about 20,000 cells.
const DEPTHS: std::ops::RangeInclusive<u32> = 10..=25;

/// That many heroes, each party in a room of its own. A smaller number gives the first of the same heroes.
pub fn in_fours(seed: Seed, players: u32) -> Result<Vec<Sheet>> {
    let generator = Generator::new(seed);
    let mut rng = seed.rng();
    let mut taken = BTreeSet::new();
    let reach = *DEPTHS.end() as i32;
    let cells = std::iter::repeat_with(|| [(); 3].map(|()| rng.random_range(-reach..=reach)))
        .filter_map(|parts| Cell::try_from(parts).ok())
        .filter(|&cell| DEPTHS.contains(&cell.depth().0) && taken.insert(cell));
    let mut heroes = Vec::new();
    for (number, cell) in (0..players.div_ceil(PARTY_SIZE)).zip(cells) {
        heroes.extend(party(&generator, number, cell)?);
    }
    heroes.truncate(players as usize);
    Ok(heroes)
}

/// Four heroes who have won every fight on a way to `cell`, and have just come in there.
pub fn party(generator: &Generator, number: u32, cell: Cell) -> Result<Vec<Sheet>> {
    let inward =
        |cell: &Cell| Direction::ALL.into_iter().find(|&way| !cell.is_outward(way)).and_then(|way| cell.step(way));
    let rooms = std::iter::successors(Some(cell), inward).map(|cell| generator.room(cell, &Default::default()));
    let rooms: Vec<Room> = rooms.collect();
    let (here, behind) = rooms.split_first().context("no room")?;
    let member = |member| {
        let mut sheet = Sheet::new(format!("veteran-{}", number * PARTY_SIZE + member).parse()?);
        for room in behind.iter().rev() {
            sheet.arrive(room.cell);
            if room.kind.is_fight() {
                sheet.share_win(room);
                take_rewards(&mut sheet);
            }
        }
        sheet.arrive(cell);
        sheet.position = here.arrival(Direction::South);
        sheet.hp = sheet.stats().max_hp;
        sheet.standing.party = u64::from(number) + 1;
        Ok(sheet)
    };
    (0..PARTY_SIZE).map(member).collect()
}

/// Gives a hero a skill, and a boon in every slot.
pub fn fill_build(sheet: &mut Sheet, generator: &Generator) -> Result<()> {
    let content = Content::default();
    if sheet.build.held_skill(content).is_none() {
        // A boss offers a skill. The hero's progress stays as it was.
        let mut copy = sheet.clone();
        copy.share_win(&generator.room([3, 0, 0].try_into()?, &Default::default()));
        take_rewards(&mut copy);
        sheet.build = copy.build;
    }
    for _ in sheet.build.held_boons(content).count()..content.rules.boons.slots.into() {
        sheet.add_draft_of(&[]);
        take_rewards(sheet);
    }
    Ok(())
}

/// The members of a party choose the same exits.
pub fn pilot(sheet: &Sheet) -> Pilot {
    Pilot::exploring(Seed(sheet.standing.party))
}

/// Commits changes to a test server's world, which it makes if need be. The server must not be running.
pub fn stage(test_server: &TestServer, changes: impl IntoIterator<Item = Change>) -> Result<()> {
    let folder = WorldDir::at(&test_server.cli()?.world)?.or_create(test_server.setup.seed.map(Seed))?;
    let database = folder.open()?;
    Ok(changes.into_iter().try_for_each(|change| database.commit(&change).map(drop))?)
}

/// A change that stores these heroes.
pub fn change(heroes: &[Sheet]) -> Change {
    Change { entries: heroes.iter().cloned().map(Entry::Hero).collect(), ..Change::default() }
}

/// Takes whichever of damage and health is behind, and the first option of each draft.
fn take_rewards(sheet: &mut Sheet) {
    if let Some(offer) = sheet.offer() {
        let is_frail = sheet.progress.vitality <= sheet.progress.blades;
        let wanted = if is_frail { [Card::Vitality, Card::Blade] } else { [Card::Blade, Card::Vitality] };
        sheet.pick(wanted.into_iter().find(|card| offer.cards.contains(card)).unwrap_or(offer.cards[0]));
    }
    while sheet.choose(Choice::Take { option: 0, replace: Some(0) }, sheet.build.seed) {}
}
