//! A hero's build within their record.

use hollow_migrations::format4 as layout;
use hollow_shared::{
    content::Key,
    progress::{Build, Draft, DraftKind},
    world::{Cell, Depth},
};

use super::{BIOMES, Cause, code};

const DRAFT_KINDS: [DraftKind; 3] = [DraftKind::Boon, DraftKind::Skill, DraftKind::Weapon];

pub(super) fn stored(build: &Build) -> layout::Build {
    let keys = |keys: &[Key]| keys.iter().map(Key::to_string).collect();
    let draft = |draft: &Draft| layout::Draft {
        kind: code(&DRAFT_KINDS, draft.kind),
        school: draft.school.map(|school| code(&BIOMES, school)),
        luck: draft.luck,
        with_friends: draft.with_friends,
        depth: draft.depth.0,
    };
    layout::Build {
        boons: keys(&build.boons),
        skill: build.skill.map(|key| key.to_string()),
        drafts: build.drafts.iter().map(draft).collect(),
        options: keys(&build.options),
        seed: build.seed,
        rerolls: build.rerolls,
        kept_boons: build.kept_boons,
        keeps_skill: build.keeps_skill,
        last_run: keys(&build.last_run),
        has_had_weapon: build.has_had_weapon,
        world_seals: build.world_seals,
        used_shrines: build.used_shrines.iter().map(|&cell| cell.into()).collect(),
    }
}

pub(super) fn read(stored: layout::Build) -> Result<Build, Cause> {
    let keys = |keys: &[String]| keys.iter().map(|key| key.parse()).collect::<Result<Vec<Key>, _>>();
    let build = Build {
        boons: keys(&stored.boons)?,
        skill: stored.skill.map(|key| key.parse()).transpose()?,
        granted: None,
        drafts: stored.drafts.iter().map(read_draft).collect::<Option<_>>().ok_or("a draft is unknown")?,
        options: keys(&stored.options)?,
        seed: stored.seed,
        rerolls: stored.rerolls,
        kept_boons: stored.kept_boons,
        keeps_skill: stored.keeps_skill,
        last_run: keys(&stored.last_run)?,
        has_had_weapon: stored.has_had_weapon,
        world_seals: stored.world_seals,
        used_shrines: stored.used_shrines.into_iter().map(Cell::try_from).collect::<Result<_, _>>()?,
    };
    if build.is_valid() { Ok(build) } else { Err("its build is too large".into()) }
}

fn read_draft(stored: &layout::Draft) -> Option<Draft> {
    Some(Draft {
        kind: *DRAFT_KINDS.get(usize::from(stored.kind))?,
        school: match stored.school {
            Some(school) => Some(*BIOMES.get(usize::from(school))?),
            None => None,
        },
        luck: stored.luck,
        with_friends: stored.with_friends,
        depth: Depth(stored.depth),
    })
}
