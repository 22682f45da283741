//! How a game ended, in words.

use oddsmith_core::text::counted;
use oddsmith_shed::{Blocked, Ending, Scoring, Sequel, State, View};

use super::{message::Outcome, room::Room};

/// `reader` is the player who is called "You".
pub fn outcome(room: &Room, game: &State, ending: Ending, reader: Option<usize>) -> Outcome {
    let wins = |player: usize| match reader {
        Some(reader) if reader == player => "You win".into(),
        _ => format!("{} wins", room.entrants[player].name),
    };
    let headline = match (ending.winner.map(|seat| wins(game.player_at(seat))), room.sequel) {
        (_, Sequel::EndOfMatch(Some(player))) => wins(player) + " the match!",
        (_, Sequel::EndOfMatch(None)) => "Nobody wins the match.".into(),
        (Some(wins), Sequel::NextGame) if room.house.rules.scoring == Scoring::Own => wins + " this game.",
        (Some(wins), Sequel::NextGame) => format!("{wins} {}.", counted(ending.points.into(), "point")),
        (Some(wins), Sequel::Nothing) => wins + "!",
        (None, _) => "Nobody wins this game.".into(),
    };
    Outcome {
        headline,
        reason: reason(room, game, ending),
        comparison: room.house.compare(ending.turns),
        match_goes_on: room.sequel == Sequel::NextGame,
    }
}

/// A game that was won by playing a last card needs no reason.
fn reason(room: &Room, game: &State, Ending { winner, loser, turns, .. }: Ending) -> Option<String> {
    const BLOCKED: &str = "Nobody could play or draw";
    let rules = &room.house.rules;
    if let Some(seat) = loser {
        return Some(format!(
            "{} was left holding cards, and loses this game.",
            room.entrants[game.player_at(seat)].name
        ));
    }
    Some(match winner {
        _ if room.sequel == Sequel::EndOfMatch(None) => {
            format!("The match was still undecided after {}.", counted(room.series.games.into(), "game"))
        }
        Some(seat) if game.view(seat).held_by(seat) == 0 => return None,
        Some(seat) if game.view(seat).rivals().next().is_none() => {
            "All the other players were knocked out.".into()
        }
        Some(_) => format!("{BLOCKED}, so the hand with the fewest points won."),
        None if turns >= rules.max_turns => {
            format!("The game reached its limit of {}.", counted(turns.into(), "turn"))
        }
        None if rules.blocked == Blocked::FewestPoints => {
            format!("{BLOCKED}, and there was a tie for the fewest points.")
        }
        None => format!("{BLOCKED}."),
    })
}
