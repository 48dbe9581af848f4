//! The graphics quality.

use serde::{Deserialize, Serialize};

/// The graphics quality.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    #[default]
    Low,
    High,
}
