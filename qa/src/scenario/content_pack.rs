//! A hero takes a pack's skill and charm. The pack is then broken, removed and put back.

use std::fs;

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    Name,
    brain::Pilot,
    content::Content,
    progress::{Deal, Slot},
    protocol::Request,
    world::Direction::{East, West},
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, test_server::TestServer};

const PACK: &str = r#"
[[skill]]
key = "thunder"
like = "whirlwind"
weight = 1
name = { en = "Thunder", ru = "Гром" }
text = { en = "Once in {cooldown} s.", ru = "Раз в {cooldown} с." }

[[item]]
key = "amulet"
name = { en = "Amulet", ru = "Амулет" }
text = { en = "It does nothing.", ru = "Он ничего не делает." }
slot = "charm"
price = 1
sold_from = 0
"#;

pub fn play(test_server: &mut TestServer) -> Result<String> {
    let seed = test_server.setup.seed.unwrap_or_default().to_string();
    test_server.cli()?.run(&["pregen", "--rooms", "1", "--seed", &seed])?;
    let folder = test_server.scratch("world").join("content");
    let file = folder.join("mine.toml");
    let built_in_skills = Content::default().tables().powers.iter().filter(|power| power.is_skill);
    let pack = built_in_skills
        .fold(PACK.to_owned(), |pack, skill| format!("{pack}[[skill]]\nkey = '{}'\nweight = 0\n", skill.key));
    fs::create_dir(&folder)?;
    fs::write(&file, &pack)?;

    test_server.start()?;
    let mut group = BotGroup::new([test_server.new_bot("Ada", Some(Pilot::along([East; 3])))?]);
    group.finish("the first boss to be beaten", 6 * SECONDS_A_ROOM)?;
    let name = group.bots[0].name.clone();
    let amulet =
        group.bots[0].view().and_then(|view| view.content().item_named("amulet")).context("the pack never arrived")?;
    group.bots[0].request(Request::Deal(Deal::Buy(amulet)));
    group.until("the purchase", 60, |bots| names(&bots[0]).1.is_some())?;
    let with_pack = names(&group.bots[0]);
    ensure!(with_pack == (Some("Thunder".into()), Some("Amulet".into())), "the hero has {with_pack:?}");
    test_server.kill();

    fs::write(&file, PACK.replace("price", "prise"))?;
    let refusal = test_server.cli()?.command(&["serve", "--listen", "127.0.0.1:0"])?.output()?;
    let said = String::from_utf8_lossy(&[refusal.stdout, refusal.stderr].concat()).into_owned();
    let is_named = said.contains("mine.toml, line ") && said.contains("item.amulet.price");
    ensure!(refusal.status.code() == Some(2) && is_named, "a bad pack got {} and: {said}", refusal.status);

    fs::remove_dir_all(&folder)?;
    let without = play_on(test_server, &name, Pilot::along([West, East]))?;
    ensure!(without == (None, None), "with no pack, the hero has {without:?}");

    fs::create_dir(&folder)?;
    fs::write(&file, &pack)?;
    let again = play_on(test_server, &name, Pilot::along([]))?;
    ensure!(again == with_pack, "with the pack back, the hero has {again:?}");
    Ok("a pack's skill and charm came back with it, after play without it".into())
}

/// Starts the server, lets the hero play, and stops it.
fn play_on(test_server: &mut TestServer, name: &Name, pilot: Pilot) -> Result<Names> {
    test_server.start()?;
    let mut group = BotGroup::new([Bot::new(test_server.dial(name.clone())?, Some(pilot))]);
    group.finish("the hero to play on", 2 * SECONDS_A_ROOM)?;
    let names = names(&group.bots[0]);
    test_server.stop()?;
    Ok(names)
}

/// The English names of a hero's skill and charm.
type Names = (Option<String>, Option<String>);

/// Reads them from the content that the bot was sent.
fn names(bot: &Bot) -> Names {
    let Some(view) = bot.view() else { return (None, None) };
    let (content, status) = (view.content(), view.status());
    let skill = status.loadout.skill.and_then(|skill| content.power(skill)).map(|skill| skill.name.en.clone());
    let charm = content.gear(status.kit.worn[Slot::Charm as usize]).name.as_ref().map(|name| name.en.clone());
    (skill, charm)
}
