//! What the game's port tells anyone about the world: its name, `/status` and the live map.

use std::sync::Arc;

use hollow_common::mutex::lock;
use hollow_net::server::web::{Document, WorldPages};
use hollow_shared::content::Content;
use hollow_store::Database;
use serde_json::json;

use crate::{map::LiveMap, presence::Presence, settings::Settings};

pub(crate) struct Pages {
    settings: Arc<Settings>,
    presence: Arc<Presence>,
    map: LiveMap,
}

impl Pages {
    pub fn new(settings: Arc<Settings>, presence: Arc<Presence>, database: Arc<Database>, content: Content) -> Pages {
        Pages { settings, map: LiveMap::new(database, presence.clone(), content), presence }
    }
}

impl WorldPages for Pages {
    fn name_and_motd(&self) -> (String, String) {
        let config = self.settings.get();
        (config.name.clone(), config.motd.clone())
    }

    fn status(&self) -> String {
        let config = self.settings.get();
        let players = lock(&self.presence.online).len();
        let status = json!({
            "name": config.name, "version": env!("CARGO_PKG_VERSION"), "players": players,
            "max_players": config.max_players, "password": config.password().is_some(),
        });
        status.to_string()
    }

    fn has_map(&self) -> bool {
        self.settings.get().public_map
    }

    fn map(&self, path: &str) -> Option<Document> {
        self.map.document(path, &self.settings.get().name)
    }
}
