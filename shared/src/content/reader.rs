//! Reads typed, range-checked values from the tree of content files.
//!
//! A bad value is reported as a [`Fault`], and reading goes on with a harmless one. So one pass finds many faults.

use std::{
    cell::{Cell, RefCell},
    fmt,
    ops::RangeInclusive,
};

use super::{
    Key,
    document::{Node, Place, Value},
};

const MAX_FAULTS: usize = 20;
/// The most characters of a pack's own text that a fault quotes.
const MAX_QUOTED_CHARS: usize = 60;

/// Something wrong with a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Empty, with line 0, for a fault of the whole pack.
    pub file: String,
    pub line: usize,
    /// The path to the value, such as `boon.kindling.cooldown`.
    pub key: String,
    pub problem: String,
}

impl Fault {
    pub fn of_pack(problem: String) -> Fault {
        Fault { file: String::new(), line: 0, key: String::new(), problem }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_str(), self.line) {
            ("", _) => {}
            (file, 0) => write!(f, "{file}: ")?,
            (file, line) => write!(f, "{file}, line {line}: ")?,
        }
        if !self.key.is_empty() {
            write!(f, "`{}`: ", self.key)?;
        }
        f.write_str(&self.problem)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strictness {
    RefuseUnknownKeys,
    SkipUnknownKeys,
}

/// The state of one reading.
pub(super) struct Reader {
    /// The name of each file. The built-in ones come first.
    pub files: Vec<String>,
    pub built_in_files: usize,
    pub strictness: Strictness,
    pub faults: RefCell<Vec<Fault>>,
}

impl Reader {
    pub fn root<'a>(&'a self, node: &'a Node) -> Field<'a> {
        Field { reader: self, node: Some(node), place: node.place, path: String::new() }
    }

    pub fn report(&self, place: Place, key: &str, problem: String) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MAX_FAULTS {
            let key = key.chars().take(2 * MAX_QUOTED_CHARS).collect();
            faults.push(Fault { file: self.files[place.file].clone(), line: place.line, key, problem });
        }
    }

    fn is_full(&self) -> bool {
        self.faults.borrow().len() >= MAX_FAULTS
    }
}

/// A type of number that a key can hold.
pub(super) trait Number: Copy + PartialOrd + fmt::Display {
    const NAME: &str;
    fn from_written(number: f64) -> Option<Self>;
}

macro_rules! numbers {
    ($($type:ty),* => $name:literal, |$number:ident| $convert:expr) => {
        $(impl Number for $type {
            const NAME: &str = $name;
            fn from_written($number: f64) -> Option<$type> {
                $convert
            }
        })*
    };
}
numbers!(f32 => "a number", |number| Some(number as f32));
numbers!(f64 => "a number", |number| Some(number));
numbers!(u8, u16, u32, u64, usize => "a whole number", |number| {
    (number as i64).try_into().ok().filter(|_| number.fract() == 0.0)
});

/// One value to read. If it is missing, that has been reported already.
#[derive(Clone)]
pub(super) struct Field<'a> {
    reader: &'a Reader,
    node: Option<&'a Node>,
    place: Place,
    path: String,
}

impl<'a> Field<'a> {
    pub fn fault(&self, problem: impl Into<String>) {
        self.fault_below(0, problem);
    }

    /// Reports a fault that many lines into a text of several lines.
    pub fn fault_below(&self, lines: usize, problem: impl Into<String>) {
        if self.node.is_some() {
            self.reader.report(Place { line: self.place.line + lines, ..self.place }, &self.path, problem.into());
        }
    }

    pub fn number<T: Number>(&self, range: RangeInclusive<T>) -> T {
        let number = if let Some(Value::Number(number)) = self.value() { T::from_written(*number) } else { None };
        number.filter(|number| range.contains(number)).unwrap_or_else(|| {
            self.fault(format!("must be {} from {} to {}", T::NAME, range.start(), range.end()));
            *range.start()
        })
    }

    pub fn flag(&self) -> bool {
        if let Some(Value::Flag(flag)) = self.value() {
            return *flag;
        }
        self.fault("must be true or false, without quotes");
        false
    }

