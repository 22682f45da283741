//! Which of the CPU's vector instructions the engines use. Results never depend on it.

use fearless_simd::Level;

use crate::error::{Result, refuse};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SimdLevel {
    /// The best that the CPU has.
    #[default]
    Auto,
    Off,
    Sse2,
    Sse4_2,
    Avx2,
    Avx512,
    Neon,
}

impl SimdLevel {
    pub const NAMES: [(&str, Self); 7] = [
        ("auto", Self::Auto),
        ("off", Self::Off),
        ("sse2", Self::Sse2),
        ("sse4.2", Self::Sse4_2),
        ("avx2", Self::Avx2),
        ("avx512", Self::Avx512),
        ("neon", Self::Neon),
    ];

    /// The levels that this CPU has.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(|(_, level)| level).filter(|level| level.detect().is_some())
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn checked(self) -> Result<Self> {
        if self.detect().is_none() {
            let names: Vec<&str> = Self::available().map(Self::name).collect();
            let note = if self == Self::Avx512 { ", as Ice Lake, Zen 4 and later have it" } else { "" };
            refuse!("this CPU lacks {}{note}; ⟦simd⟧ can be {}", self.name(), names.join(", "));
        }
        Ok(self)
    }

    /// The token with which `fearless_simd` runs these instructions, or `None` if the CPU lacks them.
    pub fn detect(self) -> Option<Level> {
        let best = Level::new();
        match self {
            Self::Auto => Some(best),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Off => Some(Level::fallback()),
            #[cfg(target_arch = "x86_64")]
            Self::Off | Self::Sse2 => best.as_sse2().map(Level::Sse2),
            #[cfg(target_arch = "x86_64")]
            Self::Sse4_2 => best.as_sse4_2().map(Level::Sse4_2),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => best.as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => best.as_avx512().map(Level::Avx512),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => best.as_neon().map(Level::Neon),
            _ => None,
        }
    }
}
