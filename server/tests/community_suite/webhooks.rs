//! Webhooks, against a listener on loopback that holds them to Discord's documented limits.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use hollow_shared::protocol::roads::{Foe, RoadRequest};

use super::*;

const OK: &str = "204 No Content";

/// Each request's time of arrival and its JSON.
type Received = Arc<Mutex<Vec<(Instant, Value)>>>;

/// Answers with these statuses in turn, and then with the last for ever.
fn listen(statuses: &'static [&'static str]) -> (String, Received) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/api/webhooks/1/secret-token", listener.local_addr().unwrap());
    let received = Received::default();
    let kept = received.clone();
    thread::spawn(move || {
        for (index, stream) in listener.incoming().enumerate() {
            let mut reader = BufReader::new(stream.unwrap());
            let head =
                (&mut reader).lines().map(|line| line.unwrap().to_lowercase()).take_while(|line| !line.is_empty());
            let head: Vec<String> = head.collect();
            assert!(
                head[0].starts_with("post /api/webhooks/1/") && head.contains(&"content-type: application/json".into())
            );
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            let mut body = vec![0; length.unwrap()];
            reader.read_exact(&mut body).unwrap();
            kept.lock().unwrap().push((Instant::now(), serde_json::from_slice(&body).unwrap()));
            let status = statuses[index.min(statuses.len() - 1)];
            write!(reader.get_mut(), "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n").ok();
        }
    });
    (url, received)
}

fn contents(received: &Received) -> Vec<String> {
    received.lock().unwrap().iter().map(|request| request.1["content"].as_str().unwrap().into()).collect()
}

#[test]
fn chat_and_joins_arrive_within_discords_limits_and_cannot_mention_or_format() {
    let (url, received) = listen(&[OK]);
    let world = World::with_config(format!("webhook_chat = '{url}'\nwebhook_joins = '{url}'"));
    let server = world.serve(&[]);
    let mut players = ["_Ada_", "Bram"].map(|name| world.join(&server, name));

    players[0].request(Request::Say { scope: Scope::Room, text: "private".into() });
    players[0].say("@everyone <@1> **big** [x](http://a.b) # h");
    for (index, player) in players.iter_mut().enumerate() {
        (0..3).for_each(|line| player.say(&format!("{index}{line}{}", "*".repeat(198))));
    }
    players[0].until("the last line", |_| contents(&received).concat().contains(": 12\\*"));

    let all = contents(&received).join("\n");
    assert!(all.contains("**\\_Ada\\_** has joined.") && !all.contains("private"), "{all}");
    assert!(
        all.contains("@\u{200b}everyone \\<@\u{200b}1\\> \\*\\*big\\*\\* \\[x\\]\\(http\\:\\/\\/a\\.b\\) \\# h"),
        "{all}"
    );
    assert_eq!(all.matches(&"\\*".repeat(198)).count(), 6);
    let received = received.lock().unwrap();
    for (_, message) in received.iter() {
        assert!((1..=2000).contains(&message["content"].as_str().unwrap().chars().count()));
        assert_eq!(message["allowed_mentions"], json!({"parse": []}));
    }
    // At most 30 a minute.
    assert!(received.windows(2).all(|pair| pair[1].0 - pair[0].0 >= Duration::from_secs(2)));
}

#[test]
fn a_rate_limit_is_waited_out_and_a_deleted_webhook_is_given_up_without_logging_its_url() {
    let (url, received) = listen(&["429 Too Many Requests\r\nRetry-After: 3", OK, "404 Not Found"]);
    let world = World::with_config(format!("webhook_chat = '{url}'"));
    let server = world.serve(&[]);
    let mut ada = world.join(&server, "Ada");

    ada.say("one");
    ada.until("the second attempt", |_| contents(&received).len() == 2);
    ada.say("two");
    ada.until("the warning", |_| world.log().contains("rejected"));

    assert_eq!(contents(&received), ["**Ada**: one", "**Ada**: one", "**Ada**: two"]);
    let times = received.lock().unwrap();
    assert!(times[1].0 - times[0].0 >= Duration::from_secs(3));
    assert!(!(world.log() + &world.run(&["config"]).ok().out).contains("secret-token"));
}

#[test]
fn an_endpoint_that_never_answers_holds_up_neither_play_nor_a_stop() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let world = World::with_config(format!("webhook_chat = 'http://{}/hook'", silent.local_addr().unwrap()));
    let mut server = world.serve(&["--peaceful", "--speed", "8"]);
    let mut ada = world.join(&server, "Ada");
    ada.say("anyone there?");
    let (_unanswered, _) = silent.accept().unwrap();

    ada.fly(Pilot::along([Direction::North]));
    ada.say("no matter");

    assert_eq!(server.signal("TERM"), Some(0));
    assert!(!world.log().contains("a webhook fails"), "the server waited for the webhook to give up");
}

#[test]
fn a_failed_backup_is_posted() {
    let (url, received) = listen(&[OK]);
    let world = World::with_config(format!("webhook_alerts = '{url}'\nbackup_dir = '../disk/ours'"));
    fs::write(world.beside("disk"), "a file is in the way").unwrap();
    let server = world.serve(&[]);

    world.join(&server, "Ada").until("the alert", |_| contents(&received).concat().contains("backup"));

    assert!(contents(&received)[0].starts_with("The server is not healthy"));
}

#[test]
fn a_broken_seal_is_posted_with_the_name_of_who_broke_it() {
    let (url, received) = listen(&[OK]);
    let world = World::default();
    let hero = json!({
        "type": "player", "name": "Ada", "cell": [12, 0, 0], "run": 1, "hp": 905, "max_hp": 905, "damage": 200, "shards": 0,
    });
    let seal = json!({"type": "seal", "cell": [12, 0, 0], "wounds": 999_999_000});
    let export = format!("{}\n{hero}\n{seal}", json!({"type": "world", "format": 4, "seed": 42}));
    fs::write(world.beside("export"), export).unwrap();
    world.json(&["import", world.beside("export").to_str().unwrap()]);
    fs::write(world.path.join("server.toml"), format!("webhook_seals = '{url}'")).unwrap();
    let server = world.serve(&["--speed", "8"]);
    let mut ada = world.join(&server, "Ada");

    ada.fly(Pilot::along([]));
    ada.request(Request::Roads(RoadRequest::Challenge(Foe::Lieutenant)));
    ada.until("the post", |_| !contents(&received).is_empty());

    assert_eq!(contents(&received), ["The seal at depth 12 of the east road is broken, by **Ada**."]);
}
