//! Why an order failed: in words for the admin, and as a code that a moderator's client puts in their language.

use hollow_common::Error;
use hollow_shared::protocol::moderation::CommandError;

#[derive(Debug)]
pub(super) struct OrderError {
    pub error: Error,
    pub code: CommandError,
}

impl OrderError {
    pub fn new(code: CommandError, message: impl std::fmt::Display) -> OrderError {
        OrderError { error: Error::failed(message), code }
    }
}

impl From<Error> for OrderError {
    fn from(error: Error) -> OrderError {
        OrderError { error, code: CommandError::Failed }
    }
}
