//! A field that is zero in every golden save could be dropped unseen. So a hero with none at zero is migrated too.

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use hollow_migrations::{
    Record,
    format1::{Hero, Pile, Progress, hero_key},
};
use serde_json::json;

use crate::harness::{stored::Stored, test_server::TestServer};

const NAME: &str = "Ada";

/// Writes such a hero into the golden save of the first format, and takes that through every step.
pub(super) fn all_are_kept(test_server: &mut TestServer, first_format: &[u8]) -> Result<()> {
    tar::Archive::new(GzDecoder::new(first_format)).unpack(test_server.scratch(""))?;
    test_server.use_copied_world();
    let hero = Hero {
        cell: [3, -2, -1],
        position: [1.5, -2.5],
        run: 7,
        hp: 4.5,
        shards: 130,
        rations: 3,
        progress: Progress { blades: 4, vitality: 2, strides: 3, owed: vec![5, 6], best_depth: 8, best_clear: 7 },
        checkpoint: [3, 0, 0],
        checkpoint_progress: Progress {
            blades: 3,
            vitality: 1,
            strides: 2,
            owed: vec![3],
            best_depth: 5,
            best_clear: 4,
        },
        pile: Some(Pile { cell: [4, 0, 0], position: [-0.5, 2.0], shards: 61 }),
    };
    let (cli, key) = (test_server.cli()?, hero_key(NAME));
    let database = sled::Config::new().path(cli.world.join("database")).flush_every_ms(None).open()?;
    database.insert(&key, hero.seal(&key))?;
    database.flush()?;
    drop(database);

    cli.run(&["migrate"])?;

    let stored = Stored::read(&cli)?;
    let migrated = stored.players.get(NAME).context("the hero is gone")?;
    for (field, was) in json!(hero).as_object().into_iter().flatten() {
        ensure!(migrated[field] == *was, "`{field}` was {was}, and is {}", migrated[field]);
    }
    Ok(())
}
