//! A player's session on a server. It feeds the replica, and reconnects when the connection is lost.

#[cfg(all(test, feature = "server"))]
mod tests;

use std::{mem, time::Duration};

use hollow_shared::{
    Atlas,
    combat::Input,
    protocol::{
        MAX_MESSAGE_BYTES, MAX_SAGA_SPEED, Notice, REVISION, Reason, Request, Welcome, chat_line, decode, encode,
        moderation::ModerationNews,
    },
    replica::{Replica, View},
    saga::SagaReplica,
};
use renet::RenetClient;

use crate::{
    client::{connection::Connection, dial::Dial, failure::Failure, link::Link, platform::Connector},
    wire::channels::{RELIABLE, SPECTATOR, UNRELIABLE, connection_config, round_trip},
};

/// The delay before the first attempt to reconnect. It doubles after each failure, up to the maximum.
const FIRST_RETRY_DELAY: Duration = Duration::from_millis(250);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(4);
/// How long a whole login may take, including a name lookup that hangs.
const ATTEMPT_TIMEOUT: Duration = Duration::from_secs(30);
/// A client with no new message still sends this often, for acknowledgements and resends.
const SEND_EVERY: Duration = Duration::from_millis(50);
const SNAPSHOT_PERIOD: Duration = Duration::from_millis(50);
/// Above any of these, the connection counts as poor.
const POOR_PING: Duration = Duration::from_millis(200);
const POOR_LOSS: f64 = 0.08;
const POOR_SILENCE: Duration = Duration::from_millis(500);

/// The state of a [`Session`], as the player sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionState {
    /// Connecting for the first time.
    Connecting,
    /// The hero is in a room.
    Playing,
    /// The connection was lost for this reason, and the session keeps trying to reconnect.
    Reconnecting(Failure),
    /// The session has failed, and will not try again.
    Ended(Failure),
}

/// The progress of the current attempt to connect.
enum Attempt {
    Scheduled {
        delay: Duration,
    },
    LoggingIn {
        waited: Duration,
    },
    /// The link is open, and its channels are not yet set up.
    Ready(Box<dyn Link>),
    Connected(Box<dyn Link>),
    Stopped,
}

/// How to reach a server, again and again.
struct Server {
    dial: Dial,
    connector: Box<dyn Connector>,
}

impl Server {
    /// Starts the connection that a login has allowed.
    fn connect(&mut self, token: &[u8]) -> Result<Connection, Failure> {
        // Later logins use the key that is now in the profile. An admin's code would not work a second time.
        self.dial.recovery_code = None;
        let socket = self.connector.open_socket().map_err(|_| Failure::NoUdp)?;
        Connection::new(socket, token).ok_or(Failure::NoUdp)
    }
}

/// A player's connection to a server, used by the game's client and by bots. No method blocks. Dropping it disconnects.
pub struct Session {
    /// None if the world is in this program.
    server: Option<Server>,
    state: SessionState,
    attempt: Attempt,
    retry_delay: Duration,
    replica: Replica,
    /// A new connection's replica. It replaces `replica` only once it has a view, so the screen is never empty.
    next_replica: Option<Replica>,
    atlas: Atlas,
    saga_replica: SagaReplica,
    is_watching: bool,
    /// How many times faster than the world's clock the saga runs.
    saga_speed: u8,
    is_guest: bool,
    since_last_send: Duration,
    recovery_code: Option<String>,
    dismissal: Option<ModerationNews>,
    ping: Duration,
    is_poor: bool,
}

/// Starts a session that reaches its server through `connector`. `Session::open` does this with the native one.
pub fn open_session(dial: Dial, mut connector: Box<dyn Connector>) -> Session {
    connector.start_login(&dial);
    Session::new(Some(Server { dial, connector }), Attempt::LoggingIn { waited: Duration::ZERO })
}

/// Starts a session on a world in this program. It has no login, and its first failure ends it.
pub fn open_local_session(link: Box<dyn Link>) -> Session {
    Session::new(None, Attempt::Ready(link))
}

impl Session {
    fn new(server: Option<Server>, attempt: Attempt) -> Session {
        Session {
            server,
            state: SessionState::Connecting,
            attempt,
            retry_delay: FIRST_RETRY_DELAY,
            replica: Replica::default(),
            next_replica: None,
            atlas: Atlas::default(),
            saga_replica: SagaReplica::default(),
            is_watching: false,
            saga_speed: 1,
            is_guest: false,
            since_last_send: Duration::ZERO,
            recovery_code: None,
            dismissal: None,
            ping: Duration::ZERO,
            is_poor: false,
        }
    }

    /// Whether it is connecting, playing, reconnecting or ended.
    pub fn state(&self) -> &SessionState {
        &self.state
    }

