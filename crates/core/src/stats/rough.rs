//! Quick figures with textbook standard errors. They are good enough to rank scenarios by, and are never quoted.

use super::{Quantile, Sample};

#[derive(Clone, Copy, Debug)]
pub struct Rough {
    pub value: f64,
    pub std_err: f64,
}

/// In each method, `independent` is how many independent observations the sample is worth.
impl Sample<'_> {
    pub fn rough_mean(&self, independent: f64) -> Rough {
        let sd = self.spread().sd.unwrap_or(0.0);
        Rough { value: self.totals().value(), std_err: sd / independent.sqrt() }
    }

    pub fn rough_sd(&self, independent: f64) -> Rough {
        let value = self.spread().sd.unwrap_or(0.0);
        let mean = self.totals().value();
        let fourth_moment = self.ratio(|value| (self.number(value) - mean).powi(4)).value();
        let error_of_variance = ((fourth_moment - value.powi(4)).max(0.0) / independent).sqrt();
        Rough { value, std_err: if value > 0.0 { error_of_variance / (2.0 * value) } else { 0.0 } }
    }

    pub fn rough_share(&self, test: &dyn Fn(f64) -> bool, independent: f64) -> Rough {
        let value = self.ratio(|value| test(self.number(value)).into()).value();
        // A share of 0 or 1 is still uncertain.
        Rough { value, std_err: ((value * (1.0 - value) + 1.0 / independent) / independent).sqrt() }
    }

    pub fn rough_edge(&self, independent: f64) -> Rough {
        let commonest =
            self.pooled.iter().max_by_key(|&(_, count)| count).map(|(value, _)| self.number(value));
        let largest = self.rough_share(&|value| Some(value) == commonest, independent);
        Rough { value: largest.value - 1.0 / self.most(), ..largest }
    }

    /// Each value is spread evenly over half a step to either side, so that two scenarios with the same
    /// quantile can still be told apart.
    pub fn rough_quantile(&self, quantile: Quantile, independent: f64) -> Rough {
        let at = |share: f64| {
            let mut to_pass = share.clamp(0.0, 1.0) * self.size() as f64;
            let within = |(value, count): (u32, u64)| {
                to_pass -= count as f64;
                let (below, own) = (self.number(value.saturating_sub(1)), self.number(value));
                (to_pass <= 0.0).then(|| own + (own - below) * (0.5 + to_pass / count as f64))
            };
            self.pooled.iter().find_map(within).unwrap_or(self.number(self.pooled.max()))
        };
        let share = quantile.share();
        let doubt = (share * (1.0 - share) / independent).sqrt();
        Rough { value: at(share), std_err: (at(share + doubt) - at(share - doubt)) / 2.0 }
    }
}
