//! A hero gains a skill, a weapon and a boon, and falls. The drafts of the next run outlast a crash, and each can be
//! answered once.

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    Name,
    brain::Pilot,
    progress::{Choice, Slot},
    protocol::{Loadout, Request},
    replica::View,
    world::Direction::East,
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, test_server::TestServer};

pub fn play(test_server: &mut TestServer) -> Result<String> {
    test_server.start()?;
    let mut group = BotGroup::new([test_server.new_bot("Ada", Some(Pilot::along([East; 6])))?]);
    group.finish("two bosses to be beaten", 12 * SECONDS_A_ROOM)?;
    let name = group.bots[0].name.clone();
    let won = view(&group)?.status().clone();
    let is_armed = won.loadout.skill.is_some() && won.kit.worn[Slot::Weapon as usize].is_some();
    ensure!(is_armed && !won.loadout.boons.is_empty(), "after two bosses the hero has only {won:?}");

    let mut group = rejoin_after_crash(test_server, &name)?;
    ensure!(loadout(&group)? == won.loadout, "a crash turned {:?} into {:?}", won.loadout, loadout(&group)?);

    test_server.cli()?.run(&["admin", "teleport", name.as_str(), "60,0,0"])?;
    group.until("the idle hero to fall", SECONDS_A_ROOM, |bots| bots[0].log.deaths > 0)?;
    group.bots[0].request(Request::Restart);
    group.until("the next run", 60, |bots| bots[0].view().is_some_and(|view| view.status().run > won.run))?;
    let anew = loadout(&group)?;
    let is_owed_as_many = anew.boons.is_empty() && usize::from(anew.drafts) == won.loadout.boons.len() + 1;
    ensure!(is_owed_as_many, "the checkpoint held {:?}, and the next run has {anew:?}", won.loadout);

    let mut group = rejoin_after_crash(test_server, &name)?;
    ensure!(loadout(&group)? == anew, "a crash changed the offer from {anew:?} to {:?}", loadout(&group)?);
    let answer = view(&group)?.draft(Choice::Take { option: 0, replace: None }, None).context("nothing is on offer")?;
    group.bots[0].request(answer.clone());
    group.bots[0].request(answer);
    group.until("the answer", 60, |bots| {
        bots[0].view().is_some_and(|view| view.status().loadout.drafts < anew.drafts)
    })?;

    let after = loadout(&rejoin_after_crash(test_server, &name)?)?;
    ensure!(after.skill.is_some() && after.drafts == anew.drafts - 1, "one answer sent twice left {after:?}");
    Ok(format!("a skill and {} boons outlasted a crash, and were drafted again after a death", won.loadout.boons.len()))
}

fn rejoin_after_crash(test_server: &mut TestServer, name: &Name) -> Result<BotGroup> {
    test_server.kill();
    test_server.start()?;
    let mut group = BotGroup::new([Bot::new(test_server.dial(name.clone())?, None)]);
    group.finish("the hero to rejoin", 0)?;
    Ok(group)
}

fn view(group: &BotGroup) -> Result<&View> {
    group.bots[0].view().context("Ada dropped out")
}

fn loadout(group: &BotGroup) -> Result<Loadout> {
    Ok(view(group)?.status().loadout.clone())
}
