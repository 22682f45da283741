//! What to tell a treasurer whose search has chosen these rules.

use oddsmith_core::sim::{Adviser, ChosenValue, Figures, Money, Remedy, Way};

use crate::{rules::HallRules, section};

impl Adviser for HallRules {
    fn instruction(&self, chosen: &ChosenValue) -> Option<String> {
        let value = chosen.value;
        let verb = if chosen.is_the_least { "you need" } else { "plan for" };
        let money = |amount: Money| self.currency.write(amount);
        Some(match (chosen.key, chosen.cell()) {
            ("players", _) => format!("{verb} {} a night", chosen.counted("player")?),
            ("turnout-scale", _) => {
                let players = self.turnout.mean(self.nights).round();
                format!("{verb} {value} of this attendance, which is about {players} players a night")
            }
            ("nights", _) => format!("{verb} {} in a season", chosen.counted("night")?),
            ("costs", _) => format!("keep the costs of a night to {}", money(self.costs)),
            ("per-player", _) => {
                format!("{verb} other income of {} from each player", money(self.per_player))
            }
            ("prize-scale", _) => format!("pay {value} of each fixed prize"),
            (_, Some(["packs", name, "price"])) => {
                let pack = self.packs.iter().find(|pack| pack.name == name)?;
                format!("charge {} for the pack {name}", money(pack.price))
            }
            (_, Some(["extras", name, "price"])) => {
                let extra = self.extras.iter().find(|extra| extra.name == name)?;
                format!("charge {} for {name}", money(extra.price))
            }
            (_, Some(["programme", game, "pays"])) => format!("let the game {game} pay {value}"),
            (_, Some(["programme", game, "within"])) => {
                format!("pay the jackpot of {game} within {}", chosen.counted("call")?)
            }
            _ => return None,
        })
    }

    fn consequences(&self, figures: &Figures) -> Vec<String> {
        section::break_even_and_reserve(self, figures)
    }

    fn remedies(&self, metric: &str, way: Way) -> Vec<Remedy> {
        let needs_money =
            matches!((metric, way), ("profit" | "season_profit", Way::Up) | ("reserve", Way::Down));
        if !needs_money {
            return Vec::new();
        }
        let mut remedies = vec![Remedy { key: "packs", instruction: "raise the price of a pack" }];
        if self.costs > Money::ZERO {
            remedies.push(Remedy { key: "costs", instruction: "lower ⟦costs⟧" });
        }
        remedies
    }
}
