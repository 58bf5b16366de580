//! The work that no operation pays for by name.
//!
//! A loop turn or a call costs one operation, whatever the few instructions in its body do. Most take a nanosecond or two,
//! but one that makes an object or leaves the hot loop takes tens. Those add to the run's effort. Each operation covers some
//! effort, and only the rest is charged, so an ordinary script pays nothing for it.

/// An amount of work, in units of about 12 ns.
#[derive(Clone, Copy, Default)]
pub struct Effort(u64);

impl Effort {
    /// A search or a comparison that the hot loop makes itself.
    pub const SEARCH: Self = Self(1);
    /// An object that the hot loop makes, or an item that it adds to one.
    pub const SHORTCUT: Self = Self(2);
    /// A native that the hot loop calls.
    pub const NATIVE: Self = Self(3);
    /// An instruction that takes the general rules.
    pub const STEP: Self = Self(5);
    /// Finding a module or a tool by its name, or taking a pattern or a spread call apart.
    pub const LOOKUP: Self = Self(12);
    /// Wording an exception, and finding its handler.
    pub const RAISE: Self = Self(30);
    /// Wording an error that lists what there is to choose from.
    pub const LISTING: Self = Self(500);

    const PER_OPERATION: u64 = 10;

    #[inline(always)]
    pub fn count(&mut self, more: Self) {
        self.0 = self.0.wrapping_add(more.0);
    }

    #[inline(always)]
    pub fn times(self, count: usize) -> Self {
        Self(self.0 * count as u64)
    }

    /// The operations that it comes to.
    pub(super) fn operations(self) -> u64 {
        self.0 / Self::PER_OPERATION
    }
}
