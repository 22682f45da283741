//! The types that the kernel is written in: a byte, a yes or no, and a small set, for each lane; and tables of them.
//!
//! Each is two of the CPU's vectors wide. Most instructions of a step wait for the one before, and the other
//! vector's fill that time. Arithmetic wraps.

/// Implements operators field by field.
macro_rules! operators {
    ($type:ident { $($field:tt),+ }: !) => {
        impl<S: Simd> std::ops::Not for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                Self { $($field: !self.$field),+ }
            }
        }
    };
    ($type:ident { $($field:tt),+ }: $operator:ident $method:ident, $($rest:tt)+) => {
        impl<S: Simd> std::ops::$operator for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { $($field: self.$field.$method(other.$field)),+ }
            }
        }
        operators!($type { $($field),+ }: $($rest)+);
    };
}

mod bytes;
mod kind;
mod mask;
mod set;
mod table;

pub use bytes::{Bytes, MAX_LANES};
pub use kind::{Kind, KindTable, KindTest};
pub use mask::{Mask, each_lane};
pub use set::{FixedSet, KindSets, NARROW, Set, SetTable, WIDE};
pub use table::{MaskTable, Table};
