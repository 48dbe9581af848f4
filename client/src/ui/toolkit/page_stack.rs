//! The pages that there are, and the stack of those that are open.

use bevy::prelude::*;

use super::fields::Field;
use crate::{config::Action, scene::Site};

/// A menu or dialog that opens over a screen and takes the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    /// The player's own worlds, to play alone or to host.
    Worlds {
        hosting: bool,
    },
    NewWorld {
        hosting: bool,
    },
    /// Asks which hero to play one of the worlds as.
    WorldHero,
    DeleteWorld,
    /// Adds a world from a file.
    OpenFile,
    /// Says where a world was saved as a file.
    SaveFile,
    Host,
    Join,
    Recover,
    Connecting,
    Error,
    Migrated,
    /// Says that a damaged world has been rebuilt.
    Recovered,
    BrokenPack,
    Share,
    Settings,
    Keys,
    /// Waits for the new key of an action.
    Rebind(Action),
    Buttons,
    /// Waits for the new gamepad button of an action.
    RebindButton(Action),
    /// An on-screen keyboard, for a player with no real one.
    Keyboard(Field),
    Pause,
    /// Warns a host that guests are still playing.
    Leave {
        quitting: bool,
    },
    Afresh,
    Account,
    Players,
    /// Muting, reporting or moderating one player.
    PlayerActions,
    Chat,
    Cards,
    Fallen,
    /// Asks whose world to watch the Citadel in.
    Watch,
    Sagas,
    Trade(Tab),
    Map,
    Deepest,
    Roads(RoadsTab),
    Seal,
    Gate,
    Grave,
    /// What happened while the player was away.
    Away,
    Ending,
}

impl Page {
    /// The page that opens when the hero uses a site.
    pub fn of_site(site: Site) -> Page {
        match site {
            Site::Keeper => Page::Roads(RoadsTab::Keeper),
            Site::Stone => Page::Roads(RoadsTab::Seals),
            Site::Seal => Page::Seal,
            Site::Gate => Page::Gate,
            Site::Grave => Page::Grave,
        }
    }

    /// Its name in `--trace` and in bug reports. Scripts read these names, so a variant that is renamed keeps its old
    /// one here. The same goes for the variants of [`Tab`], [`Field`] and [`Action`], which are part of some names.
    pub fn printed_name(self) -> String {
        match self {
            Page::Error => "Trouble".into(),
            page => format!("{page:?}"),
        }
    }
}

/// A tab of the trade page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Hero,
    Boons,
    Pack,
    Shop,
    Bank,
    Travel,
}

/// A tab of the page of the six roads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoadsTab {
    Keeper,
    Seals,
    Gates,
    Feats,
}

/// The open pages, each with the id of its focused choice. Only the top one is shown.
#[derive(Resource, Default)]
pub struct Pages {
    stack: Vec<(Page, String)>,
    revision: u32,
    /// A page that opened by itself, until the player has stopped attacking.
    guarded: Option<Page>,
}

impl Pages {
    pub fn top(&self) -> Option<Page> {
        self.stack.last().map(|open| open.0)
    }

    pub fn contains(&self, page: Page) -> bool {
        self.stack.iter().any(|open| open.0 == page)
    }

    /// Whether a recovery code may be on screen. A password never is.
    pub fn shows_a_secret(&self) -> bool {
        matches!(self.top(), Some(Page::Account | Page::Recover | Page::Keyboard(Field::Recovery)))
    }

    /// Changes whenever the top page must be built again.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn focus(&self) -> &str {
        self.stack.last().map_or("", |open| &open.1)
    }

    pub fn open(&mut self, page: Page) {
        self.close(page);
        self.stack.push((page, String::new()));
        self.revision += 1;
    }

    /// Opens a page that ignores clicks until the player has stopped attacking, so that no attack presses a button.
    pub fn open_guarded(&mut self, page: Page) {
        self.open(page);
        self.guarded = Some(page);
    }

    pub fn is_guarded(&self) -> bool {
        self.guarded.is_some() && self.guarded == self.top()
    }

    pub(super) fn lift_guard(&mut self) {
        self.guarded = None;
    }

    pub fn close(&mut self, page: Page) {
        self.guarded.take_if(|guarded| *guarded == page);
        self.revision += u32::from(self.contains(page));
        self.stack.retain(|open| open.0 != page);
    }

    /// Turns the top page into another, and keeps the focus.
    pub fn replace(&mut self, page: Page) {
        if let Some(open) = self.stack.last_mut() {
            open.0 = page;
            self.revision += 1;
        }
    }

    pub fn clear(&mut self) {
        self.stack.clear();
        self.revision += 1;
    }

    pub fn only(&mut self, page: Page) {
        self.clear();
        self.open(page);
    }

    /// Has the top page built again, so that it shows what a press has changed.
    pub(super) fn rebuild(&mut self) {
        self.revision += 1;
    }

    pub(super) fn set_focus(&mut self, id: &str) {
        if let Some(open) = self.stack.last_mut() {
            id.clone_into(&mut open.1);
        }
    }
}

#[test]
fn pages_keep_the_names_that_scripts_read() {
    let pages = [Page::Error, Page::Worlds { hosting: true }, Page::Trade(Tab::Shop), Page::Keyboard(Field::Recovery)];
    assert_eq!(
        pages.map(Page::printed_name),
        ["Trouble", "Worlds { hosting: true }", "Trade(Shop)", "Keyboard(Recovery)"]
    );
}
