//! Reads gzip as the `gzip` program does: any number of members, and then optional zeros.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

use super::MAX_PADDING;

/// Unlike flate2's `MultiGzDecoder`, this accepts the zeros that BSD tar and tapes add at the end.
pub(super) struct Gunzip<R> {
    /// None after the last member.
    member: Option<GzDecoder<R>>,
}

impl<R: BufRead> Gunzip<R> {
    pub fn new(from: R) -> Gunzip<R> {
        Gunzip { member: Some(GzDecoder::new(from)) }
    }
}

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.member.take() {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                self.member = Some(member);
                return Ok(count);
            }
            let mut rest = member.into_inner();
            if rest.fill_buf()?.first() == Some(&0x1f) {
                self.member = Some(GzDecoder::new(rest));
            } else {
                expect_only_padding(rest)?;
            }
        }
        Ok(0)
    }
}

/// Reads to the end, and fails on anything but a limited number of zeros. Gives their number.
pub(super) fn expect_only_padding(from: impl Read) -> io::Result<usize> {
    let mut rest = Vec::new();
    from.take(MAX_PADDING).read_to_end(&mut rest)?;
    if rest.len() as u64 == MAX_PADDING || rest.iter().any(|&byte| byte != 0) {
        return Err(io::Error::other("it goes on past its checksum"));
    }
    Ok(rest.len())
}
