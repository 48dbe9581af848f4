//! Pictures of a world: one level as text, or all of them as a web page.

mod level;
mod page;
mod site;
mod trails;

pub(crate) use level::Level;
pub(crate) use page::{is_page, write_page};
pub(crate) use trails::{Trail, read_trails};
