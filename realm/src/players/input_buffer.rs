//! Buffers one client's inputs, and limits them to one a tick on average.

use std::collections::VecDeque;

use hollow_shared::{combat::Input, protocol::Inputs};

/// Each tick earns credit for one input. This much can be saved up, for a client whose packets were delayed.
const MAX_CREDIT: u32 = 45;
/// Up to this many inputs stay queued, to smooth out jitter. With more, two are applied each tick.
const JITTER_BUFFER: usize = 4;

#[derive(Debug, Default)]
pub(super) struct InputBuffer {
    /// Each input with its number, oldest first.
    queue: VecDeque<(u64, Input)>,
    last_received: u64,
    last_taken: u64,
    credit: u32,
}

impl InputBuffer {
    /// Queues the inputs of a packet that are new. One from an earlier visit cannot take a stair in this room.
    pub fn receive(&mut self, packet: &Inputs, is_current_visit: bool) {
        for (offset, &input) in (0..).zip(packet.inputs.iter().take(Inputs::MAX)) {
            let Some(number) = packet.first.checked_add(offset).filter(|&n| n > self.last_received) else { continue };
            if self.queue.len() == Inputs::MAX {
                self.queue.pop_front();
            }
            self.queue.push_back((number, if is_current_visit { input } else { input.interact(false) }));
            self.last_received = number;
        }
    }

    /// Takes this tick's inputs, in order: none, one or two. Call it once a tick.
    pub fn take_due(&mut self) -> [Option<Input>; 2] {
        self.credit = (self.credit + 1).min(MAX_CREDIT);
        let wanted = if self.queue.len() > JITTER_BUFFER { 2 } else { 1 };
        let count = wanted.min(self.credit as usize).min(self.queue.len());
        self.credit -= count as u32;
        std::array::from_fn(|index| {
            let (number, input) = self.queue.pop_front_if(|_| index < count)?;
            self.last_taken = number;
            Some(input)
        })
    }

    /// The number of the last input that was taken.
    pub fn last_taken(&self) -> u64 {
        self.last_taken
    }

    /// Releases the interact button in all queued inputs, which were meant for the last room.
    pub fn cancel_interactions(&mut self) {
        self.queue.iter_mut().for_each(|(_, input)| *input = input.interact(false));
    }
}
