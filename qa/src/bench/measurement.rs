//! A measured number, its target, and the table that they are printed in.

use hollow_server::console::Output;
use serde_json::json;

#[derive(Clone, Copy, Debug)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

#[derive(Debug)]
pub struct Measurement {
    name: String,
    value: f64,
    unit: &'static str,
    target: Option<Target>,
}

impl Measurement {
    pub fn new(name: impl Into<String>, value: f64, unit: &'static str) -> Measurement {
        Measurement { name: name.into(), value, unit, target: None }
    }

    pub fn target(self, target: Target) -> Measurement {
        Measurement { target: Some(target), ..self }
    }

    /// Whether it meets its target, if it has one. Something that could not be measured is not a number, and meets none.
    fn is_met(&self) -> Option<bool> {
        self.target.map(|target| match target {
            Target::AtMost(most) => self.value <= most,
            Target::AtLeast(least) => self.value >= least,
        })
    }
}

/// Prints figures as they come, and counts the targets.
#[derive(Debug)]
pub struct Report {
    output: Output,
    met: u32,
    missed: u32,
}

impl Report {
    pub fn new(output: Output) -> Report {
        Report { output, met: 0, missed: 0 }
    }

    pub(super) fn add(&mut self, figures: impl IntoIterator<Item = Measurement>) {
        for figure in figures {
            let (Measurement { name, value, unit, target }, met) = (&figure, figure.is_met());
            self.met += u32::from(met == Some(true));
            self.missed += u32::from(met == Some(false));
            let mut record = json!({"event": "figure", "name": name, "value": value, "unit": unit, "met": met});
            let mut text = format!("{name:34} {:>10} {unit:16}", rounded(*value));
            if let Some(target) = *target {
                let (key, sign, bound) = match target {
                    Target::AtMost(bound) => ("at_most", "<=", bound),
                    Target::AtLeast(bound) => ("at_least", ">=", bound),
                };
                record[key] = bound.into();
                text += &format!(" {sign} {bound:<6} {}", if met == Some(true) { "met" } else { "MISSED" });
            }
            self.output.emit(&record, text.trim_end());
        }
    }

    pub fn finish(self) {
        let Report { output, met, missed } = self;
        output.emit(
            &json!({"event": "summary", "met": met, "missed": missed}),
            format_args!("Targets: {met} met, {missed} missed."),
        );
    }
}

fn rounded(value: f64) -> String {
    let places = match value.abs() {
        _ if value.fract() == 0.0 => 0,
        ..10.0 => 3,
        ..100.0 => 2,
        _ => 0,
    };
    format!("{value:.places$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_met_up_to_its_bound_and_never_by_a_failed_measurement() {
        let met = |value, target| Measurement::new("", value, "").target(target).is_met().unwrap();

        assert!(met(1.25, Target::AtMost(1.25)) && !met(1.26, Target::AtMost(1.25)));
        assert!(met(3.0, Target::AtLeast(3.0)) && !met(2.9, Target::AtLeast(3.0)));
        assert!(!met(f64::NAN, Target::AtMost(1.0)) && !met(f64::NAN, Target::AtLeast(1.0)));
    }
}
