//! Bans, mutes and the other lists, names that nobody has, and the audit trail.

use super::*;

#[test]
fn the_lists_are_edited_on_a_stopped_world_and_outlast_an_export_and_a_recovery() {
    let world = World::default();
    let mut server = world.serve(&[]);
    drop(["Ada", "Bram"].map(|name| world.join(&server, name)));
    server.signal("TERM");

    world.admin(&["ban", "Bram", "--for", "2h", "--reason", "Spam"]);
    world.admin(&["ban", "192.0.2.0/24", "--reason", "Proxies"]);
    world.admin(&["mute", "Ada"]);
    world.admin(&["op", "Ada"]);
    world.admin(&["allow", "Cleo"]);
    let lists = |world: &World| ["bans", "mutes", "moderators", "allowed"].map(|list| world.admin(&[list]));
    let before = lists(&world);

    assert_eq!(before.each_ref().map(Vec::len), [2, 1, 1, 1]);
    let ban = &before[0][0];
    assert_eq!([&ban["player"], &ban["by"], &ban["reason"]], ["Bram", "admin", "Spam"]);
    assert!(ban["until"].as_str() > ban["at"].as_str());
    let copy = World::default();
    fs::write(copy.beside("export"), world.exported()).unwrap();
    copy.json(&["import", copy.beside("export").to_str().unwrap()]);
    assert_eq!(lists(&copy), before);
    fs::remove_dir_all(world.path.join("database")).unwrap();
    world.json(&["recover"]);
    assert_eq!(lists(&world), before);
    assert_eq!(world.refusal(&world.serve(&[]), "Bram"), Some(Reason::Banned));
}

#[test]
fn an_order_for_a_name_that_nobody_has_suggests_the_nearest_and_changes_nothing() {
    let world = World::default();
    let server = world.serve(&[]);
    drop(world.join(&server, "Spammer"));
    world.admin(&["player", "Spammer"]);
    let accounts = || world.exported().lines().filter(|line| line.contains("\"account\"")).collect::<String>();
    let before = accounts();

    for order in ["kick", "mute", "unban", "op", "player", "delete", "reset-key"] {
        world.run(&["admin", order, "Spamer"]).refused(1, "did you mean Spammer?");
    }
    assert_eq!(accounts(), before);

    assert!(world.run(&["admin", "ban", "Spamer"]).ok().out.contains("called Spamer; did you mean Spammer?"));
    assert_eq!(["Spamer", "Spammer"].map(|name| world.refusal(&server, name)), [Some(Reason::Banned), None]);
}

#[test]
fn a_new_player_cannot_pass_for_the_server_unless_the_admin_allows_the_name() {
    let world = World::default();
    let server = world.serve(&[]);

    for name in ["Server", "ADMIN", "Аdmin", "Moderator"] {
        assert_eq!(world.refusal(&server, name), Some(Reason::NameTaken), "{name}");
    }
    world.admin(&["allow", "Admin"]);
    assert_eq!(["Admin", "Observer"].map(|name| world.refusal(&server, name)), [None, None]);
}

#[test]
fn the_log_has_orders_as_fields_and_joins_and_refusals_with_name_and_address() {
    let world = World::default();
    let mut server = world.serve(&[]);
    drop(world.join(&server, "Ada"));
    world.admin(&["ban", "Ada", "--reason", "Testing"]);
    world.run(&["admin", "kick", "Nobody"]);
    assert_eq!(world.refusal(&server, "Ada"), Some(Reason::Banned));
    server.signal("TERM");

    let log: Vec<Value> = world.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let logged = |message: &str| log.iter().filter(|line| line["message"] == message).collect::<Vec<_>>();
    for line in [logged("joined")[0], logged("refused")[0]] {
        assert!(line["player"] == "Ada" && line["address"].as_str().unwrap().starts_with("127.0.0.1"), "{line}");
    }
    let fields = |entry: &Value| json!([entry["by"], entry["order"], entry["target"], entry["ok"], entry["reason"]]);
    let expected = [json!(["admin", "ban", "Ada", true, "Testing"]), json!(["admin", "kick", "Nobody", false, null])];
    assert_eq!(logged("admin").into_iter().map(fields).collect::<Vec<_>>(), expected);
    assert_eq!(world.admin(&["audit"]).iter().map(fields).collect::<Vec<_>>(), expected);
}