    pub fn text(&self) -> Option<&'a str> {
        if let Some(Value::Text(text)) = self.value() {
            return Some(text);
        }
        self.fault("must be text in quotes");
        None
    }

    /// The value that `options` has for the word that is written.
    pub fn choice<T: Copy>(&self, options: &[(&str, T)]) -> T {
        options[self.find(options.iter().map(|option| option.0)).unwrap_or(0)].1
    }

    /// The position in `names` of the word that is written.
    pub fn find<'n>(&self, names: impl Iterator<Item = &'n str> + Clone) -> Option<usize> {
        let word = self.text()?;
        let position = names.clone().position(|name| name == word);
        if position.is_none() && !self.reader.is_full() {
            let word = shorten(word);
            self.fault(match names.clone().count() {
                1..=12 => format!("`{word}` is not one of {}", names.collect::<Vec<_>>().join(", ")),
                _ => format!("nothing is called `{word}`; the nearest is `{}`", nearest(&word, names)),
            });
        }
        position
    }

    pub fn list(&self, lengths: RangeInclusive<usize>) -> Vec<Field<'a>> {
        match self.value() {
            Some(Value::List(items)) if lengths.contains(&items.len()) => {
                let name = |index: usize, item: &Node| item.row_key().map_or_else(|| (index + 1).to_string(), shorten);
                items.iter().enumerate().map(|(index, item)| self.child(&name(index, item), Some(item))).collect()
            }
            _ => {
                self.fault(format!(
                    "must be a list of {} to {} entries, in square brackets",
                    lengths.start(),
                    lengths.end()
                ));
                Vec::new()
            }
        }
    }

    /// Red, green and blue, each from 0 to 255.
    pub fn colour(&self) -> [u8; 3] {
        let parts = self.list(3..=3);
        [0, 1, 2].map(|index| parts.get(index).map_or(0, |part| part.number(0..=255)))
    }

    pub fn is_number(&self) -> bool {
        matches!(self.value(), Some(Value::Number(_)))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value(), Some(Value::List(_)))
    }

    /// Reads a table, and then reports its keys that `read` did not ask for.
    pub fn table<T>(&self, read: impl FnOnce(&Row<'a>) -> T) -> T {
        let row = Row::new(self.clone(), Vec::new());
        let result = read(&row);
        row.report_unknown_keys();
        result
    }

    /// The rows of a list such as `[[enemy]]`. A row with `like` takes what it leaves out from that earlier row.
    pub fn rows(&self, max: usize) -> Rows<'a> {
        let mut rows: Vec<(Key, Row<'a>)> = Vec::new();
        for field in self.list(0..=max) {
            let mut row = Row::new(field, Vec::new());
            let written = row.need("key");
            let key = written.text().and_then(|text| text.parse().map_err(|problem| written.fault(problem)).ok());
            if rows.iter().any(|(other, _)| Some(*other) == key) {
                written.fault("an earlier row of this file has the same key");
            }
            if let Some(index) = row.get("like").and_then(|like| like.find(rows.iter().map(|row| row.0.as_str()))) {
                let base = &rows[index].1;
                row.bases = base.field.node.into_iter().chain(base.bases.iter().copied()).collect();
            }
            rows.push((key.unwrap_or(Key::UNKNOWN), row));
        }
        Rows(rows)
    }

    /// The name and the value of each number in this table.
    pub fn numbers(&self) -> impl Iterator<Item = (&'a str, f64)> + use<'a> {
        let fields = if let Some(Value::Table(fields)) = self.value() { Some(fields) } else { None };
        fields.into_iter().flatten().filter_map(|(name, node)| match node.value {
            Value::Number(number) => Some((name.as_str(), number)),
            _ => None,
        })
    }

    fn value(&self) -> Option<&'a Value> {
        self.node.map(|node| &node.value)
    }

    fn child(&self, name: &str, node: Option<&'a Node>) -> Field<'a> {
        let path = if self.path.is_empty() { name.into() } else { format!("{}.{name}", self.path) };
        Field { reader: self.reader, node, place: node.map_or(self.place, |node| node.place), path }
    }
}

/// A table whose keys are being read.
pub(super) struct Row<'a> {
    pub field: Field<'a>,
    /// The rows that it is `like`, nearest first.
    bases: Vec<&'a Node>,
    asked: RefCell<Vec<&'static str>>,
    accepts_other_keys: Cell<bool>,
}

