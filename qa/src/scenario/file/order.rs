//! Checks that a scenario's steps can all be reached: no signal is missing, and no player acts while disconnected.

use std::collections::BTreeSet;

use super::{Line, Script, nearest, step::Step};

/// A line's number, and what is wrong there.
type Problem = (usize, String);

pub(super) fn check(scripts: &[Script]) -> Result<(), Problem> {
    scripts.iter().try_for_each(check_own_order)?;
    check_waits(scripts)
}

/// The signal that an invitation counts as. No file can spell it.
pub(super) fn invitation(from: usize, to: usize) -> String {
    format!("INVITE {from} {to}")
}

fn check_own_order(Script { name, lines }: &Script) -> Result<(), Problem> {
    let mut is_connected = true;
    let mut has_remembered = false;
    for Line { number, step, .. } in lines {
        let refuse = |problem: &str| Err((*number, format!("{name} {problem}")));
        match step {
            _ if step.needs_connection() && !is_connected => {
                return refuse("is not connected here; add `rejoin` before it");
            }
            Step::Rejoin if is_connected => return refuse("is still connected here; add `drop` or `leave` before it"),
            Step::Expect(expectation) if expectation.needs_memory() && !has_remembered => {
                return refuse("has nothing to compare with; add `remember` before it");
            }
            Step::Rejoin | Step::Disconnect { .. } => is_connected = !is_connected,
            Step::Remember => has_remembered = true,
            _ => {}
        }
    }
    Ok(())
}

/// Runs the scripts with every other step taking no time. Whoever is then left waiting would wait for ever.
fn check_waits(scripts: &[Script]) -> Result<(), Problem> {
    let mut rests: Vec<&[Line]> = scripts.iter().map(|script| script.lines.as_slice()).collect();
    let mut sent = BTreeSet::new();
    let steps_left = |rests: &[&[Line]]| rests.iter().map(|rest| rest.len()).sum::<usize>();
    loop {
        let before = steps_left(&rests);
        for (own, rest) in rests.iter_mut().enumerate() {
            while let Some((line, later)) = rest.split_first() {
                match &line.step {
                    Step::Signal(signal) => _ = sent.insert(signal.clone()),
                    Step::Invite(other) => _ = sent.insert(invitation(own, *other)),
                    Step::Await(signal) if !sent.contains(signal) => break,
                    Step::Accept(other) if !sent.contains(&invitation(*other, own)) => break,
                    Step::Meet => break,
                    _ => {}
                }
                *rest = later;
            }
        }
        if rests.iter().all(|rest| matches!(rest, [Line { step: Step::Meet, .. }, ..])) {
            rests.iter_mut().for_each(|rest| *rest = &rest[1..]);
        }
        if steps_left(&rests) == before {
            break;
        }
    }

    let steps = || scripts.iter().flat_map(|script| &script.lines).map(|line| &line.step);
    let signals = || steps().filter_map(|step| if let Step::Signal(signal) = step { Some(signal) } else { None });
    let waiting = || rests.iter().filter_map(|rest| rest.first());
    // A missing signal is the cause, even if others are stuck before it in the file.
    for line in waiting() {
        if let Step::Await(signal) = &line.step
            && signals().all(|other| other != signal)
        {
            return Err((line.number, format!("nobody sends the signal `{signal}`{}", nearest(signal, signals()))));
        }
    }
    waiting().next().map_or(Ok(()), |line| {
        let cause = match line.step {
            Step::Meet => "not every player comes to a `meet`",
            Step::Accept(_) => "no `invite` can come before it",
            _ => "its signal is sent only after a step that waits for this one",
        };
        Err((line.number, format!("`{}` would wait for ever: {cause}", line.text)))
    })
}
