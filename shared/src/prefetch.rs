//! Asks the processor to fetch memory that will soon be read.
//!
//! A server's rooms do not fit the cache. Without this, a room's step waits for each of its lists in turn.

const CACHE_LINE_BYTES: usize = 64;
/// The processor follows a longer list by itself.
const MAX_BYTES: usize = 4096;

/// Starts to fetch a value or a slice, but not what it points to. It changes nothing.
#[inline]
pub fn prefetch<T: ?Sized>(value: &T) {
    let bytes = size_of_val(value).min(MAX_BYTES);
    if bytes > 0 {
        let start = std::ptr::from_ref(value).cast::<u8>();
        for offset in (0..bytes).step_by(CACHE_LINE_BYTES).chain([bytes - 1]) {
            branches::prefetch_read_data::<u8, 1>(start.wrapping_add(offset));
        }
    }
}
