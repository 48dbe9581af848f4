//! `bot`.

use std::{sync::atomic::Ordering, time::Duration};

use anyhow::{Result, ensure};
use hollow_server::{console::Output, stop_on_signal};
use hollow_shared::{
    Name,
    brain::Pilot,
    protocol::{Request, Scope},
    world::Direction,
};

use crate::harness::{
    bot::Bot,
    bot_group::BotGroup,
    test_server::{Setup, TestServer},
};

/// Play one hero along a route from where they stand, then leave
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-qa bot --name Ada --route=+x,-x,-y\n  hollow-qa bot --connect localhost --name Ada --stay"
)]
pub(super) struct Args {
    /// The hero's name
    #[arg(long, default_value = "Bot")]
    name: Name,
    /// The exits to take, such as +x,-x,-y; with none, the bot joins and leaves
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    route: Vec<Direction>,
    /// Then say this to the world
    #[arg(long, value_name = "TEXT", requires = "stay")]
    say: Option<String>,
    /// Then watch the Citadel, until a saga ends
    #[arg(long)]
    watch: bool,
    /// Stay in the world at the end, until Ctrl-C
    #[arg(long)]
    stay: bool,
    /// Keep trying for this long to get back in after a drop or a restart [default: 30 with --stay, else 0]
    #[arg(long, value_name = "SECONDS")]
    reconnect: Option<u32>,
    /// A file whose first line is the hero's recovery code, or an admin's one-use code
    #[arg(long, value_name = "FILE")]
    code_file: Option<std::path::PathBuf>,
    /// Claim to speak this version of the protocol, to see how the server answers
    #[arg(long, value_name = "N")]
    protocol: Option<u32>,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let mut test_server = TestServer::new(self.setup)?;
        test_server.start()?;
        let mut dial = test_server.dial(self.name)?;
        dial.hello.version = self.protocol.unwrap_or(dial.hello.version);
        if let Some(file) = &self.code_file {
            dial.read_recovery_code(file).map_err(super::Fatal::from)?;
        }
        let mut bot = Bot::new(dial, (!self.route.is_empty()).then(|| Pilot::along(self.route)));
        bot.output = Some(output);
        bot.reconnect_timeout = Duration::from_secs(self.reconnect.unwrap_or(if self.stay { 30 } else { 0 }).into());
        let (mut group, interrupted) = (BotGroup::new([bot]), stop_on_signal());
        let mut to_watch = self.watch;
        let mut to_say = self.say;
        let played = loop {
            if let Some(failure) = group.frame().pop() {
                break Err(failure);
            }
            let bot = &mut group.bots[0];
            if let Some(text) = to_say.take_if(|_| bot.is_done()) {
                bot.request(Request::Say { scope: Scope::World, text });
            }
            if bot.is_done() && std::mem::take(&mut to_watch) {
                bot.watch();
            }
            let done =
                bot.is_done() && (!self.watch || bot.session().is_some_and(|s| s.saga_replica().ending().is_some()));
            if interrupted.load(Ordering::Relaxed) || (done && !self.stay) {
                break Ok(self.stay || done);
            }
        };
        drop(group);
        let stopped = test_server.stop();
        ensure!(played?, "interrupted before the end of the route");
        stopped
    }
}