    /// The game as this player sees it. Each new connection replaces it.
    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    /// The replica, for making requests and taking cues.
    pub fn replica_mut(&mut self) -> &mut Replica {
        &mut self.replica
    }

    /// The player's map, party and table of deepest runs.
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// The Citadel, as last seen by watching it or fighting in it.
    pub fn saga_replica(&self) -> &SagaReplica {
        &self.saga_replica
    }

    /// The Citadel, for taking cues.
    pub fn saga_replica_mut(&mut self) -> &mut SagaReplica {
        &mut self.saga_replica
    }

    /// The name of [`Session::saga_replica`] in 0.1.0.
    pub fn theatre(&self) -> &SagaReplica {
        self.saga_replica()
    }

    /// The name of [`Session::saga_replica_mut`] in 0.1.0.
    pub fn theatre_mut(&mut self) -> &mut SagaReplica {
        self.saga_replica_mut()
    }

    /// Starts or stops watching the Citadel, on this connection and any later one.
    pub fn watch(&mut self, watching: bool) {
        self.is_watching = watching;
        self.replica.request(Request::Watch(watching));
    }

    /// How many times faster than the world's clock the saga runs. See [`Request::SagaSpeed`].
    pub fn saga_speed(&self) -> u8 {
        self.saga_speed
    }

    /// Whether the replica's room is a floor of the Citadel.
    pub fn is_guest(&self) -> bool {
        self.is_guest
    }

    /// The round-trip time to the server.
    pub fn ping(&self) -> Duration {
        self.ping
    }

    /// Whether delay, loss or silence is bad enough for a player to feel.
    pub fn is_poor(&self) -> bool {
        self.is_poor
    }

    /// The secret code that moves this account to another profile. None until a login has succeeded.
    pub fn recovery_code(&self) -> Option<&str> {
        self.recovery_code.as_deref()
    }

    /// What the server said of the kick, the ban or the deletion that has ended the session.
    #[doc(hidden)]
    pub fn dismissal(&self) -> Option<&ModerationNews> {
        self.dismissal.as_ref()
    }

    /// Advances by `elapsed`: receives, calls `controls` once for each tick, sends, and returns the new notices.
    ///
    /// `renet` is replaced for each new connection. The caller must call [`RenetClient::update`] on it.
    pub fn update(
        &mut self,
        renet: &mut RenetClient,
        elapsed: Duration,
        controls: impl FnMut(&View) -> Input,
    ) -> Vec<Notice> {
        let mut notices = Vec::new();
        let outcome = self.advance_attempt(renet, elapsed).and_then(|()| self.receive(renet, elapsed, &mut notices));
        match outcome {
            Ok(()) => self.play(renet, elapsed, controls),
            Err(failure) => self.retry_or_end(failure),
        }
        notices
    }

    fn advance_attempt(&mut self, renet: &mut RenetClient, elapsed: Duration) -> Result<(), Failure> {
        match (&mut self.attempt, &mut self.server) {
            (Attempt::Scheduled { delay }, _) if *delay > elapsed => *delay -= elapsed,
            (Attempt::Scheduled { .. }, Some(server)) => {
                server.connector.start_login(&server.dial);
                self.attempt = Attempt::LoggingIn { waited: Duration::ZERO };
            }
            (Attempt::LoggingIn { waited }, Some(server)) => match server.connector.poll_login() {
                Some(result) => {
                    let login = result?;
                    self.recovery_code = Some(login.recovery_code);
                    self.attempt = Attempt::Ready(Box::new(server.connect(&login.token)?));
                }
                None if *waited < ATTEMPT_TIMEOUT => *waited += elapsed,
                None => return Err(Failure::Unreachable),
            },
            _ => {}
        }
        self.attempt = match mem::replace(&mut self.attempt, Attempt::Stopped) {
            Attempt::Ready(link) => {
                self.next_replica = Some(Replica::default());
                *renet = RenetClient::new(connection_config());
                Attempt::Connected(link)
            }
            other => other,
        };
        Ok(())
    }

