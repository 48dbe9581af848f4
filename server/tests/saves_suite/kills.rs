//! A command that is killed at any step leaves one whole world, old or new, or none where there was none.

use hollow_migrations::CURRENT;

use super::*;

/// The system calls to kill at, each counted separately. Together they surround every change that a command makes to a
/// folder.
const CALLS: [&str; 3] = ["?rename,?renameat,?renameat2", "fsync", "unlinkat"];

/// The world's export without its id, which a migration picks at random. None if there is no world.
fn state(world: &World) -> Option<Vec<Value>> {
    let ran = world.run(&["export"]);
    if ran.status != 0 {
        ran.refused(3, "there is no world");
        return None;
    }
    let mut lines: Vec<Value> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    lines[0]["id"].take();
    Some(lines)
}

/// Has strace kill the command as it enters its first such call, then its second, and so on until it survives.
fn kill_at_every_step(original: &World, arguments: &[&str]) {
    let finished = copy_of(original);
    finished.run(arguments).ok();
    let old = state(original);
    let new = state(&finished);
    let mut outcomes = [0, 0];
    assert!(old != new);
    for calls in CALLS {
        for nth in (1..).step_by(if calls == CALLS[0] { 1 } else { 3 }) {
            let world = copy_of(original);
            if !world.run_and_kill_at(arguments, calls, nth) {
                break;
            }

            let found = state(&world);
            assert!(found == old || found == new, "killed at {calls} number {nth}");
            outcomes[usize::from(found == new)] += 1;
            if found == old {
                world.run(arguments).ok();
                assert!(state(&world) == new, "run again after a kill at {calls} number {nth}");
            }
            if old.is_some() {
                assert!(fs::read_dir(world.path.join("backups")).unwrap().next().is_some());
            }
        }
    }
    println!("{arguments:?}: {} kills left the old state, and {} the new", outcomes[0], outcomes[1]);
    assert!(outcomes[0] >= 3 && outcomes[1] >= 3, "{outcomes:?}");
}

#[test]
fn migrate() {
    kill_at_every_step(&golden(1), &["migrate"]);
}

#[test]
fn repair() {
    let holes = |lines: &mut Vec<Value>| lines[1..].iter_mut().for_each(|room| set_tile(room, (2, 0), "."));
    kill_at_every_step(&edited_world(holes), &["repair"]);
}

#[test]
fn restore() {
    let source = golden(CURRENT);
    source.run(&["backup", &source.named("backup")]).ok();
    kill_at_every_step(&golden(1), &["restore", &source.named("backup"), "--replace"]);
    kill_at_every_step(&World::default(), &["restore", &source.named("backup")]);
}

#[test]
fn import() {
    kill_at_every_step(&World::default(), &["import", golden_file(CURRENT, "jsonl").to_str().unwrap()]);
}
