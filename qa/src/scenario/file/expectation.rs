//! The step `expect`: how it is written, and when a value meets it.

use hollow_shared::{protocol::chat_line, world::Cell};
use serde_json::{Value, json};

use super::{
    facts::{CLIENT_FIELDS, HERO_FIELDS, ROOM_FIELDS, SERVER_FIELDS},
    nearest,
    step::{first_word, parse_cell},
};

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    pub subject: Subject,
    /// Such as `kit.bank`.
    field: String,
    test: Test,
    /// None compares with what was remembered.
    value: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    Hero,
    /// None is the room that the hero is in.
    Room(Option<Cell>),
    Client,
    Server,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Test {
    Equal,
    Differs,
    Less,
    AtMost,
    More,
    AtLeast,
    Has,
    Lacks,
}

const TESTS: [(&str, Test); 9] = [
    ("=", Test::Equal),
    ("==", Test::Equal),
    ("!=", Test::Differs),
    ("<", Test::Less),
    ("<=", Test::AtMost),
    (">", Test::More),
    (">=", Test::AtLeast),
    ("has", Test::Has),
    ("lacks", Test::Lacks),
];

const BOOLEAN_FIELDS: [&str; 6] = ["held", "fighting", "fallen", "cleared", "new", "healthy"];
/// These change by themselves while a hero stands in a fight.
const FIGHT_FIELDS: [&str; 6] = ["hp", "cell", "held", "fighting", "fallen", "deaths"];

impl Expectation {
    pub fn parse(text: &str) -> Result<Expectation, String> {
        let heard = |test, line: &str| {
            let value = chat_line(line).ok_or("`heard` needs a line of chat")?.into();
            Ok(Expectation { subject: Subject::Client, field: "heard".into(), test, value: Some(value) })
        };
        let (word, rest) = first_word(text);
        let (subject, fields, text) = match (word.to_lowercase().as_str(), first_word(rest)) {
            ("heard", _) => return heard(Test::Has, rest),
            ("not", ("heard", line)) => return heard(Test::Lacks, line),
            ("room", (cell, rest)) if cell.contains(',') => (Subject::Room(Some(parse_cell(cell)?)), ROOM_FIELDS, rest),
            ("room", _) => (Subject::Room(None), ROOM_FIELDS, rest),
            ("client", _) => (Subject::Client, CLIENT_FIELDS, rest),
            ("server", _) => (Subject::Server, SERVER_FIELDS, rest),
            _ => (Subject::Hero, HERO_FIELDS, text),
        };
        let (field, rest) = first_word(text);
        let field = field.to_lowercase();
        if !has_field(fields, &field) {
            if subject == Subject::Hero && has_field(CLIENT_FIELDS, &field) {
                return Err(format!("a hero's export has no `{field}`; write `expect client {field}`"));
            }
            let others = ["room", "client", "server", "heard"].into_iter().filter(|_| subject == Subject::Hero);
            return Err(format!("there is no field `{field}`{}", nearest(&field, fields.split(' ').chain(others))));
        }
        let (word, after) = first_word(rest);
        let (test, text) = TESTS.iter().find(|test| test.0 == word).map_or((Test::Equal, rest), |test| (test.1, after));
        let is_cell = matches!(field.as_str(), "cell" | "checkpoint" | "pile.cell");
        let value = match text {
            "" => return Err(format!("`expect` needs a value after `{field}`")),
            "same" | "remembered" if matches!(subject, Subject::Hero | Subject::Client) => None,
            "same" | "remembered" => return Err("only a hero's and a client's fields are remembered".into()),
            _ if is_cell && text != "null" => Some(json!(parse_cell(text)?)),
            _ => Some(
                serde_json::from_str(text).or_else(|_| parse_cell(text).map(|cell| json!(cell))).unwrap_or(text.into()),
            ),
        };
        let orders = matches!(test, Test::Less | Test::AtMost | Test::More | Test::AtLeast);
        if orders && value.as_ref().is_some_and(|value| !value.is_number()) {
            return Err(format!("`{word}` needs a number after it"));
        }
        if BOOLEAN_FIELDS.contains(&field.as_str()) && value.as_ref().is_some_and(|value| !value.is_boolean()) {
            return Err(format!("`{field}` is true or false{}", nearest(text, ["true", "false"])));
        }
        Ok(Expectation { subject, field, test, value })
    }

    /// The text that it looks for, if it is about one of these lists.
    pub fn member_of(&self, lists: &[&str]) -> Option<&str> {
        self.value.as_ref()?.as_str().filter(|_| lists.contains(&self.field.as_str()))
    }

    pub fn changes_in_a_fight(&self) -> bool {
        matches!(self.subject, Subject::Hero | Subject::Client) && FIGHT_FIELDS.contains(&self.field.as_str())
    }

    pub fn needs_memory(&self) -> bool {
        self.value.is_none()
    }

    pub fn needs_connection(&self) -> bool {
        matches!(self.subject, Subject::Client | Subject::Room(None))
    }

    /// With no folder, what the client knows stands in for the export where it can.
    pub fn needs_folder(&self) -> bool {
        match self.subject {
            Subject::Hero => !has_field(CLIENT_FIELDS, &self.field),
            Subject::Room(cell) => cell.is_some() || self.field == "new",
            Subject::Client => false,
            Subject::Server => true,
        }
    }

    /// `facts` and `remembered` are the subject's fields, now and then. The error says what the field is.
    pub fn check(&self, facts: &Value, remembered: &Value) -> Result<(), String> {
        if facts.is_null() {
            return Err(format!(
                "the world has no such {}",
                if self.subject == Subject::Hero { "hero" } else { "room" }
            ));
        }
        let pointer = format!("/{}", self.field.replace('.', "/"));
        let [actual, before] = [facts, remembered].map(|facts| facts.pointer(&pointer).unwrap_or(&Value::Null));
        let expected = self.value.as_ref().unwrap_or(before);
        let order = actual.as_f64().zip(expected.as_f64()).and_then(|(actual, expected)| actual.partial_cmp(&expected));
        let has = match (actual, expected) {
            (Value::Array(lines), Value::String(part)) if self.field == "heard" => {
                lines.iter().filter_map(Value::as_str).any(|line| line.contains(part))
            }
            (Value::Array(items), _) => items.iter().any(|item| is_equal(item, expected)),
            (Value::String(text), Value::String(part)) => text.contains(part),
            _ => false,
        };
        let is_met = match self.test {
            Test::Equal => is_equal(actual, expected),
            Test::Differs => !is_equal(actual, expected),
            Test::Less => order.is_some_and(|order| order.is_lt()),
            Test::AtMost => order.is_some_and(|order| order.is_le()),
            Test::More => order.is_some_and(|order| order.is_gt()),
            Test::AtLeast => order.is_some_and(|order| order.is_ge()),
            Test::Has => has,
            Test::Lacks => !has,
        };
        let was = if self.needs_memory() { format!(", and was {before}") } else { String::new() };
        if is_met { Ok(()) } else { Err(format!("`{}` is {actual}{was}", self.field)) }
    }
}

fn has_field(fields: &str, field: &str) -> bool {
    fields.split(' ').any(|known| known == field)
}

/// 5 equals 5.0, and a text equals the number that it spells, as a player called 7 does.
pub(super) fn is_equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::String(a), Value::Number(b)) => *a == b.to_string(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_equal(a, b)),
        _ => a == b,
    }
}
