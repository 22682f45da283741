//! Enums whose variants are written by name.

pub trait Choice: Copy + 'static {
    /// In the order of the variants.
    const NAMES: &'static [&'static str];
    const ALL: &'static [Self];

    fn name(self) -> &'static str;
}

/// Declares an enum with the name of each variant, so that reading, help and completions share one list.
#[macro_export]
macro_rules! choices {
    ($(#[$about:meta])* $visibility:vis enum $type:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
        $visibility enum $type {
            $($(#[$doc])* $variant,)+
        }

        impl $crate::sim::settings::Choice for $type {
            const NAMES: &'static [&'static str] = &[$($name),+];
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

pub use crate::choices;
