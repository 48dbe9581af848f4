//! `/status` and the live map's data.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use super::*;

/// The status and the body.
fn get(server: &Server, path: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
}

fn get_json(server: &Server, path: &str) -> Value {
    serde_json::from_str(&get(server, path).1).unwrap()
}

#[test]
fn status_is_always_there_and_the_map_only_once_it_is_turned_on() {
    let world = World::with_config("name = 'Embers'\nmax_players = 9");
    let server = world.serve(&[]);
    let _ada = world.join(&server, "Ada");

    let expected = json!({"name": "Embers", "version": env!("CARGO_PKG_VERSION"), "players": 1, "max_players": 9, "password": false});
    assert_eq!(get_json(&server, "/status"), expected);
    let paths = ["/map", "/map/summary", "/map/rooms/0/0/0"];
    assert_eq!(paths.map(|path| get(&server, path).0), [404; 3]);

    fs::write(world.path.join("server.toml"), "public_map = true\npassword = 'x'").unwrap();
    world.admin(&["reload"]);

    assert_eq!(paths.map(|path| get(&server, path).0), [200; 3]);
    assert!(get(&server, "/map/map.css").1.starts_with(":root"));
    assert_eq!(get_json(&server, "/status")["password"], true);
}

#[test]
fn the_maps_squares_hold_each_room_once_and_tell_no_seed_or_address() {
    const SEED: &str = "987654321987";
    let world = World::default();
    world.json(&["pregen", "--rooms", "3000", "--seed", SEED]);
    fs::write(world.path.join("server.toml"), "public_map = true").unwrap();
    let server = world.serve(&[]);
    let _ada = world.join(&server, "Ada");

    let squares =
        ["-1/1/-1", "-1/1/0", "0/1/-1", "0/1/0"].map(|square| get_json(&server, &format!("/map/rooms/{square}")));
    let shown = squares
        .iter()
        .flat_map(|square| square.as_array().unwrap())
        .map(|room| json!([room[0], 1, room[1]]).to_string());
    let rooms = world.json(&["export"]).into_iter().filter(|line| line["type"] == "room" && line["cell"][1] == 1);
    let [mut shown, mut stored] = [shown.collect::<Vec<_>>(), rooms.map(|room| room["cell"].to_string()).collect()];
    shown.sort();
    stored.sort();
    assert!(shown.len() > 100 && shown == stored);

    let summary = get_json(&server, "/map/summary");
    assert_eq!(summary["online"], json!([{"name": "Ada", "cell": [0, 0, 0]}]));
    assert_eq!(summary["seals"][0], json!({"cell": [12, 0, 0], "health": 100}));
    assert!([SEED, "127.0.0.1"].iter().all(|secret| !summary.to_string().contains(secret)));
    for bad in ["rooms/0/0", "rooms/x/0/0", "rooms/2147483647/0/0", "../server.toml"] {
        assert_eq!(get(&server, &format!("/map/{bad}")).0, 404, "{bad}");
    }
    for edge in ["rooms/67108863/2147483647/67108863", "rooms/-67108864/-2147483648/-67108864"] {
        assert!(
            [404, 200].contains(&get(&server, &format!("/map/{edge}")).0) && !world.log().contains("panicked"),
            "{edge}"
        );
    }
}
