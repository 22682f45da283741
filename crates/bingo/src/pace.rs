//! How calls become rounds, and rounds minutes.

use oddsmith_core::{error::Result, sim::settings::Settings, stats::Scale};

use crate::Format;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// So many balls are called before round 1.
    pub precalled: u32,
    pub seconds_per_call: Option<u32>,
}

impl Pace {
    pub fn new(settings: &Settings, format: &Format) -> Result<Self> {
        let precalled = settings.optional("precalled", Settings::number)?.unwrap_or(0);
        if precalled as usize >= format.balls {
            let why = format!(
                "with {precalled} of {} balls called beforehand, none is left; lower ⟦precalled⟧",
                format.balls
            );
            return Err(settings.impossible("precalled", why));
        }
        Ok(Self { precalled, seconds_per_call: settings.optional("seconds-per-call", Settings::number)? })
    }

    /// The round in which the nth ball is called, counting from 1.
    #[inline(always)]
    pub fn round(self, nth: u32) -> u32 {
        nth.saturating_sub(self.precalled)
    }

    /// Rounded up, and 0 if calls take no time.
    #[inline(always)]
    pub fn minutes(self, rounds: u32) -> u32 {
        (rounds * self.seconds_per_call.unwrap_or(0)).div_ceil(60)
    }

    /// From rounds to minutes, without rounding.
    pub fn to_minutes(self) -> Scale {
        Scale::to_minutes(self.seconds_per_call.unwrap_or(0))
    }

    /// The end of a sentence that describes the game.
    pub fn describe(self) -> String {
        let precalled = (self.precalled > 0).then(|| format!(", with {} called beforehand", self.precalled));
        precalled
            .into_iter()
            .chain(self.seconds_per_call.map(|seconds| format!(", at {seconds} s a call")))
            .collect()
    }
}