impl<'a> Row<'a> {
    fn new(mut field: Field<'a>, bases: Vec<&'a Node>) -> Row<'a> {
        if !matches!(field.value(), Some(Value::Table(_))) {
            field.fault("must be a table of keys and values");
            field.node = None;
        }
        Row { field, bases, asked: RefCell::default(), accepts_other_keys: Cell::default() }
    }

    pub fn get(&self, key: &'static str) -> Option<Field<'a>> {
        self.get_own(key)
            .or_else(|| Some(self.field.child(key, Some(self.bases.iter().find_map(|base| base.get(key))?))))
    }

    /// Like [`Row::get`], but never from a row that this one is `like`.
    pub fn get_own(&self, key: &'static str) -> Option<Field<'a>> {
        self.asked.borrow_mut().push(key);
        Some(self.field.child(key, Some(self.field.node?.get(key)?)))
    }

    pub fn need(&self, key: &'static str) -> Field<'a> {
        self.get(key).unwrap_or_else(|| self.missing(key))
    }

    /// Reports that a key is missing, and returns a field that reports nothing more.
    pub fn missing(&self, key: &str) -> Field<'a> {
        let field = self.field.child(key, None);
        Field { node: self.field.node, ..field.clone() }.fault("is missing");
        field
    }

    pub fn number_or<T: Number>(&self, key: &'static str, range: RangeInclusive<T>, default: T) -> T {
        self.get(key).map_or(default, |field| field.number(range))
    }

    /// A flag that is false unless it is written.
    pub fn flag(&self, key: &'static str) -> bool {
        self.get(key).is_some_and(|field| field.flag())
    }

    /// The entries of a list that may be left out.
    pub fn list(&self, key: &'static str, max: usize) -> Vec<Field<'a>> {
        self.get(key).map(|field| field.list(0..=max)).unwrap_or_default()
    }

    /// Whether the game itself defines this row, so that every client has its picture and its name.
    pub fn is_built_in(&self) -> bool {
        self.field.node.is_some_and(|node| self.defines(node))
    }

    /// The key of the built-in row whose picture this row has: its `look`, or else its own, or that of a row that it is
    /// like.
    pub fn look(&self, built_in: &[Key]) -> Key {
        if let Some(look) = self.get("look") {
            return look.find(built_in.iter().map(Key::as_str)).map_or(Key::UNKNOWN, |index| built_in[index]);
        }
        let mut rows = self.field.node.into_iter().chain(self.bases.iter().copied());
        rows.find(|row| self.defines(row)).and_then(|row| row.row_key()?.parse().ok()).unwrap_or(Key::UNKNOWN)
    }

    /// Whether anything in the whole reading has been reported.
    pub fn has_faults(&self) -> bool {
        !self.field.reader.faults.borrow().is_empty()
    }

    pub fn accept_other_keys(&self) {
        self.accepts_other_keys.set(true);
    }

    fn defines(&self, row: &Node) -> bool {
        row.get("key").is_some_and(|key| key.place.file < self.field.reader.built_in_files)
    }

    fn report_unknown_keys(&self) {
        let reader = self.field.reader;
        let Some(Value::Table(fields)) = self.field.value().filter(|_| !self.accepts_other_keys.get()) else { return };
        let asked = self.asked.borrow();
        for (key, node) in fields.iter().filter(|(key, _)| !asked.contains(&key.as_str())) {
            if reader.strictness == Strictness::RefuseUnknownKeys && !reader.is_full() {
                let key = shorten(key);
                let problem = format!("unknown key; the nearest is `{}`", nearest(&key, asked.iter().copied()));
                self.field.child(&key, Some(node)).fault(problem);
            }
        }
    }
}

/// The rows of one table. Their keys are known before they are read, so that tables can name one another's rows.
pub(super) struct Rows<'a>(Vec<(Key, Row<'a>)>);

impl<'a> Rows<'a> {
    pub fn built_in_keys(&self) -> Vec<Key> {
        self.0.iter().filter(|row| row.1.is_built_in()).map(|row| row.0).collect()
    }

    /// The number of the row that `name` names.
    pub fn number_of(&self, name: &Field) -> u8 {
        name.find(self.0.iter().map(|row| row.0.as_str())).unwrap_or(0) as u8
    }

    pub fn row(&self, number: usize) -> &Row<'a> {
        &self.0[number].1
    }

    pub fn read<T>(&self, read: impl Fn(Key, &Row<'a>) -> T) -> Vec<T> {
        let read = |(key, row): &(Key, Row<'a>)| {
            let result = read(*key, row);
            row.report_unknown_keys();
            result
        };
        self.0.iter().map(read).collect()
    }
}

pub(super) fn shorten(text: &str) -> String {
    text.chars().take(MAX_QUOTED_CHARS).collect()
}

fn nearest<'n>(word: &str, names: impl Iterator<Item = &'n str>) -> &'n str {
    let closeness = |name: &&str| strsim::jaro_winkler(&word.to_lowercase(), name);
    names.max_by(|a, b| closeness(a).total_cmp(&closeness(b))).unwrap_or_default()
}
