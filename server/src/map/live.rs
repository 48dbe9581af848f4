//! The live map's page and data. It reads the database and never the realm, and it tells no seed or address.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use hollow_common::{Error, mutex::lock};
use hollow_net::server::web::Document;
use hollow_shared::{
    content::Content,
    roads::Roads,
    world::{Cell, Direction},
};
use hollow_store::{Database, queries};
use serde_json::{Value, json};

use super::site::Site;
use crate::presence::Presence;

/// The page asks for rooms in squares of this many cells a side.
const TILE_CELLS: i32 = 32;
/// However many people watch, the summary is made this often at most.
const SUMMARY_LIFETIME: Duration = Duration::from_secs(2);
const FILES: [(&str, &str, &str); 5] = [
    ("", "text/html; charset=utf-8", include_str!("../../../web/map/index.html")),
    ("map.css", "text/css; charset=utf-8", include_str!("../../../web/map/map.css")),
    ("main.js", SCRIPT, include_str!("../../../web/map/main.js")),
    ("draw.js", SCRIPT, include_str!("../../../web/map/draw.js")),
    ("data.js", SCRIPT, include_str!("../../../web/map/data.js")),
];
const SCRIPT: &str = "text/javascript; charset=utf-8";

pub(crate) struct LiveMap {
    database: Arc<Database>,
    presence: Arc<Presence>,
    content: Content,
    summary: Mutex<Option<(Instant, String)>>,
}

impl LiveMap {
    pub fn new(database: Arc<Database>, presence: Arc<Presence>, content: Content) -> LiveMap {
        LiveMap { database, presence, content, summary: Mutex::default() }
    }

    /// The document at a path below `/map/`: one of the page's files, `summary`, or `rooms/X/LEVEL/Z`.
    pub fn document(&self, path: &str, world_name: &str) -> Option<Document> {
        if let Some(&(_, content_type, body)) = FILES.iter().find(|file| file.0 == path) {
            return Some(Document { content_type, body: body.into() });
        }
        let body = if path == "summary" {
            self.cached_summary(world_name)
        } else {
            let numbers: Option<Vec<i32>> =
                path.strip_prefix("rooms/")?.split('/').map(|part| part.parse().ok()).collect();
            let [x, level, z] = numbers?.try_into().ok()?;
            self.tile([x.checked_mul(TILE_CELLS)?, level, z.checked_mul(TILE_CELLS)?])
        };
        body.inspect_err(|error| tracing::debug!("the live map failed: {error}")).ok().map(Document::json)
    }

    /// The rooms of the square whose north-west corner is this cell.
    fn tile(&self, [x, level, z]: [i32; 3]) -> Result<String, Error> {
        let mut rooms = Vec::new();
        for row in 0..TILE_CELLS {
            for room in self.database.rooms_in_row([x, level, z + row], TILE_CELLS)? {
                let [x, _, z] = room.cell.into();
                rooms.push(json!([x, z, room.biome, room.kind, room.sockets.bits(), room.cleared_by.first()]));
            }
        }
        Ok(Value::from(rooms).to_string())
    }

    fn cached_summary(&self, world_name: &str) -> Result<String, Error> {
        let mut cached = lock(&self.summary);
        if let Some((_, summary)) = cached.as_ref().filter(|(made, _)| made.elapsed() < SUMMARY_LIFETIME) {
            return Ok(summary.clone());
        }
        Ok(cached.insert((Instant::now(), self.summary(world_name)?.to_string())).1.clone())
    }

    fn summary(&self, world_name: &str) -> Result<Value, Error> {
        let names = lock(&self.presence.online).clone();
        let deepest = lock(&self.presence.deepest).clone();
        let mut online = Vec::new();
        for name in names {
            let cell = queries::hero(&*self.database, &name)?.ok().flatten().map_or(Cell::ORIGIN, |sheet| sheet.cell);
            online.push(json!({"name": name, "cell": cell}));
        }
        let records = queries::seals_and_gates(&*self.database)?;
        let sites: Vec<Site> = records.iter().filter_map(Site::of).collect();
        let views = Direction::ALL.into_iter().zip(Roads::new(self.content, records).road_views());
        let seals = views.map(|(road, view)| json!({"cell": Cell::on_road(road, view.next), "health": view.health}));
        Ok(json!({
            "name": world_name, "online": online, "deepest": deepest, "sites": sites, "seals": seals.collect::<Vec<_>>(),
        }))
    }
}
