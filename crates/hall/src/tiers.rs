//! What multiplies the prizes that are fixed amounts: `prize-scale`, and the tier of a thin night.

use oddsmith_core::{
    error::Result,
    sim::{Money, settings::Settings},
};

use crate::percentage::Percentage;

const MAX_TIERS: usize = 20;

#[derive(Clone, Debug)]
pub struct Scales {
    always: Percentage,
    /// The lowest first.
    pub tiers: Vec<Tier>,
}

#[derive(Clone, Copy, Debug)]
pub struct Tier {
    pub under: u32,
    pub prizes: Percentage,
}

impl Scales {
    pub fn new(settings: &Settings) -> Result<Self> {
        let mut tiers: Vec<Tier> = Vec::new();
        for row in settings.named_rows("tiers", MAX_TIERS)? {
            let key = row.required("under")?;
            let under = settings.number(&key)?;
            if tiers.iter().any(|tier| tier.under == under) {
                let why = format!("two tiers are for nights under {under} players; change `{key}`");
                return Err(settings.impossible(&key, why));
            }
            tiers.push(Tier { under, prizes: Percentage::read_scale(settings, &row.required("prizes")?)? });
        }
        tiers.sort_by_key(|tier| tier.under);
        Ok(Self { always: Percentage::read_scale(settings, "prize-scale")?, tiers })
    }

    /// What an amount comes to on a night with this many players.
    #[inline]
    pub fn on_a_night(&self, amount: Money, players: u32) -> Money {
        let tier = self.tiers.iter().find(|tier| players < tier.under);
        tier.map_or(Percentage::ALL, |tier| tier.prizes).of_part(self.always, amount)
    }

    /// What an amount comes to on a night that is in no tier.
    pub fn in_full(&self, amount: Money) -> Money {
        self.on_a_night(amount, u32::MAX)
    }

    pub fn at_most(&self, amount: Money) -> Money {
        self.tiers
            .iter()
            .map(|tier| tier.prizes.of_part(self.always, amount))
            .fold(self.in_full(amount), Money::max)
    }
}
