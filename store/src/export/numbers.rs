//! Numbers as JSON tools rewrite them. Many tools hold every number as a double, so 5 may become 5.0, and a whole
//! number above 2^53 is rounded.

use serde_json::Value;

/// A double holds every whole number below this exactly.
const MAX_EXACT: f64 = (1_u64 << 53) as f64;

/// The cause, for messages about a rounded number.
pub(super) const ROUNDED: &str = "rounded by a JSON tool that holds numbers as doubles";

/// Whether `number` is too large for a double to hold exactly, and yet is just what printing a double gives.
pub(super) fn looks_rounded(number: u64) -> bool {
    let double = number as f64;
    double >= MAX_EXACT && (double as u128 == u128::from(number) || double.to_string() == number.to_string())
}

/// The whole number that a double stands for, if there is exactly one.
pub(super) fn exact_integer(double: f64) -> Option<i64> {
    (double.fract() == 0.0 && double.abs() < MAX_EXACT).then_some(double as i64)
}

/// Rewrites each 5.0 in the value of `field` as 5, which both integer and float fields accept.
pub(super) fn restore_integers(field: &str, value: &mut Value) -> Result<(), String> {
    match value {
        Value::Object(fields) => {
            // The world's line has its own way to find the exact seed.
            let is_world = fields.get("type").is_some_and(|kind| kind == "world");
            let mut numbers = fields.iter_mut().filter(|(field, _)| !(is_world && *field == "seed"));
            numbers.try_for_each(|(field, value)| restore_integers(field, value))?;
        }
        Value::Array(items) => items.iter_mut().try_for_each(|item| restore_integers(field, item))?,
        Value::Number(number) if number.is_f64() => {
            let double = number.as_f64().unwrap_or_default();
            if (MAX_EXACT..=u64::MAX as f64).contains(&double) {
                return Err(format!("`{field}` is {number}, which was {ROUNDED}; put the original number back"));
            }
            // A position may be -0.0, which is not stored as 0 is.
            if let Some(integer) = exact_integer(double).filter(|&integer| integer != 0 || double.is_sign_positive()) {
                *value = integer.into();
            }
        }
        _ => {}
    }
    Ok(())
}
