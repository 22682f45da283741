//! What each visitor may do at a table, and the games that are played there. The game's own rules are the state's.

use oddsmith_core::{
    error::{Result, refuse},
    text::grouped,
};
use oddsmith_shed::{CompiledRules, Seat, Sequel, Series, State};

use super::{
    house::House,
    order::{Choice, HostOrder, Order},
    pause::{Jumps, Pause, chances_to_jump_in},
    playtest::{Playtest, Sitter},
    seating::{Chair, Entrant},
};
use crate::{gate::is_same_secret, limits::GAMES_AT_A_TABLE};

pub struct Room {
    pub house: House,
    /// The token of whoever opened the table.
    pub opener: String,
    /// By player.
    pub chairs: Vec<Chair>,
    /// The token of each page that is connected, in the order in which they came.
    pub present: Vec<String>,
    /// The game in play, or the last.
    pub game: Option<State>,
    /// Who was dealt into that game, by player.
    pub entrants: Vec<Entrant>,
    pub pause: Option<Pause>,
    /// What followed the last game.
    pub sequel: Sequel,
    pub series: Series,
    seed: u64,
    /// Names the decision at hand. It is random, since a count would tell how many hidden decisions there were.
    pub ticket: u32,
    pub games: u32,
    pub playtest: Playtest,
    pub games_downloaded: u32,
    pub allows_hints: bool,
    pub hurries_bots: bool,
    pub is_closed: bool,
}

impl Room {
    pub fn new(house: House, opener: String, seed: u64) -> Self {
        let rules = &house.rules;
        Self {
            chairs: rules.bots.iter().map(|bot| Chair { bot: bot.clone(), person: None, wins: 0 }).collect(),
            series: Series::new(rules, seed, 0),
            playtest: Playtest::new(rules),
            games_downloaded: 0,
            house,
            opener,
            seed,
            present: Vec::new(),
            game: None,
            entrants: Vec::new(),
            pause: None,
            sequel: Sequel::Nothing,
            ticket: 0,
            games: 0,
            allows_hints: false,
            hurries_bots: false,
            is_closed: false,
        }
    }

    /// The game, while it is not over.
    pub fn in_play(&self) -> Option<&State> {
        self.game.as_ref().filter(|game| game.to_move().is_some())
    }

    /// The chair whose turn it is. During a pause it is nobody's.
    pub fn to_move(&self) -> Option<&Chair> {
        let game = self.game.as_ref().filter(|_| self.pause.is_none())?;
        Some(&self.chairs[game.player_at(game.to_move()?)])
    }

    /// The game, if it is this visitor's turn.
    pub fn decision_of(&self, token: &str) -> Option<&State> {
        self.to_move()?.player().filter(|person| is_same_secret(&person.token, token))?;
        self.game.as_ref()
    }

    /// If this visitor may jump in during the pause: their seat, and the game in which they are asked.
    pub fn chance_to_jump_in(&self, token: &str) -> Option<(Seat, State)> {
        let player = self.player_of(token).filter(|&player| self.chairs[player].player().is_some())?;
        chances_to_jump_in(self.game.as_ref()?).find(|(seat, game)| game.player_at(*seat) == player)
    }

    /// Carries out an order, or says why not and changes nothing. Orders that only ask for something are checked.
    pub fn obey(&mut self, token: &str, order: &Order) -> Result<()> {
        let is_in_play = self.in_play().is_some();
        match *order {
            Order::Sit { ref name } => self.sit(token, name)?,
            Order::Ready { .. } if is_in_play => refuse!("The game has begun."),
            Order::Ready { on } => self.person(token)?.is_ready = on,
            Order::Leave => self.hand_to_bot(self.own_player(token)?),
            Order::Return => self.person(token)?.is_replaced = false,
            Order::HandToBot { player } => self.replace(token, player)?,
            Order::Move { ticket, choice, calls } if self.pause.is_some() => {
                return self.jump_in(token, ticket, choice, calls);
            }
            Order::Move { ticket, choice, calls } => return self.play(token, ticket, choice, calls),
            Order::Hint if !self.allows_hints => refuse!("The host has not allowed hints."),
            Order::Hint if self.decision_of(token).is_none() => refuse!("It is not your move."),
            Order::Hint => {}
            Order::Host(_) if !self.is_host(token) => refuse!("Only the host can do that."),
            Order::Host(ref order) => self.obey_host(token, order)?,
        }
        // The host says when the first game begins, unless there is no seat left to wait for.
        let people = || self.chairs.iter().filter_map(Chair::player);
        let is_complete = people().count() == self.chairs.len() || (self.games > 0 && people().count() > 0);
        if self.in_play().is_none() && is_complete && people().all(|person| person.is_ready) {
            self.deal()?;
        }
        Ok(())
    }

