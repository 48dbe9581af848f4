//! Posts what happens in the world to the admin's webhooks, in the form that Discord takes.

mod sender;
pub(crate) mod text;

use std::{collections::HashMap, sync::Arc};

use self::sender::WebhookSender;
use crate::settings::Settings;

/// Each has a key of its own in the settings.
#[derive(Clone, Copy)]
pub(crate) enum Topic {
    Joins,
    Chat,
    Seals,
    Alerts,
}

/// No method blocks, so the engine's thread may use it.
pub(crate) struct Webhooks {
    settings: Arc<Settings>,
    /// By URL, since topics that share one share its rate limit.
    senders: HashMap<String, WebhookSender>,
}

impl Webhooks {
    pub fn new(settings: Arc<Settings>) -> Webhooks {
        Webhooks { settings, senders: HashMap::new() }
    }

    /// Queues a line, if the topic has a webhook. Any text from a player in it must have been through [`text::escape`].
    pub fn post(&mut self, topic: Topic, line: impl FnOnce() -> String) {
        let config = self.settings.get();
        let (key, url) = match topic {
            Topic::Joins => ("webhook_joins", &config.webhook_joins),
            Topic::Chat => ("webhook_chat", &config.webhook_chat),
            Topic::Seals => ("webhook_seals", &config.webhook_seals),
            Topic::Alerts => ("webhook_alerts", &config.webhook_alerts),
        };
        if !url.is_empty() {
            self.senders.entry(url.clone()).or_insert_with(|| WebhookSender::start(key, url.clone())).send(line());
        }
    }

    /// Call it after a reload. It ends the senders of URLs that are no longer set, and tries rejected ones again.
    pub fn refresh(&mut self) {
        let config = self.settings.get();
        let urls = [&config.webhook_joins, &config.webhook_chat, &config.webhook_seals, &config.webhook_alerts];
        self.senders.retain(|url, sender| urls.contains(&url) && sender.is_running());
    }
}
