//! How a bot reaches its server.

use std::ops::{Deref, DerefMut};

use hollow_net::client::open_websocket_session;
use hollow_server::net::{Dial, Session};

use super::event_log::EventLog;

/// What carries a bot's game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Transport {
    /// As the installed game connects
    #[default]
    Udp,
    /// As a browser connects
    Websocket,
}

/// A [`Dial`], the transport to use, and where the bot logs its events.
#[derive(Clone)]
pub struct BotLogin {
    pub dial: Dial,
    pub transport: Transport,
    pub events: EventLog,
}

impl BotLogin {
    pub fn open(self) -> Session {
        match self.transport {
            Transport::Udp => Session::open(self.dial),
            Transport::Websocket => open_websocket_session(self.dial),
        }
    }
}

impl Deref for BotLogin {
    type Target = Dial;

    fn deref(&self) -> &Dial {
        &self.dial
    }
}

impl DerefMut for BotLogin {
    fn deref_mut(&mut self) -> &mut Dial {
        &mut self.dial
    }
}
