//! Holds a program's flags to its recorded command lines. The tests of all three programs include this file.

use std::{collections::BTreeMap, ffi::OsString};

use clap::{ArgMatches, CommandFactory};

/// Checks that each line is still accepted. After `=>` come defaults, which must change nothing when they are given.
pub fn assert_kept<T: CommandFactory>(recorded: &str) {
    let lines: Vec<&str> = recorded.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')).collect();
    assert!(!lines.is_empty(), "no command line is recorded");
    for line in lines {
        let read = |words: &str| match T::command().try_get_matches_from(words.split_whitespace()) {
            Ok(matches) => values(&matches),
            Err(error) => panic!("`{words}` was promised, and is now refused:\n{error}"),
        };
        let (plain, defaults) = line.split_once("=>").unwrap_or((line, ""));
        let (plain, spelt_out) = (read(plain), read(&format!("{plain} {defaults}")));
        assert_eq!(plain, spelt_out, "a default of `{line}` has changed");
    }
}

/// The value of each flag, at each level of subcommand.
fn values(matches: &ArgMatches) -> BTreeMap<String, Vec<OsString>> {
    let raw =
        |id: &clap::Id| (id.to_string(), matches.get_raw(id.as_str()).into_iter().flatten().map(Into::into).collect());
    // A struct's flags are also listed as a group, under its capitalised name.
    let flags = matches.ids().filter(|id| !id.as_str().starts_with(char::is_uppercase)).map(raw);
    flags.chain(matches.subcommand().into_iter().flat_map(|(_, inner)| values(inner))).collect()
}
