//! Packs: what they can change, how a bad one is refused, and that no accepted one breaks a fight.

use rand::{RngExt, seq::IndexedRandom};

use super::{Biome, Content, Difficulty, Pack, Tables, reader::Strictness};
use crate::{
    Seed,
    combat::{Arena, Encounter, Hero, Input},
    progress::Sheet,
    protocol::{Frame, MAX_MESSAGE_BYTES, Notice, encode},
    replica::Replica,
    world::Generator,
};

const BOON: &str = "[[boon]]
key = 'mist'
name = { en = 'Mist', ru = 'Туман' }
text = { en = 'Deals {damage} for {seconds} s.', ru = '{damage} на {seconds} с.' }
schools = ['drowned']
on = 'hit'
effects = [{ do = 'status', status = 'soak', seconds = 1.5, damage = 0.25 }]
";

const ROOM: &str = "[[room]]
key = 'hall'
name = { en = 'Hall', ru = 'Зал' }
kind = 'fight'
plan = '''
#############
#...........#
#...........#
#...........#
#OOOOO.OOOOO#
#...........#
#...........#
#...........#
#...........#
#...........#
#############
'''
";

fn load(text: &str) -> Result<Content, Vec<super::Fault>> {
    Content::load(Pack::default().with_file("pack.toml", text))
}

#[track_caller]
fn assert_refused(text: &str, line: usize, key: &str, problem: &str) {
    let faults = load(text).unwrap_err();
    let fault = &faults[0];
    assert_eq!((fault.file.as_str(), fault.line, fault.key.as_str()), ("pack.toml", line, key), "{faults:?}");
    assert!(fault.problem.contains(problem), "{fault}");
}

#[test]
fn pack_changes_only_what_it_names_and_its_text_takes_its_numbers_from_its_row() {
    let content = load(&format!("[[enemy]]\nkey = 'grunt'\nhp = 9\n{BOON}{ROOM}")).unwrap();
    let grunt = content.enemy(content.enemy_named("grunt").unwrap());
    let text = &content.power_named("mist".parse().unwrap()).unwrap().1.text;
    assert_eq!((grunt.hp, grunt.speed), (9.0, 1.25));
    assert_eq!((text.en.as_str(), text.ru.as_str()), ("Deals 25% for 1.5 s.", "25% на 1,5 с."));
    assert_eq!(content.templates.len(), Content::default().templates.len() + 1);
}

#[test]
fn bad_pack_is_refused_by_file_line_and_key() {
    assert_refused("\n[enemy]\nkey = 'grunt'", 2, "enemy", "write `[[enemy]]`");
    assert_refused("[hero]\n\nmax_hpp = 3", 3, "hero.max_hpp", "the nearest is `max_hp`");
    assert_refused("[hero]\nspeed = 900", 2, "hero.speed", "from 1 to 8");
    assert_refused("[hero]\nspeed = nan", 2, "hero.speed", "from 1 to 8");
    assert_refused("[hero]\nspeed = '4'", 2, "hero.speed", "must be a number");
    assert_refused("[hero]\nspeed = = 4", 2, "speed", "");
    assert_refused(&BOON.replace(", ru = 'Туман'", ""), 3, "boon.mist.name.ru", "is missing");
    assert_refused(&BOON.replace("{seconds} s", "{lasts} s"), 4, "boon.mist.text.en", "no number called `lasts`");
    assert_refused(&BOON.replace("'hit'", "'hug'"), 6, "boon.mist.on", "`hug` is not one of");
    assert_refused(&BOON.replace("Mist", "Mi\u{202e}st"), 3, "boon.mist.name.en", "one line");
    assert_refused(&ROOM.replace("O.O", "OLO"), 11, "room.hall.plan", "cannot be crossed");
    assert_refused(&ROOM.replace("O.O", "O."), 10, "room.hall.plan", "13 characters");
    assert_refused("[[enemy]]\nkey = 'grunt'\nsplits_into = 'grunt'", 3, "enemy.grunt.splits_into", "endless chain");
    assert_refused("[[move]]\nkey = 'raise-dead'\nenemy = 'bone-king'", 3, "move.raise-dead.enemy", "endless chain");
    let endless = "[[boon]]\nkey = 'frenzy'\non = 'dash'\neffects = [{ do = 'ready', what = 'dash' }]\ntext = { en = 'a', ru = 'б' }";
    assert_refused(endless, 4, "boon.frenzy.effects.1", "endless chain");
}

