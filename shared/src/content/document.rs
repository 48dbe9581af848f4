//! Content files as one tree, in which each value knows its file and line. Later files are merged over earlier ones.

use std::collections::BTreeMap;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// Where a value was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    /// The index of the file.
    pub file: usize,
    pub line: usize,
}

#[derive(Debug)]
pub(super) enum Value {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Table(BTreeMap<String, Node>),
    /// A date, which no key takes.
    Other,
}

#[derive(Debug)]
pub(super) struct Node {
    pub place: Place,
    pub value: Value,
}

impl Node {
    pub fn empty() -> Node {
        Node { place: Place::default(), value: Value::Table(BTreeMap::new()) }
    }

    /// Parses one file. An error has its place, the start of that line, and the problem.
    pub fn parse(file: usize, text: &str) -> Result<Node, (Place, String, String)> {
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let place = |offset: usize| Place { file, line: line_ends.partition_point(|&end| end < offset) + 1 };
        match DeTable::parse(text) {
            Ok(table) => Ok(Node { place: place(0), value: convert_table(table.get_ref(), &place) }),
            Err(error) => {
                let place = place(error.span().map_or(0, |span| span.start));
                let line = text.lines().nth(place.line - 1).unwrap_or_default();
                let key = line.split_once('=').map_or("", |(key, _)| key.trim());
                Err((place, key.into(), error.message().replace('\n', "; ")))
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        if let Value::Table(fields) = &self.value { fields.get(key) } else { None }
    }

    /// The `key` of a row.
    pub fn row_key(&self) -> Option<&str> {
        if let Value::Text(key) = &self.get("key")?.value { Some(key) } else { None }
    }

    /// The name and the place of a section of `file` that is a table, where this tree has rows.
    pub fn table_in_place_of_rows(&self, file: &Node) -> Option<(String, Place)> {
        let Value::Table(sections) = &file.value else { return None };
        let has_rows = |name: &str| self.get(name).is_some_and(|old| matches!(old.value, Value::List(_)));
        let wrong = sections.iter().find(|(name, new)| matches!(new.value, Value::Table(_)) && has_rows(name))?;
        Some((wrong.0.clone(), wrong.1.place))
    }

    /// Lays a whole file over this tree. A list at the top, such as `[[enemy]]`, is merged row by row.
    pub fn merge_file(&mut self, file: Node) {
        let (Value::Table(sections), Value::Table(newer)) = (&mut self.value, file.value) else { return };
        for (name, section) in newer {
            match (sections.get_mut(&name), section) {
                (Some(Node { value: Value::List(rows), .. }), Node { value: Value::List(newer), .. }) => {
                    merge_rows(rows, newer)
                }
                (Some(old), section) => old.merge(section),
                (None, section) => _ = sections.insert(name, section),
            }
        }
    }

    /// Tables are merged key by key. Any other value is replaced.
    fn merge(&mut self, newer: Node) {
        self.place = newer.place;
        match (&mut self.value, newer.value) {
            (Value::Table(fields), Value::Table(newer)) => {
                for (key, node) in newer {
                    match fields.get_mut(&key) {
                        // A row's key keeps the place where the row was first defined.
                        Some(_) if key == "key" => {}
                        Some(old) => old.merge(node),
                        None => _ = fields.insert(key, node),
                    }
                }
            }
            (value, newer) => *value = newer,
        }
    }
}

/// A row with the key of an earlier file's row changes that row. Any other is appended, so a key that one file has
/// twice is left for the reader to refuse.
fn merge_rows(rows: &mut Vec<Node>, newer: Vec<Node>) {
    let keys = rows.iter().enumerate().filter_map(|(index, row)| Some((row.row_key()?.to_owned(), index)));
    let mut earlier: BTreeMap<String, usize> = keys.collect();
    for row in newer {
        match row.row_key().and_then(|key| earlier.remove(key)) {
            Some(index) => rows[index].merge(row),
            None => rows.push(row),
        }
    }
}

fn convert_table(table: &DeTable, place: &dyn Fn(usize) -> Place) -> Value {
    Value::Table(table.iter().map(|(key, value)| (key.get_ref().to_string(), convert(value, place))).collect())
}

/// The parser limits nesting, which bounds this recursion.
fn convert(spanned: &Spanned<DeValue>, place: &dyn Fn(usize) -> Place) -> Node {
    let value = match spanned.get_ref() {
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::Integer(whole) => {
            Value::Number(i64::from_str_radix(whole.as_str(), whole.radix()).map_or(f64::NAN, |whole| whole as f64))
        }
        DeValue::Float(float) => Value::Number(float.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Array(items) => Value::List(items.iter().map(|item| convert(item, place)).collect()),
        DeValue::Table(table) => convert_table(table, place),
        DeValue::Datetime(_) => Value::Other,
    };
    Node { place: place(spanned.span().start), value }
}
