//! A suite of scenarios as JUnit XML, which CI services show as a list of tests.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::{Fatal, runner::ScenarioResult, suite::Suite};

/// Writes the run so far, with the scenarios still to come as skipped. It replaces no file but an XML one.
pub(super) fn write(path: &Path, run: &Suite) -> Result<(), Fatal> {
    let refuse = |cause: &dyn std::fmt::Display| Fatal::usage(format!("cannot write {}: {cause}", path.display()));
    let mut start = Vec::new();
    if path.is_file() && File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok() {
        let start = String::from_utf8_lossy(&start);
        if start.trim_start_matches('\u{feff}').trim_start().starts_with(|first| first != '<') {
            return Err(refuse(&"it exists and is not XML; choose another name"));
        }
    }
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, document(run)?)).map_err(|cause| refuse(&cause))
}

fn document(run: &Suite) -> io::Result<Vec<u8>> {
    let counts = [
        ("name", format!("hollow-qa {}", run.command)),
        ("tests", run.planned.len().to_string()),
        ("failures", run.failures().count().to_string()),
        ("errors", "0".into()),
        ("time", format!("{:.1}", run.verdicts.iter().fold(0.0, |sum, result| sum + result.seconds))),
    ];
    let counts = || counts.iter().map(|(name, value)| (*name, value.as_str()));
    let skipped = &run.planned[run.verdicts.len()..];
    let suite = |xml: &mut Writer<Vec<u8>>| {
        xml.create_element("properties").write_inner_content(|xml| {
            for (name, value) in [("seed", run.seed.to_string()), ("server", legal(&run.server))] {
                xml.create_element("property").with_attributes([("name", name), ("value", &value)]).write_empty()?;
            }
            Ok(())
        })?;
        run.verdicts.iter().try_for_each(|result| case(xml, run.command, &result.name, Some(result)))?;
        skipped.iter().try_for_each(|name| case(xml, run.command, name, None))
    };
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(counts()).write_inner_content(|xml| {
        let element = xml.create_element("testsuite").with_attributes(counts());
        element.with_attribute(("skipped", skipped.len().to_string().as_str())).write_inner_content(suite).map(drop)
    })?;
    Ok([xml.into_inner(), b"\n".into()].concat())
}

fn case(xml: &mut Writer<Vec<u8>>, class: &str, name: &str, result: Option<&ScenarioResult>) -> io::Result<()> {
    let time = format!("{:.1}", result.map_or(0.0, |result| result.seconds));
    let element =
        xml.create_element("testcase").with_attributes([("classname", class), ("name", &legal(name)), ("time", &time)]);
    element.write_inner_content(|xml| {
        match result.map(|result| (&result.outcome, result.seed)) {
            None => {
                xml.create_element("skipped").with_attribute(("message", "the run stopped before it")).write_empty()
            }
            Some((Ok(summary), _)) => {
                xml.create_element("system-out").write_text_content(BytesText::new(&legal(summary)))
            }
            Some((Err(failure), seed)) => {
                let (reason, details) = (legal(&failure.reason()), legal(&failure.details(seed)));
                let element = xml.create_element("failure").with_attribute(("message", reason.as_str()));
                element.write_text_content(BytesText::new(&format!("{reason}\n{details}")))
            }
        }
        .map(drop)
    })?;
    Ok(())
}

/// `text` with the characters that XML cannot hold, even as references, spelt out.
fn legal(text: &str) -> String {
    let spelt = |c: char| {
        if (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}') {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    text.chars().map(spelt).collect()
}
