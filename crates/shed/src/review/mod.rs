//! `review`: a verdict on a game, from each size of table played by three kinds of player.

mod alarms;
mod overview;
mod table_size;

use oddsmith_core::{
    error::Result,
    section::Section,
    sim::{ReviewedCase, Reviewer},
};
use table_size::TableSize;

pub const REVIEWER: Reviewer = Reviewer {
    settings: &[("detail", "true"), ("per-card", "true")],
    vary: "bots=random,greedy,fitted,[fitted,random*],[fitted,greedy*]",
    games: 100_000,
    judge,
};

const KINDS_OF_PLAYER: &str = "A review seats its own players, whatever ⟦bots⟧ says. Random ones play any legal card, greedy ones follow fixed rules of thumb, and fitted ones have first learned this game.";

fn judge(cases: &[ReviewedCase]) -> Result<Section> {
    let sizes: Vec<TableSize> = cases.iter().map(TableSize::new).collect::<Result<_>>()?;
    let Some(usual) = sizes.get(sizes.len() / 2) else { return Ok(Section::default()) };
    Ok(Section {
        opening: alarms::sentences(&sizes),
        sentences: overview::sentences(&sizes, usual),
        notes: vec![KINDS_OF_PLAYER.into()],
        tables: vec![overview::table(&sizes)],
        further_tables: sizes.iter().map(overview::cards).collect(),
        charts: overview::charts(&sizes, usual),
        ..Section::default()
    })
}
