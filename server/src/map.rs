//! Pictures of a world: one level as text, all of them as a web page, or the live map that a server shows.

mod level;
mod live;
mod page;
mod site;
mod trails;

pub(crate) use level::Level;
pub(crate) use live::LiveMap;
pub(crate) use page::{is_page, write_page};
pub(crate) use trails::{Trail, read_trails};