    fn receive(
        &mut self,
        renet: &mut RenetClient,
        elapsed: Duration,
        notices: &mut Vec<Notice>,
    ) -> Result<(), Failure> {
        let Attempt::Connected(connection) = &mut self.attempt else { return Ok(()) };
        // A failure is returned last, because the messages that came before it may give the server's reason.
        let outcome = connection.receive(renet, elapsed);
        let speed = self.replica.welcome().map_or(1.0, |welcome| welcome.speed);
        self.ping = round_trip(renet, SNAPSHOT_PERIOD.div_f32(speed));
        self.is_poor = self.ping > POOR_PING || renet.packet_loss() > POOR_LOSS || connection.silence() > POOR_SILENCE;
        while let Some(bytes) = renet.receive_message(RELIABLE) {
            let Some(notice) = decode(&bytes).map(sanitize_text) else { continue };
            self.apply_notice(&notice);
            notices.push(notice);
            if let Some(&Notice::Goodbye(reason)) = notices.last() {
                return Err(Failure::Refused(reason));
            }
        }
        while let Some(bytes) = renet.receive_message(UNRELIABLE) {
            self.next_replica.as_mut().unwrap_or(&mut self.replica).receive_snapshot(&bytes);
        }
        while let Some(bytes) = renet.receive_message(SPECTATOR) {
            self.saga_replica.receive_snapshot(&bytes);
        }
        outcome
    }

    fn apply_notice(&mut self, notice: &Notice) {
        self.next_replica.as_mut().unwrap_or(&mut self.replica).receive(notice);
        if let Some(replica) = self.next_replica.take_if(|replica| replica.view().is_some()) {
            self.replica = replica;
            self.state = SessionState::Playing;
            self.retry_delay = FIRST_RETRY_DELAY;
            self.replica.request(Request::Revision(REVISION));
            if self.is_watching {
                self.replica.request(Request::Watch(true));
            }
        }
        self.atlas.receive(notice);
        match notice {
            Notice::Welcome(_) => {
                self.saga_replica = SagaReplica::default();
                self.saga_speed = 1;
            }
            Notice::Moderation(news) if matches!(**news, ModerationNews::Dismissed(_) | ModerationNews::Deleted) => {
                self.dismissal = Some(*news.clone());
            }
            Notice::SagaSpeed(speed) => self.saga_speed = (*speed).clamp(1, MAX_SAGA_SPEED),
            Notice::Entered(entered) => self.is_guest = entered.citadel,
            Notice::Saga(news) => self.saga_replica.receive(news),
            _ => {}
        }
    }

    /// Advances the replica, and sends its requests and inputs. Requests made while not playing are dropped.
    fn play(&mut self, renet: &mut RenetClient, elapsed: Duration, controls: impl FnMut(&View) -> Input) {
        let requests = self.replica.take_requests();
        let Attempt::Connected(connection) = &mut self.attempt else { return };
        let mut has_new_message = false;
        if self.state == SessionState::Playing {
            self.replica.advance(elapsed, controls);
            if let Some(welcome) = self.replica.welcome().filter(|_| !self.replica.is_paused()) {
                self.saga_replica.advance(elapsed, welcome.speed * f32::from(self.saga_speed));
            }
            let requests = requests.iter().map(|request| (RELIABLE, encode(request)));
            let inputs = self.replica.take_inputs().map(|inputs| (UNRELIABLE, encode(&inputs)));
            for (channel, bytes) in requests.chain(inputs).filter(|(_, bytes)| bytes.len() <= MAX_MESSAGE_BYTES) {
                renet.send_message(channel, bytes);
                has_new_message = true;
            }
        }
        self.since_last_send += elapsed;
        if has_new_message || self.since_last_send >= SEND_EVERY {
            self.since_last_send = Duration::ZERO;
            connection.send(renet);
        }
    }

    /// Schedules another attempt, if the player has been in the game and the failure is temporary.
    fn retry_or_end(&mut self, failure: Failure) {
        let failure = match (failure, &mut self.server) {
            (Failure::RenamedKey(code), Some(server)) => {
                server.dial.recovery_code = Some(code);
                self.attempt = Attempt::Scheduled { delay: Duration::ZERO };
                return;
            }
            (Failure::BannedWith(ban), _) => {
                self.dismissal = Some(ModerationNews::Dismissed(ban));
                Failure::Refused(Reason::Banned)
            }
            (failure, _) => failure,
        };
        if self.state == SessionState::Connecting || self.server.is_none() || !failure.is_temporary() {
            self.state = SessionState::Ended(failure);
            self.attempt = Attempt::Stopped;
            return;
        }
        // The state keeps the first failure: "shutting down" says more than the failed logins that follow it.
        if self.state == SessionState::Playing {
            self.state = SessionState::Reconnecting(failure);
        }
        self.attempt = Attempt::Scheduled { delay: self.retry_delay };
        self.retry_delay = (self.retry_delay * 2).min(MAX_RETRY_DELAY);
    }
}

/// Cleans the server's text in the same way as a player's chat, since the server is not trusted either.
fn sanitize_text(mut notice: Notice) -> Notice {
    if let Notice::Said { text, .. } | Notice::Welcome(Welcome { server: text, .. }) = &mut notice {
        *text = chat_line(text).unwrap_or_default();
    } else if let Notice::Moderation(news) = &mut notice {
        news.sanitize();
    }
    notice
}
