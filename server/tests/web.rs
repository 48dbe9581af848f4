//! The web server on the game's port, against the real program.

pub mod harness;

use std::{
    fs,
    io::{ErrorKind, Read, Write},
    net::TcpStream,
    path::PathBuf,
    time::Duration,
};

use harness::{Server, World};
use hollow_net::{
    client::{Dial, Failure, Login, Profile},
    wire::code::AccountKey,
};
use hollow_shared::{
    Name,
    protocol::{Reason, login::WorldId},
};
use tungstenite::{Message, WebSocket, client::IntoClientRequest};

const INDEX: &str = "<head><!--world--><title>Solo</title><!--/world--></head>";
const BEHIND_PROXY: &str = "trusted_proxies = ['127.0.0.1']\n";

fn web_folder(world: &World) -> PathBuf {
    let folder = world.beside("web");
    fs::create_dir_all(folder.join("build-1")).unwrap();
    for (name, text) in [("index.html", INDEX), ("build.json", "{}"), ("build-1/main.js", "the script")] {
        fs::write(folder.join(name), text).unwrap();
    }
    folder
}

fn serve(config: &str) -> (World, Server) {
    let world = World::with_config(config);
    let server = world.serve(&["--web", web_folder(&world).to_str().unwrap()]);
    (world, server)
}

fn connect(server: &Server) -> TcpStream {
    let stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(90))).unwrap();
    stream
}

/// All that the server sends before it closes the connection.
fn read_to_close(stream: &mut TcpStream) -> String {
    let mut bytes = Vec::new();
    if let Err(cause) = stream.read_to_end(&mut bytes) {
        assert_eq!(cause.kind(), ErrorKind::ConnectionReset, "the connection stayed open");
    }
    String::from_utf8_lossy(&bytes).into()
}

fn request(server: &Server, line: &str, headers: &str) -> String {
    let mut stream = connect(server);
    write!(stream, "{line} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n{headers}\r\n", server.address).ok();
    read_to_close(&mut stream)
}

fn status(response: &str) -> &str {
    response.get(9..12).unwrap_or(response)
}

/// Fails with the HTTP status of a refusal.
fn socket(server: &Server, path: &str, headers: &[(&'static str, &str)]) -> Result<WebSocket<TcpStream>, u16> {
    let mut request = format!("ws://{}{path}", server.address).into_client_request().unwrap();
    request.headers_mut().extend(
        headers
            .iter()
            .map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()))
            .collect::<tungstenite::http::HeaderMap>(),
    );
    match tungstenite::client(request, connect(server)) {
        Ok((socket, _)) => Ok(socket),
        Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => Err(response.status().into()),
        Err(error) => panic!("{error}"),
    }
}

struct OneKey(AccountKey);

impl Profile for OneKey {
    fn pin_or_insert(&mut self, _: &str, fingerprint: &str) -> Result<String, Failure> {
        Ok(fingerprint.into())
    }

    fn replace_pin(&mut self, _: &str, _: &str) -> Result<(), Failure> {
        unreachable!()
    }

    fn key_or_create(&mut self, _: WorldId, _: &Name) -> Result<AccountKey, Failure> {
        Ok(self.0.clone())
    }

    fn replace_key(&mut self, _: WorldId, _: &Name, _: &AccountKey) -> Result<(), Failure> {
        unreachable!()
    }
}

/// Logs in through a proxy that says that the browser is at `address`. Returns the reason if it is refused.
fn refusal(server: &Server, name: &str, address: &str) -> Option<Reason> {
    let mut socket = socket(server, "/login", &[("x-forwarded-for", address)]).unwrap();
    let mut login = Login::new(&Dial::new(&server.address, name.parse().unwrap(), PathBuf::new())).unwrap();
    let mut profile = OneKey(AccountKey::random());
    loop {
        socket.send(Message::binary(login.take_output())).ok();
        match login.receive(&socket.read().unwrap().into_data(), &mut profile) {
            Some(Ok(_)) => return None,
            Some(Err(Failure::Refused(reason))) => return Some(reason),
            Some(Err(Failure::BannedWith(_))) => return Some(Reason::Banned),
            Some(Err(failure)) => panic!("{failure}"),
            None => {}
        }
    }
}

