//! The archive's page: the failure, each player's timeline and trail, and their events side by side. It has no script.

use std::collections::BTreeSet;

use hollow_common::console::printable;
use serde::Deserialize;

use super::FailureReport;
use crate::harness::event_log::LoggedEvent;

/// One for each player who is shown.
const COLOURS: [&str; 8] = ["#ffd84d", "#ff7ad9", "#7dff8a", "#6ec8ff", "#ff9d5c", "#c9a6ff", "#f6f6f6", "#4df0d9"];
/// The latest are shown.
const MAX_EVENTS: usize = 3000;
/// In the units of both pictures.
const WIDTH: f64 = 1160.0;

struct Track<'a> {
    name: &'a str,
    colour: &'static str,
    events: Vec<&'a LoggedEvent>,
}

pub(super) fn render(report: &FailureReport) -> String {
    let names: BTreeSet<&str> = report.events.iter().filter_map(|event| event.player.as_deref()).collect();
    // Those whom the message names come first.
    let mut shown: Vec<&str> = names.iter().copied().collect();
    shown.sort_by_key(|name| report.message.find(name).unwrap_or(usize::MAX));
    shown.truncate(COLOURS.len());
    let is_shown = |event: &&LoggedEvent| event.player.as_deref().is_none_or(|name| shown.contains(&name));
    let mut events: Vec<&LoggedEvent> = report.events.iter().filter(is_shown).collect();
    events.drain(..events.len().saturating_sub(MAX_EVENTS));
    let track = |(&name, colour)| Track {
        name,
        colour,
        events: events.iter().copied().filter(|event| event.player.as_deref() == Some(name)).collect(),
    };
    let tracks: Vec<Track> = shown.iter().zip(COLOURS).map(track).collect();

    let facts = report.facts().map(|(label, value)| format!("<dt>{label}<dd>{}", escape(&value))).concat();
    let rest = report.events.len() - events.len();
    let rest = if rest > 0 {
        format!(" {rest} more are in events.jsonl, of {} players in all.", names.len())
    } else {
        String::new()
    };
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{scenario} failed</title><style>{style}</style>\n<h1>{scenario} failed</h1><dl>{facts}</dl>\n\
         <h2>Timelines</h2><p>A bar is a stay in one room. ✓ cleared it, ✕ fell, ! was cut off.</p>{timelines}\n\
         <h2>Trails</h2><p>Seen from above and from the south. A vertical line is a stair, dots are a leap, and a ring is where the player ended.</p>{trails}\n\
         <h2>Events</h2><p>In real seconds. A scenario file's steps are in gold.{rest}</p>{table}\n",
        scenario = escape(report.scenario),
        style = include_str!("page.css"),
        timelines = timelines(&tracks, &events),
        trails = trails(&tracks),
        table = table(&tracks, &events),
    )
}

fn escape(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into()
}

/// The cell that an event brought its player into.
fn arrival(event: &LoggedEvent) -> Option<[i32; 3]> {
    Deserialize::deserialize(&event.fields["cell"]).ok().filter(|_| matches!(event.event, "joined" | "entered"))
}

fn label([x, y, z]: [i32; 3]) -> String {
    format!("{x},{y},{z}")
}

fn timelines(tracks: &[Track], events: &[&LoggedEvent]) -> String {
    const NAMES_WIDTH: f64 = 130.0;
    const LANE: f64 = 42.0;
    let start = events.first().map_or(0.0, |event| event.seconds);
    let end = events.last().map_or(0.0, |event| event.seconds).max(start + 0.001);
    let x = |seconds: f64| NAMES_WIDTH + (seconds - start) / (end - start) * (WIDTH - NAMES_WIDTH - 30.0);
    let height = 52.0 + LANE * tracks.len() as f64;
    let mut svg = format!("<svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"Timelines\">");
    for tick in (0..=5).map(|fifth| start + (end - start) * f64::from(fifth) / 5.0) {
        svg += &format!(
            "<text x=\"{:.1}\" y=\"{}\" fill=\"#b0a08c\" text-anchor=\"middle\">{tick:.1} s</text>",
            x(tick),
            height - 8.0
        );
    }
    for (index, Track { name, colour, events }) in tracks.iter().enumerate() {
        let y = 40.0 + LANE * index as f64;
        svg += &format!("<text x=\"10\" y=\"{}\" fill=\"{colour}\">{}</text>", y + 14.0, escape(name));
        for (place, event) in events.iter().enumerate() {
            let left = x(event.seconds);
            let title = escape(&event.description);
            if let Some(cell) = arrival(event) {
                let ends_stay =
                    |later: &&&LoggedEvent| arrival(later).is_some() || matches!(later.event, "disconnected" | "left");
                let width = x(events[place + 1..].iter().find(ends_stay).map_or(end, |later| later.seconds)) - left;
                svg += &format!(
                    "<rect x=\"{left:.1}\" y=\"{y}\" width=\"{width:.1}\" height=\"20\" fill=\"{colour}\" stroke=\"#121018\"><title>{title}</title></rect>"
                );
                if width > 7.0 * label(cell).len() as f64 {
                    svg += &format!(
                        "<text x=\"{:.1}\" y=\"{}\" fill=\"#090a12\">{}</text>",
                        left + 3.0,
                        y + 14.0,
                        label(cell)
                    );
                }
            }
            let (sign, fill) = match event.event {
                "cleared" => ("✓", *colour),
                "died" => ("✕", *colour),
                "disconnected" | "refused" | "left" => ("!", *colour),
                "failed" => ("failed", "#ff7b72"),
                _ => continue,
            };
            svg += &format!(
                "<text x=\"{left:.1}\" y=\"{}\" fill=\"{fill}\" text-anchor=\"middle\">{sign}<title>{title}</title></text>",
                y - 4.0
            );
        }
    }
    for event in events.iter().filter(|event| event.player.is_none()) {
        let (left, colour) = (x(event.seconds), if event.event == "started" { "#b0a08c" } else { "#ff7b72" });
        svg += &format!("<path d=\"M{left:.1} 18V{}\" stroke=\"{colour}\" stroke-dasharray=\"3\"/>", height - 24.0);
        if event.event == "killed" {
            svg += &format!(
                "<text x=\"{left:.1}\" y=\"14\" fill=\"{colour}\" text-anchor=\"middle\">server killed</text>"
            );
        }
    }
    svg + "</svg>"
}

