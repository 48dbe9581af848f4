//! The promise to scripts: the session in `promises/output.txt` still prints every field that it did, and exits as it did.

use std::{
    collections::BTreeMap,
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use serde_json::Value;

const RECORDED: &str = include_str!("../../promises/output.txt");
/// The fields that say what a line is, whose values are promised too.
const TAGS: [&str; 5] = ["event", "type", "fault", "scenario", "passed"];
const TIMEOUT: Duration = Duration::from_secs(600);

/// A program of the session. Dropping it kills it.
struct Program {
    line: String,
    child: Child,
    lines: Receiver<String>,
    printed: Vec<Value>,
}

impl Program {
    fn start(line: &str, folder: &Path) -> Program {
        let mut words = line.split_whitespace();
        let mut command = Command::new(env!("CARGO_BIN_EXE_hollow-qa"));
        // `hollow-qa server` is `hollow-server`.
        command.args(words.next().filter(|&program| program == "hollow-server").map(|_| "server"));
        command.arg("--json").args(words).current_dir(folder).env("RUST_LOG", "error");
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
        let ((sender, lines), out) = (mpsc::channel(), BufReader::new(child.stdout.take().unwrap()));
        thread::spawn(move || out.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Program { line: line.into(), child, lines, printed: Vec::new() }
    }

    /// The first line that it prints that keeps the promise.
    fn expect(&mut self, promised: &Value) -> &Value {
        while !self.printed.iter().any(|line| keeps(line, promised)) {
            let Ok(line) = self.lines.recv_timeout(TIMEOUT) else {
                let printed: Vec<_> = self.printed.iter().rev().take(20).map(Value::to_string).collect();
                panic!("`{}` no longer prints a line like\n{promised}\nbut:\n{}", self.line, printed.join("\n"));
            };
            self.printed.push(serde_json::from_str(&line).unwrap());
        }
        self.printed.iter().find(|line| keeps(line, promised)).unwrap()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Whether `now` has every field of `promised`, each of the same type.
fn keeps(now: &Value, promised: &Value) -> bool {
    match (now, promised) {
        (Value::Object(now), Value::Object(fields)) => fields.iter().all(|(name, promised)| {
            now.get(name)
                .is_some_and(|now| if TAGS.contains(&&**name) { now == promised } else { keeps(now, promised) })
        }),
        (Value::Array(now), Value::Array(items)) => {
            items.first().is_none_or(|promised| now.iter().any(|now| keeps(now, promised)))
        }
        _ => std::mem::discriminant(now) == std::mem::discriminant(promised),
    }
}

fn get(address: &str, path: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn every_recorded_field_metric_and_exit_status_is_kept() {
    let (temp, checkout) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let golden = flate2::read::GzDecoder::new(fs::File::open(checkout.join("saves/golden/format-1.tar.gz")).unwrap());
    tar::Archive::new(golden).unpack(temp.path().join("old")).unwrap();
    let (mut background, mut addresses) = (Vec::<Program>::new(), BTreeMap::<String, String>::new());
    let lines: Vec<&str> = RECORDED.lines().filter(|line| !line.is_empty() && !line.starts_with("//")).collect();

    for step in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
        let fill = |line: String, (event, address): (&String, &String)| line.replace(&format!("${event}"), address);
        let (line, promised) = (addresses.iter().fold(step[0][2..].to_owned(), fill), &step[1..]);
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["cat", ">", file] => fs::write(temp.path().join(file), promised.join("\n")).unwrap(),
            ["cp", from, to] => _ = fs::copy(checkout.join(from), temp.path().join(to)).unwrap(),
            ["GET", address, path] => {
                let answer = get(address, path);
                for start in promised {
                    assert!(answer.lines().any(|line| line.starts_with(start)), "{path} lacks `{start}`:\n{answer}");
                }
            }
            [job] if let Some(number) = job.strip_prefix('%') => {
                let program = &mut background[number.parse::<usize>().unwrap() - 1];
                promised.iter().for_each(|line| _ = program.expect(&serde_json::from_str(line).unwrap()));
            }
            _ => {
                let mut program = Program::start(line.trim_end_matches('&'), temp.path());
                for promised in promised.iter().filter(|line| line.starts_with('{')) {
                    let line = program.expect(&serde_json::from_str(promised).unwrap());
                    addresses.extend(
                        line["event"].as_str().zip(line["address"].as_str()).map(|(a, b)| (a.into(), b.into())),
                    );
                }
                if line.ends_with('&') {
                    background.push(program);
                    continue;
                }
                let status = promised.iter().find_map(|line| line.strip_prefix("exit ")?.parse().ok()).unwrap_or(0);
                assert_eq!(program.child.wait().unwrap().code(), Some(status), "`{line}`");
            }
        }
    }
}

#[test]
fn every_recorded_setting_is_still_read_as_itself() {
    let (world, recorded) = (tempfile::tempdir().unwrap(), include_str!("../../promises/server.toml"));
    fs::write(world.path().join("server.toml"), recorded).unwrap();

    let mut config = Program::start("hollow-server config --world .", world.path());
    let shown = config.expect(&serde_json::json!({}));

    for (key, value) in recorded.lines().filter_map(|line| line.split_once(" = ")) {
        assert_eq!(shown[key].to_string(), if key == "password" { "\"(hidden)\"" } else { value }, "{key}");
    }
}

#[test]
fn the_guard_allows_new_fields_and_nothing_else() {
    let promised = serde_json::json!({"event": "a", "cell": [1, 2, 3], "kit": {"bank": 0}});
    let kept = |now: &str| keeps(&serde_json::from_str(now).unwrap(), &promised);

    assert!(kept(r#"{"event": "a", "cell": [0, 0, 0], "kit": {"bank": 7, "new": 1}, "new": 1}"#));
    assert!(!kept(r#"{"event": "b", "cell": [0, 0, 0], "kit": {"bank": 7}}"#));
    assert!(!kept(r#"{"event": "a", "cell": "0,0,0", "kit": {"bank": 7}}"#));
    assert!(!kept(r#"{"event": "a", "cell": [0, 0, 0], "kit": {"banked": 7}}"#));
}
