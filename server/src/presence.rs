//! Who is online and who has gone deepest. The engine keeps this copy, so that web pages never have to ask it.

use std::{collections::BTreeSet, sync::Mutex};

use hollow_shared::{Name, protocol::DeepRun};

#[derive(Debug, Default)]
pub(crate) struct Presence {
    pub online: Mutex<BTreeSet<Name>>,
    pub deepest: Mutex<Vec<DeepRun>>,
}