fn trails(tracks: &[Track]) -> String {
    const HEIGHT: f64 = 380.0;
    let routes: Vec<Vec<[i32; 3]>> =
        tracks.iter().map(|track| track.events.iter().filter_map(|event| arrival(event)).collect()).collect();
    let cells: BTreeSet<[i32; 3]> = routes.iter().flatten().copied().collect();
    let slant = |cell: [i32; 3]| {
        let [x, y, z] = cell.map(f64::from);
        [x - z * 0.55, z * 0.4 - y * 0.9]
    };
    let bounds = |axis: usize| {
        let values = || cells.iter().map(|&cell| slant(cell)[axis]);
        (values().fold(f64::INFINITY, f64::min), values().fold(f64::NEG_INFINITY, f64::max))
    };
    let ((west, east), (top, bottom)) = (bounds(0), bounds(1));
    let scale = ((WIDTH - 200.0) / (east - west)).min((HEIGHT - 90.0) / (bottom - top)).min(130.0);
    let place = |cell, shift: f64| {
        let [x, y] = slant(cell);
        (
            (x - (west + east) / 2.0) * scale + WIDTH / 2.0 + shift,
            (y - (top + bottom) / 2.0) * scale + HEIGHT / 2.0 + shift,
        )
    };
    let mut svg = format!("<svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"Trails\">");
    for (index, (Track { name, colour, .. }, route)) in tracks.iter().zip(&routes).enumerate() {
        // So that trails lie side by side.
        let shift = 4.0 * index as f64 - 2.0 * (tracks.len() - 1) as f64;
        svg += &format!("<text x=\"10\" y=\"{}\" fill=\"{colour}\">━ {}</text>", 20 + 16 * index, escape(name));
        for step in route.windows(2) {
            let distance: u64 = step[0].iter().zip(step[1]).map(|(from, to)| u64::from(from.abs_diff(to))).sum();
            let [(x1, y1), (x2, y2)] = [step[0], step[1]].map(|cell| place(cell, shift));
            let dashes = if distance > 1 { "2 6" } else { "none" };
            svg += &format!(
                "<path d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" stroke=\"{colour}\" stroke-width=\"2.5\" stroke-dasharray=\"{dashes}\"/>"
            );
        }
        if let Some((x, y)) = route.last().map(|&cell| place(cell, shift)) {
            svg += &format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"8\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2.5\"/>"
            );
        }
    }
    for &cell in &cells {
        let (x, y) = place(cell, 0.0);
        svg += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3\" fill=\"#f6e8cc\"><title>{}</title></circle>",
            label(cell)
        );
        if scale >= 45.0 || cell == [0; 3] {
            let text = if cell == [0; 3] { "Hearth".into() } else { label(cell) };
            svg += &format!("<text x=\"{:.1}\" y=\"{:.1}\" fill=\"#b0a08c\">{text}</text>", x + 10.0, y - 12.0);
        }
    }
    svg + "</svg>"
}

fn table(tracks: &[Track], events: &[&LoggedEvent]) -> String {
    let heads = tracks.iter().map(|track| format!("<th style=\"color: {}\">{}", track.colour, escape(track.name)));
    let rows = events.iter().map(|event| {
        let text = escape(&event.description);
        let cells = match tracks.iter().position(|track| event.player.as_deref() == Some(track.name)) {
            Some(column) => format!(
                "{}<td class=\"{}\">{text}{}",
                "<td>".repeat(column),
                event.event,
                "<td>".repeat(tracks.len() - column - 1)
            ),
            None => format!("<td class=\"server\" colspan=\"{}\">The server {text}", tracks.len().max(1)),
        };
        format!("\n<tr><td>{:.2}{cells}", event.seconds)
    });
    format!("<table><tr><th>{}{}</table>", heads.collect::<String>(), rows.collect::<String>())
}
