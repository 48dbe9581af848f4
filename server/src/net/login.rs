//! The server's side of a login.

use std::{io, net::TcpStream, time::Duration};

use hollow_shared::protocol::{
    Reason, VERSION,
    login::{Answer, Claim, Hello},
};

use super::frames::{Timed, receive, send};

/// The earliest protocol that this build still serves.
const OLDEST_VERSION: u32 = 1;
/// How long a login may stay half open.
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Serves one login. `admit` judges the claim, and gives a connect token.
pub(crate) fn serve(stream: TcpStream, admit: impl FnOnce(Claim) -> Result<Vec<u8>, Reason>) -> io::Result<()> {
    let stream = &mut Timed::new(stream, TIME_LIMIT);
    match receive::<Hello>(stream)?.version {
        ..OLDEST_VERSION => return send(stream, &Answer::Refused(Reason::ClientTooOld)),
        version if version > VERSION => return send(stream, &Answer::Refused(Reason::ClientTooNew)),
        _ => send(stream, &Answer::Proceed)?,
    }
    let answer = admit(receive(stream)?).map_or_else(Answer::Refused, Answer::Ticket);
    send(stream, &answer)
}
