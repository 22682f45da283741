//! `seconds-per-turn`, which turns a number of turns into minutes.

use oddsmith_core::{
    error::Result,
    sim::{hundredths, settings::Settings},
    stats::{LARGEST_VALUE, Scale},
    text::excerpt,
};

const MOST_SECONDS: i64 = 3600;

/// How long a turn takes.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    hundredths_of_a_second: u32,
}

impl Pace {
    pub fn read(settings: &Settings, key: &str) -> Result<Self> {
        let text = settings.text(key)?;
        match hundredths(settings, key, text, 100 * MOST_SECONDS) {
            Ok(time @ 1..) => Ok(Self { hundredths_of_a_second: time as u32 }),
            _ => Err(settings.impossible(
                key,
                format_args!(
                    "`{key}` cannot be `{}`; give a number of seconds from 0.01 to 3,600, with at most two decimals, such as 6.5",
                    excerpt(text)
                ),
            )),
        }
    }

    /// The whole minutes that some turns take, rounded up.
    #[inline(always)]
    pub fn minutes(self, turns: u32) -> u32 {
        let time = u64::from(turns) * u64::from(self.hundredths_of_a_second);
        time.div_ceil(6000).min(LARGEST_VALUE.into()) as u32
    }

    pub fn to_minutes(self) -> Scale {
        Scale::hundredths_to_minutes(self.hundredths_of_a_second)
    }
}