#[test]
fn pack_over_a_limit_is_refused() {
    let problem = |pack| Content::load(pack).unwrap_err()[0].problem.clone();
    assert!(problem(Pack::default().with_file("a.toml", &"#".repeat(Pack::MAX_BYTES))).contains("512 KiB"));
    assert!(problem((0..101).fold(Pack::default(), |pack, _| pack.with_file("a.toml", ""))).contains("100 files"));
    assert!(load(&format!("a = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn built_in_files_are_a_pack_that_changes_nothing() {
    let content = Content::load(Pack::built_in()).unwrap();
    let rows =
        |content: Content| format!("{:?}", (&content.rules, &content.powers, &content.moves, &content.templates));
    assert!(rows(content) == rows(Content::default()));
}

#[test]
fn each_difficulty_hits_harder_than_the_last() {
    let damage = |level| Content::load(Pack::default().with_difficulty(level)).unwrap().rules.difficulty.damage;
    assert!([Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(damage).is_sorted_by(|a, b| a < b));
}

#[test]
fn client_puts_a_pack_together_from_its_parts_and_survives_junk() {
    let content = Content::load(Pack::built_in().with_file("pack.toml", BOON)).unwrap();
    let mut replica = Replica::default();
    assert!(Notice::of_content(content).count() > 10);
    for part in Notice::of_content(content) {
        assert!(encode(&part).len() <= MAX_MESSAGE_BYTES);
        replica.receive(&part);
    }
    assert_eq!(replica.content(), content);

    for (parts, is_last) in [(1, true), (200, false)] {
        let mut replica = Replica::default();
        (0..parts).for_each(|_| replica.receive(&Notice::Content { part: vec![7; 1000], is_last }));
        assert!(replica.has_unreadable_content() && replica.content() == Content::default());
    }
}

/// The built-in files, with some numbers replaced by small and large ones. Those that are refused are put back.
fn extreme_content(seed: Seed) -> Content {
    let mut rng = seed.rng();
    let built_in = Pack::built_in();
    let files = built_in.files().filter(|(name, _)| !name.starts_with("rooms/"));
    let files: Vec<(&str, Vec<&str>)> = files.map(|(name, text)| (name, text.lines().collect())).collect();
    let mut changed: Vec<Vec<String>> =
        files.iter().map(|file| file.1.iter().map(|&line| line.into()).collect()).collect();
    for line in changed.iter_mut().flatten() {
        if let Some((key, value)) = line.split_once(" = ")
            && value.starts_with(|c: char| c.is_ascii_digit())
            && rng.random_bool(0.25)
        {
            *line = format!(
                "{key} = {}",
                ["0", "0.05", "0.1", "0.5", "1", "2", "4", "8", "30", "100", "1000"].choose(&mut rng).unwrap()
            );
        }
    }
    loop {
        let pack = files
            .iter()
            .zip(&changed)
            .fold(Pack::default(), |pack, (file, lines)| pack.with_file(file.0, &lines.join("\n")));
        match Tables::read(pack, Strictness::RefuseUnknownKeys) {
            Ok(tables) => return Content(Box::leak(tables.into())),
            Err(faults) => {
                for fault in faults {
                    let file = files.iter().position(|file| file.0 == fault.file).unwrap();
                    // A number can be wrong because of another, most likely an earlier one, which is then put back too.
                    let is_changed = |&(file, line): &(usize, usize)| changed[file][line] != files[file].1[line];
                    let lines_of = |file: usize| (0..files[file].1.len()).map(move |line| (file, line));
                    let earlier = lines_of(file).take(fault.line).rev();
                    let mut suspects = earlier.chain(lines_of(file)).chain((0..files.len()).flat_map(lines_of));
                    if let Some((file, line)) = suspects.find(is_changed) {
                        changed[file][line] = files[file].1[line].into();
                    }
                }
            }
        }
    }
}

#[test]
fn no_accepted_numbers_crash_a_fight_or_flood_its_room() {
    for seed in (0..12).map(Seed) {
        let content = extreme_content(seed);
        let mut rng = seed.rng();
        for depth in 1..30 {
            let room =
                Generator::with_content(seed, content).room([depth, 0, 0].try_into().unwrap(), &Default::default());
            let mut arena = Arena::with_content(&room, seed, content);
            let mut sheet = Sheet::with_content("Ada".parse().unwrap(), content);
            sheet.progress.vitality = 1_000_000;
            sheet.hp = sheet.stats().max_hp;
            sheet.build.boons = (0..8).map(|_| content.powers.choose(&mut rng).unwrap().key).collect();
            sheet.build.skill = content.powers.last().map(|skill| skill.key);
            let id = arena.enter(Hero::new(sheet), room.footing(glam::Vec2::ZERO), glam::Vec2::Y);
            Encounter::of(&room).into_iter().for_each(|encounter| arena.engage(id, encounter));
            for _ in 0..400 {
                let stick = glam::Vec2::from_angle(rng.random_range(0.0..6.3));
                arena.act(id, Input::moving(stick).attack(true).skill(true).interact(true).dash(rng.random_bool(0.05)));
                arena.step();
                arena.drain_cues().for_each(drop);
            }
            let scene = arena.scene();
            Frame::of(&scene);
            let is_sane = scene.actors.iter().all(|actor| actor.position.length() < 40.0 && actor.hp.is_finite());
            assert!(is_sane && scene.actors.len() < 150, "{seed:?}, {:?}: {scene:?}", (depth, Biome::key(room.biome)));
        }
    }
}
