//! The thread that posts to one webhook. It gathers lines into messages, and keeps within Discord's limits.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    thread,
    time::Duration,
};

use crossbeam_channel::{Receiver, Sender, bounded};
use serde_json::json;
use ureq::{Agent, tls::TlsConfig};

/// Lines past this are dropped and counted.
const MAX_QUEUED_LINES: usize = 512;
/// Discord's limit on `content`. It is counted here in UTF-16 units, which are never fewer than characters.
const MAX_MESSAGE_LENGTH: usize = 2000;
/// Discord takes 30 messages a minute in one channel.
const MESSAGE_INTERVAL: Duration = Duration::from_secs(2);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ATTEMPTS: u32 = 4;
const MAX_RETRY_WAIT: Duration = Duration::from_secs(600);
/// Discord's flag that turns off the previews of links.
const SUPPRESS_EMBEDS: u32 = 1 << 2;

/// Dropping it lets the thread finish by itself, so a dead endpoint cannot delay a stop.
pub(super) struct WebhookSender {
    lines: Sender<String>,
    dropped: Arc<AtomicU64>,
    thread: Option<thread::JoinHandle<()>>,
}

enum PostError {
    /// The URL is wrong or was revoked. Discord bans addresses that keep using one.
    Rejected(u16),
    /// With the wait that the endpoint asked for, if it did.
    Temporary(String, Option<Duration>),
}

impl WebhookSender {
    /// `key` names the webhook in the log, since its URL is a secret.
    pub fn start(key: &'static str, url: String) -> WebhookSender {
        let (lines, queue) = bounded(MAX_QUEUED_LINES);
        let dropped = Arc::<AtomicU64>::default();
        let counter = dropped.clone();
        let thread = thread::Builder::new().name("webhook".into()).spawn(move || run(key, &url, &queue, &counter));
        WebhookSender { lines, dropped, thread: thread.ok() }
    }

    pub fn send(&self, line: String) {
        if self.lines.try_send(line).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
    }

    pub fn is_running(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }
}

fn run(key: &str, url: &str, queue: &Receiver<String>, dropped: &AtomicU64) {
    let config =
        Agent::config_builder().timeout_global(Some(REQUEST_TIMEOUT)).max_redirects(0).http_status_as_error(false);
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(Arc::new(hollow_net::wire::tls::provider()));
    let agent: Agent =
        config.tls_config(tls.build()).user_agent(concat!("hollow-server/", env!("CARGO_PKG_VERSION"))).build().into();
    let mut left_over = None;
    let mut is_failing = false;
    while let Some(first) = left_over.take().or_else(|| queue.recv().ok()) {
        let lost = dropped.swap(0, Ordering::Relaxed);
        let note = (lost > 0).then(|| format!("*Lines left out, because they came too fast: {lost}*"));
        let mut lines = note.into_iter().chain([first]).chain(queue.try_iter());
        let message;
        (message, left_over) = fill_message(&mut lines);
        match post_with_retries(&agent, url, &message) {
            Ok(()) => is_failing = false,
            Err(PostError::Rejected(status)) => {
                return tracing::warn!(webhook = key, status, "a webhook's URL was rejected; it is off until a reload");
            }
            Err(PostError::Temporary(cause, _)) if !is_failing => {
                is_failing = true;
                tracing::warn!(webhook = key, cause, "a webhook fails, so its messages are dropped; play goes on");
            }
            Err(PostError::Temporary(..)) => {}
        }
        thread::sleep(MESSAGE_INTERVAL);
    }
}

/// Joins as many lines as fit in one message. Also returns the first line that did not fit.
fn fill_message(lines: &mut impl Iterator<Item = String>) -> (String, Option<String>) {
    let length = |text: &str| text.encode_utf16().count();
    let mut message = lines.next().unwrap_or_default();
    for line in lines {
        if length(&message) + 1 + length(&line) > MAX_MESSAGE_LENGTH {
            return (message, Some(line));
        }
        message = format!("{message}\n{line}");
    }
    (message, None)
}

fn post_with_retries(agent: &Agent, url: &str, message: &str) -> Result<(), PostError> {
    for attempt in 1..MAX_ATTEMPTS {
        match post(agent, url, message) {
            Err(PostError::Temporary(_, wait)) => {
                thread::sleep(wait.unwrap_or_default().clamp(MESSAGE_INTERVAL * attempt, MAX_RETRY_WAIT));
            }
            outcome => return outcome,
        }
    }
    post(agent, url, message)
}

fn post(agent: &Agent, url: &str, message: &str) -> Result<(), PostError> {
    let body = json!({"content": message, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS});
    let response = agent.post(url).content_type("application/json").send(body.to_string());
    let response = response.map_err(|cause| PostError::Temporary(cause.to_string().replace(url, "its URL"), None))?;
    let retry_after = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
    let wait = retry_after.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    match response.status().as_u16() {
        200..300 => Ok(()),
        status @ (300..=399 | 401 | 403 | 404) => Err(PostError::Rejected(status)),
        status => Err(PostError::Temporary(format!("status {status}"), wait)),
    }
}
