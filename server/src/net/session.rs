//! A player's stay on a server, across however many connections it takes.

use std::{thread, time::Duration};

use crossbeam_channel::{Receiver, bounded};
use hollow_shared::{
    Atlas,
    combat::Input,
    protocol::{MAX_MESSAGE_BYTES, Notice, Request, Welcome, chat_line, decode, encode},
    replica::{Replica, View},
    saga::Theatre,
};
use renet::RenetClient;

use super::{
    Dial, Failure,
    channels::{RELIABLE, SPECTACLE, UNRELIABLE, connection_config, round_trip},
    dial::Admission,
    link::Link,
};

/// The wait before the first attempt to reconnect. It doubles up to the longest.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(4);
/// How long a login may take in all, a stuck name lookup included.
const ATTEMPT_LIMIT: Duration = Duration::from_secs(30);
/// With nothing new to say, a client still sends this often, for acknowledgements and resends.
const SEND_EVERY: Duration = Duration::from_millis(50);
const SNAPSHOT_PERIOD: Duration = Duration::from_millis(50);
const POOR_PING: Duration = Duration::from_millis(200);
const POOR_LOSS: f64 = 0.08;
const POOR_SILENCE: Duration = Duration::from_millis(500);

/// How a [`Session`] stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionState {
    /// On the way in for the first time.
    Connecting,
    /// The hero is in a room.
    Playing,
    /// The game was cut for this reason, and the session keeps trying to get back in.
    Reconnecting(Failure),
    /// Over for good.
    Ended(Failure),
}

enum Step {
    Waiting(Duration),
    LoggingIn(Receiver<Result<Admission, Failure>>, Duration),
    Linked(Box<Link>),
    Over,
}

/// The connection that the game's client and its bots share. No method blocks, and dropping it says goodbye.
pub struct Session {
    dial: Dial,
    state: SessionState,
    step: Step,
    wait: Duration,
    replica: Replica,
    /// What a new connection has said, kept apart so that the old picture stays up until there is a new one.
    incoming: Option<Replica>,
    atlas: Atlas,
    theatre: Theatre,
    watching: bool,
    guest: bool,
    unsent: Duration,
    recovery_code: Option<String>,
    ping: Duration,
    poor: bool,
}

impl Session {
    /// Starts to connect.
    pub fn open(dial: Dial) -> Session {
        Session {
            step: log_in(&dial),
            dial,
            state: SessionState::Connecting,
            wait: FIRST_WAIT,
            replica: Replica::default(),
            incoming: None,
            atlas: Atlas::default(),
            theatre: Theatre::default(),
            watching: false,
            guest: false,
            unsent: Duration::ZERO,
            recovery_code: None,
            ping: Duration::ZERO,
            poor: false,
        }
    }

    /// How it stands.
    pub fn state(&self) -> &SessionState {
        &self.state
    }

    /// The game as this player sees it. A new connection brings a new one.
    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    /// The same, to make requests and take cues.
    pub fn replica_mut(&mut self) -> &mut Replica {
        &mut self.replica
    }

    /// The player's map, party and table of deepest runs.
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// The Citadel, as last seen by watching it or fighting in it.
    pub fn theatre(&self) -> &Theatre {
        &self.theatre
    }

    /// The same, to take cues.
    pub fn theatre_mut(&mut self) -> &mut Theatre {
        &mut self.theatre
    }

    /// Starts or stops watching the Citadel, on this connection and any later one.
    pub fn watch(&mut self, watching: bool) {
        self.watching = watching;
        self.replica.request(Request::Watch(watching));
    }

    /// Whether the replica's room is a floor of the Citadel.
    pub fn is_guest(&self) -> bool {
        self.guest
    }

    /// The round trip to the server.
    pub fn ping(&self) -> Duration {
        self.ping
    }

    /// Whether delay, loss or silence is bad enough for a player to feel.
    pub fn is_poor(&self) -> bool {
        self.poor
    }

    /// The code that carries this account to another profile, once the server has accepted it. It is a secret.
    pub fn recovery_code(&self) -> Option<&str> {
        self.recovery_code.as_deref()
    }

    /// Lets `elapsed` pass: receives, runs `controls` once for each tick, sends, and returns the notices that came.
    ///
    /// `end` is replaced for each new connection. The caller calls [`RenetClient::update`] on it.
    pub fn update(
        &mut self,
        end: &mut RenetClient,
        elapsed: Duration,
        controls: impl FnMut(&View) -> Input,
    ) -> Vec<Notice> {
        let mut notices = Vec::new();
        let outcome = self.connect(end, elapsed).and_then(|()| self.receive(end, elapsed, &mut notices));
        match outcome {
            Ok(()) => self.play(end, elapsed, controls),
            Err(failure) => self.fail(failure),
        }
        notices
    }