#[test]
fn the_page_names_the_world_and_the_admins_text_stays_text() {
    let (_world, server) = serve("name = '</title><script>\"&'\nmotd = '<b onload=\"x\">'");

    let page = request(&server, "GET /?name=Ada", "X-Forwarded-Proto: https\r\n");

    assert!(page.contains("<title>&lt;/title&gt;&lt;script&gt;&quot;&amp;</title>"), "{page}");
    assert!(page.contains(r#"og:description" content="&lt;b onload=&quot;x&quot;&gt;""#), "{page}");
    assert!(page.contains(&format!("https://{}/preview.jpg", server.address)) && !page.contains("Solo"), "{page}");
    assert!(page.contains("content-security-policy: default-src 'self'") && page.contains("cache-control: no-cache"));
}

#[test]
fn a_server_with_no_web_files_says_how_to_get_them() {
    let world = World::default();
    world.run(&["serve", "--web", "no-such-folder"]).refused(2, "no-such-folder has no index.html");
    let folder = web_folder(&world);
    let server = world.serve(&["--web", folder.to_str().unwrap()]);
    fs::remove_dir_all(folder).unwrap();

    let page = request(&server, "GET /", "");

    assert!(
        page.contains("scripts/web --out DIR") && page.contains(&format!("--connect {}", server.address)),
        "{page}"
    );
}

#[test]
fn only_the_web_folders_own_files_are_served() {
    let (world, server) = serve("");
    let folder = world.beside("web");
    fs::write(world.beside("secret.js"), "secret").unwrap();
    fs::write(folder.join("identity.pem"), "secret").unwrap();
    fs::write(folder.join(".hidden.js"), "secret").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(world.beside("secret.js"), folder.join("link.js")).unwrap();
    let absolute = format!("/{}", world.beside("secret.js").display());

    let script = request(&server, "GET /build-1/main.js", "");
    assert!(
        script.ends_with("the script") && script.contains("immutable") && script.contains("javascript"),
        "{script}"
    );
    assert!(request(&server, "GET /build.json", "").contains("no-cache"));
    let outside =
        ["/../secret.js", "/build-1/../../secret.js", "/%2e%2e/secret.js", "/..%2fsecret.js", "/..\\secret.js"];
    for path in
        outside.into_iter().chain([&absolute, "/link.js", "/identity.pem", "/.hidden.js", "/build-1", "/a%00.js"])
    {
        assert_eq!(status(&request(&server, &format!("GET {path}"), "")), "404", "{path}");
    }
    assert_eq!(status(&request(&server, "POST /build.json", "Content-Length: 999999999\r\n")), "405");
    assert_eq!(status(&request(&server, "GET /", &format!("Cookie: {}\r\n", "x".repeat(17_000)))), "431");
}

#[test]
fn bans_and_the_login_limit_see_the_address_behind_a_trusted_proxy() {
    let (world, server) = serve(&format!("{BEHIND_PROXY}logins_per_minute = 1"));
    world.run(&["admin", "ban", "192.0.2.7"]).ok();

    assert_eq!(refusal(&server, "Ada", "198.51.100.9, 192.0.2.7"), Some(Reason::Banned));
    assert_eq!(refusal(&server, "Bram", "192.0.2.8"), None);
    assert_eq!(refusal(&server, "Cleo", "192.0.2.8"), Some(Reason::TooManyLogins));
    assert_eq!(refusal(&server, "Dora", "192.0.2.9"), None);
}

#[test]
fn a_proxy_that_is_not_trusted_exempts_nobody_and_is_logged() {
    let (world, mut server) = serve("logins_per_minute = 1");

    assert_eq!(refusal(&server, "Ada", "127.0.0.1"), None);
    assert_eq!(refusal(&server, "Bram", "192.0.2.8"), Some(Reason::TooManyLogins));
    server.signal("TERM");
    assert_eq!(world.log().matches("trusted_proxies").count(), 1);
}

#[test]
fn one_address_has_a_limit_on_requests_and_on_sockets_that_leaves_others_alone() {
    let (_world, server) = serve(BEHIND_PROXY);
    let from = |address| [("x-forwarded-for", address)];

    let open: Vec<_> = (0..64).map(|_| socket(&server, "/play", &from("192.0.2.7")).unwrap()).collect();
    assert_eq!(socket(&server, "/play", &from("192.0.2.7")).err(), Some(429));
    assert!(socket(&server, "/play", &from("192.0.2.8")).is_ok());
    drop(open);

    let mut stream = connect(&server);
    let mut writer = stream.try_clone().unwrap();
    let requests = "HEAD /none HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: 192.0.2.9\r\n\r\n".repeat(20_000);
    let writing = std::thread::spawn(move || writer.write_all(requests.as_bytes()).ok());
    let answered = read_to_close(&mut stream).matches(" 404 ").count();
    writing.join().unwrap();
    assert!((100..20_000).contains(&answered), "{answered}");
    let burst = (0..50).map(|_| request(&server, "GET /", "X-Forwarded-For: 192.0.2.9\r\n"));
    assert!(burst.into_iter().any(|response| status(&response) == "429"));
    assert_eq!(status(&request(&server, "GET /", "X-Forwarded-For: 192.0.2.8\r\n")), "200");
}

#[test]
fn another_sites_page_cannot_open_a_socket() {
    let (_world, server) = serve("");

    for path in ["/login", "/play"] {
        assert_eq!(socket(&server, path, &[("origin", "http://other.test")]).err(), Some(403));
        assert!(socket(&server, path, &[("origin", &format!("http://{}", server.address))]).is_ok());
    }
}

#[test]
fn connections_that_are_idle_or_send_too_much_are_closed() {
    let (world, server) = serve("");
    let mut streams = Vec::new();
    for start in ["GET / HTT", "GET / HTTP/1.1\r\nHost: a\r\n\r\n"] {
        streams.push_mut(connect(&server)).write_all(start.as_bytes()).unwrap();
    }
    for (path, bytes) in [("/login", 0), ("/play", 0), ("/play", 30)] {
        let mut socket = socket(&server, path, &[]).unwrap();
        socket.send(Message::binary(vec![0; bytes])).unwrap();
        streams.push(socket.into_inner());
    }
    // This one is closed at once, so its ping is never answered.
    let mut oversized = socket(&server, "/play", &[]).unwrap();
    oversized.write(Message::binary(vec![0; 1500])).unwrap();
    oversized.send(Message::Ping(Vec::new().into())).unwrap();

    assert!(oversized.read().is_err());
    streams.iter_mut().for_each(|stream| drop(read_to_close(stream)));
    assert!(world.join(&server, "Ada").view().is_live());
}