    fn obey_host(&mut self, token: &str, order: &HostOrder) -> Result<()> {
        match *order {
            HostOrder::Deal | HostOrder::ChooseBot { .. } if self.in_play().is_some() => {
                refuse!("The game has begun.")
            }
            HostOrder::ChooseBot { player, .. } if player >= self.chairs.len() => {
                refuse!("There is no such seat.")
            }
            HostOrder::Deal if self.chairs.iter().all(|chair| chair.person.is_none()) => {
                refuse!("Nobody is seated yet. Sit down, or wait for a guest to sit down.")
            }
            HostOrder::Deal => {
                // By dealing, the host says that they are ready.
                let mut people = self.chairs.iter().filter_map(Chair::player);
                match people.find(|person| !person.is_ready && person.token != token) {
                    Some(person) => refuse!("{} is not ready. Wait, or give the seat to a bot.", person.name),
                    None => self.deal()?,
                }
            }
            HostOrder::ChooseBot { player, ref bot } => {
                match self.house.bots.iter().find(|known| known.name == *bot) {
                    Some(bot) => self.chairs[player].bot = bot.clone(),
                    None => refuse!("There is no such bot."),
                }
            }
            HostOrder::AllowHints { on } => self.allows_hints = on,
            HostOrder::HurryBots { on } => self.hurries_bots = on,
            HostOrder::SendRecord => self.games_downloaded = self.games,
            HostOrder::Close => self.is_closed = true,
        }
        Ok(())
    }

    fn deal(&mut self) -> Result<()> {
        if self.games >= GAMES_AT_A_TABLE {
            refuse!("A table has at most {} games. Open another.", grouped(GAMES_AT_A_TABLE.into()));
        }
        let bots = self.chairs.iter().map(|chair| chair.bot.clone()).collect();
        let compiled = CompiledRules::new(&self.house.rules.with_bots(bots));
        if self.games > 0 && self.sequel != Sequel::NextGame {
            self.series = Series::new(&self.house.rules, self.seed, self.series.number + 1);
        }
        let entrants = Vec::from_iter((0..self.chairs.len()).map(|player| self.occupant(player)));
        for (player, (now, before)) in entrants.iter().zip(&self.entrants).enumerate() {
            // Someone who joins a match does not inherit the points of the bot that sat there.
            if now.token != before.token {
                self.series.scores[player] = 0;
            }
        }
        for person in self.chairs.iter_mut().flat_map(|chair| &mut chair.person) {
            (person.is_ready, person.has_moved) = (false, false);
        }
        (self.entrants, self.game) = (entrants, None);
        let game = State::new(compiled, self.series.game);
        self.playtest.begin_game(self.sitters(&game));
        self.go_on_with(game);
        Ok(())
    }

    /// Who makes the decisions of each seat now.
    fn sitters(&self, game: &State) -> Vec<Sitter> {
        let sitter = |player: usize| {
            let chair = &self.chairs[player];
            let bot = chair.player().is_none().then(|| chair.bot.name.clone());
            Sitter { name: self.entrants[player].name.clone(), bot }
        };
        (0..self.chairs.len()).map(|seat| sitter(game.player_at(seat))).collect()
    }

    fn play(&mut self, token: &str, ticket: u32, choice: Choice, calls: bool) -> Result<()> {
        let Some(game) = self.decision_of(token) else { refuse!("It is not your move.") };
        let next = self.after_move(game.clone(), ticket, choice, calls)?;
        self.playtest.time_decision(self.game.as_ref().expect("a move was made in it"));
        self.go_on_with(next);
        Ok(())
    }

    /// Notes that a player wants to jump in when the pause ends, or with [`Choice::Keep`], that they no longer do.
    fn jump_in(&mut self, token: &str, ticket: u32, choice: Choice, calls: bool) -> Result<()> {
        let Some((seat, game)) = self.chance_to_jump_in(token) else {
            refuse!(
                "Wait for the countdown. Until it ends, the only move is for another player to jump in with a card identical to the top card."
            )
        };
        let game = self.after_move(game, ticket, choice, calls)?;
        let jumps = &mut self.pause.as_mut().expect("there is a pause").jumps;
        match choice {
            Choice::Keep => jumps.remove(&seat),
            _ => jumps.insert(seat, game),
        };
        Ok(())
    }

    fn after_move(&self, mut game: State, ticket: u32, choice: Choice, calls: bool) -> Result<State> {
        if ticket != self.ticket {
            refuse!("That move came too late: the game has gone on.");
        }
        let Some(action) = choice.action(&game) else { refuse!("There is no request to make.") };
        if let Err(why) = game.apply_by_person(action, calls) {
            refuse!("You cannot do that: {why}.");
        }
        Ok(game)
    }

    /// Lets the first person or bot who wants to jump in do so, and otherwise begins the next turn.
    pub fn end_pause(&mut self, jumps_of_bots: Jumps) {
        if let (Some(mut pause), Some(game)) = (self.pause.take(), &self.game) {
            // A person may have taken their seat back since the bots decided.
            let is_a_bots = |seat: Seat| self.chairs[game.player_at(seat)].player().is_none();
            pause.jumps.extend(jumps_of_bots.into_iter().filter(|&(seat, _)| is_a_bots(seat)));
            self.go_on_with(pause.end(game));
        }
    }

    /// Takes the game as it is after a decision, and scores it if it is over.
    pub fn go_on_with(&mut self, game: State) {
        if let Some(ending) = game.ending() {
            let finishers = self.sitters(&game);
            self.playtest.end_game(&self.house, &self.series, &game, ending, &finishers);
            self.sequel = self.series.score(&self.house.rules, &ending);
            self.games += 1;
            ending.winner.into_iter().for_each(|seat| self.chairs[game.player_at(seat)].wins += 1);
        }
        self.playtest.ask();
        self.pause = self.game.as_ref().and_then(|before| Pause::between(before, &game));
        (self.game, self.ticket) = (Some(game), rand::random());
    }
}