    fn connect(&mut self, end: &mut RenetClient, elapsed: Duration) -> Result<(), Failure> {
        match &mut self.step {
            Step::Waiting(left) if *left > elapsed => *left -= elapsed,
            Step::Waiting(_) => self.step = log_in(&self.dial),
            Step::LoggingIn(answer, waited) => match answer.try_recv() {
                Ok(admission) => {
                    let Admission { server, token, recovery_code } = admission?;
                    // The profile has the key now, and a one-use code would not work again.
                    (self.recovery_code, self.dial.recovery_code) = (Some(recovery_code), None);
                    self.step = Step::Linked(Box::new(Link::open(server, &token).ok_or(Failure::NoUdp)?));
                    self.incoming = Some(Replica::default());
                    *end = RenetClient::new(connection_config());
                }
                Err(cause) if cause.is_empty() && *waited < ATTEMPT_LIMIT => *waited += elapsed,
                Err(_) => return Err(Failure::Unreachable),
            },
            Step::Linked(_) | Step::Over => {}
        }
        Ok(())
    }

    fn receive(&mut self, end: &mut RenetClient, elapsed: Duration, notices: &mut Vec<Notice>) -> Result<(), Failure> {
        let Step::Linked(link) = &mut self.step else { return Ok(()) };
        let outcome = link.receive(end, elapsed);
        self.ping =
            round_trip(end, SNAPSHOT_PERIOD.div_f32(self.replica.welcome().map_or(1.0, |welcome| welcome.speed)));
        self.poor = self.ping > POOR_PING || end.packet_loss() > POOR_LOSS || link.silence() > POOR_SILENCE;
        while let Some(bytes) = end.receive_message(RELIABLE) {
            let Some(notice) = decode(&bytes).map(made_printable) else { continue };
            self.incoming.as_mut().unwrap_or(&mut self.replica).receive(&notice);
            if let Some(replica) = self.incoming.take_if(|replica| replica.view().is_some()) {
                (self.replica, self.state, self.wait) = (replica, SessionState::Playing, FIRST_WAIT);
                if self.watching {
                    self.replica.request(Request::Watch(true));
                }
            }
            self.atlas.receive(&notice);
            match &notice {
                Notice::Welcome(_) => self.theatre = Theatre::default(),
                Notice::Entered(entered) => self.guest = entered.citadel,
                Notice::Saga(news) => self.theatre.receive(news),
                _ => {}
            }
            notices.push(notice);
            if let Some(&Notice::Goodbye(reason)) = notices.last() {
                return Err(Failure::Refused(reason));
            }
        }
        while let Some(bytes) = end.receive_message(UNRELIABLE) {
            self.incoming.as_mut().unwrap_or(&mut self.replica).receive_snapshot(&bytes);
        }
        while let Some(bytes) = end.receive_message(SPECTACLE) {
            self.theatre.receive_snapshot(&bytes);
        }
        outcome
    }

    fn play(&mut self, end: &mut RenetClient, elapsed: Duration, controls: impl FnMut(&View) -> Input) {
        let requests = self.replica.take_requests();
        let Step::Linked(link) = &mut self.step else { return };
        let mut news = false;
        if self.state == SessionState::Playing {
            self.replica.advance(elapsed, controls);
            if let Some(welcome) = self.replica.welcome().filter(|_| !self.replica.is_paused()) {
                self.theatre.advance(elapsed, welcome.speed);
            }
            let requests = requests.iter().map(|request| (RELIABLE, encode(request)));
            let inputs = self.replica.take_inputs().map(|inputs| (UNRELIABLE, encode(&inputs)));
            for (channel, bytes) in requests.chain(inputs).filter(|message| message.1.len() <= MAX_MESSAGE_BYTES) {
                end.send_message(channel, bytes);
                news = true;
            }
        }
        self.unsent += elapsed;
        if news || self.unsent >= SEND_EVERY {
            self.unsent = Duration::ZERO;
            link.send(end);
        }
    }

    fn fail(&mut self, failure: Failure) {
        if self.state == SessionState::Connecting || !failure.may_pass() {
            (self.state, self.step) = (SessionState::Ended(failure), Step::Over);
            return;
        }
        // The first cause stays on show: "shutting down" says more than the refused connections that follow it.
        if self.state == SessionState::Playing {
            self.state = SessionState::Reconnecting(failure);
        }
        self.step = Step::Waiting(self.wait);
        self.wait = (self.wait * 2).min(LONGEST_WAIT);
    }
}

/// A server's text is no more trusted than a player's.
fn made_printable(mut notice: Notice) -> Notice {
    if let Notice::Said { text, .. } | Notice::Welcome(Welcome { server: text, .. }) = &mut notice {
        *text = chat_line(text).unwrap_or_default();
    }
    notice
}

fn log_in(dial: &Dial) -> Step {
    let (dial, (sender, answer)) = (dial.clone(), bounded(1));
    thread::Builder::new().name("login".into()).spawn(move || sender.send(dial.log_in()).ok()).ok();
    Step::LoggingIn(answer, Duration::ZERO)
}
