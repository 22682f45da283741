//! Who sits where, and what each may do. The game's own rules are the state's.

use super::{
    house::House,
    order::{Choice, HostOrder, Order},
};
use crate::{
    error::{Result, refuse},
    serve::{
        gate::is_same_secret,
        limits::{GAMES_AT_A_TABLE, NAME_LETTERS},
    },
    shed::{Bot, CompiledRules, Record, Seat, Sequel, Series, ShedRules, State},
    text::{grouped, printable},
};

pub struct Room {
    pub house: House,
    host: String,
    /// By player.
    pub chairs: Vec<Chair>,
    /// The token of each page that is connected.
    pub present: Vec<String>,
    /// The game in play, or the last.
    pub game: Option<State>,
    /// What followed the last game.
    pub sequel: Sequel,
    pub series: Series,
    seed: u64,
    /// Names the decision at hand. It is random, since a count would tell how many hidden decisions there were.
    pub ticket: u32,
    pub games: u32,
    pub record: Record,
    pub allows_hints: bool,
    pub hurries_bots: bool,
    pub is_closed: bool,
}

pub struct Chair {
    /// It plays unless a person does.
    pub bot: Bot,
    pub person: Option<Person>,
    pub wins: u32,
}

pub struct Person {
    pub token: String,
    pub name: String,
    pub is_ready: bool,
    /// Whether the bot plays on for them.
    pub is_replaced: bool,
}

impl Chair {
    /// The person who makes its decisions.
    pub fn player(&self) -> Option<&Person> {
        self.person.as_ref().filter(|person| !person.is_replaced)
    }
}

impl Room {
    pub fn new(house: House, host: String, seed: u64) -> Self {
        let rules = &house.rules;
        Self {
            chairs: rules.bots.iter().map(|bot| Chair { bot: bot.clone(), person: None, wins: 0 }).collect(),
            series: Series::new(rules, seed, 0),
            record: Record::new(rules),
            house,
            host,
            seed,
            present: Vec::new(),
            game: None,
            sequel: Sequel::Nothing,
            ticket: 0,
            games: 0,
            allows_hints: false,
            hurries_bots: false,
            is_closed: false,
        }
    }

    pub fn is_host(&self, token: &str) -> bool {
        is_same_secret(token, &self.host)
    }

    pub fn player_of(&self, token: &str) -> Option<usize> {
        self.chairs.iter().position(|chair| {
            chair.person.as_ref().is_some_and(|person| is_same_secret(&person.token, token))
        })
    }

    /// The game, while it is not over.
    pub fn in_play(&self) -> Option<&State> {
        self.game.as_ref().filter(|game| game.to_move().is_some())
    }

    /// The chair whose decision it is.
    pub fn to_move(&self) -> Option<&Chair> {
        let game = self.game.as_ref()?;
        Some(&self.chairs[game.player_at(game.to_move()?)])
    }

    /// The game and their seat in it, if the decision is this visitor's.
    pub fn decision_of(&self, token: &str) -> Option<(&State, Seat)> {
        self.to_move()?.player().filter(|person| is_same_secret(&person.token, token))?;
        self.game.as_ref().and_then(|game| Some((game, game.to_move()?)))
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
            Order::Move { ticket, choice } => return self.play(token, ticket, choice),
            Order::Hint if !self.allows_hints => refuse!("The host has not allowed hints."),
            Order::Hint if self.decision_of(token).is_none() => refuse!("It is not your move."),
            Order::Hint => {}
            Order::Host(_) if !self.is_host(token) => refuse!("Only the host can do that."),
            Order::Host(ref order) => self.obey_host(order)?,
        }
        // The host says when the first game begins, unless there is no seat left to wait for.
        let people = || self.chairs.iter().filter_map(Chair::player);
        let is_complete = people().count() == self.chairs.len() || (self.games > 0 && people().count() > 0);
        if self.in_play().is_none() && is_complete && people().all(|person| person.is_ready) {
            self.deal()?;
        }
        Ok(())
    }

    fn obey_host(&mut self, order: &HostOrder) -> Result<()> {
        match *order {
            HostOrder::Deal | HostOrder::ChooseBot { .. } if self.in_play().is_some() => {
                refuse!("The game has begun.")
            }
            HostOrder::ChooseBot { player, .. } | HostOrder::HandToBot { player }
                if player >= self.chairs.len() =>
            {
                refuse!("There is no such seat.")
            }
            HostOrder::Deal => {
                match self.chairs.iter().filter_map(Chair::player).find(|person| !person.is_ready) {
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
            HostOrder::HandToBot { player } => self.hand_to_bot(player),
            HostOrder::AllowHints { on } => self.allows_hints = on,
            HostOrder::HurryBots { on } => self.hurries_bots = on,
            HostOrder::SendRecord => {}
            HostOrder::Close => self.is_closed = true,
        }
        Ok(())
    }

    fn own_player(&self, token: &str) -> Result<usize> {
        let Some(player) = self.player_of(token) else { refuse!("Sit down first.") };
        Ok(player)
    }

    fn person(&mut self, token: &str) -> Result<&mut Person> {
        let player = self.own_player(token)?;
        Ok(self.chairs[player].person.as_mut().expect("they sit there"))
    }

    fn sit(&mut self, token: &str, name: &str) -> Result<()> {
        let name = Vec::from_iter(name.split_whitespace()).join(" ");
        let is_taken = self
            .chairs
            .iter()
            .flat_map(|chair| &chair.person)
            .any(|other| other.name.to_lowercase() == name.to_lowercase());
        let free = self.chairs.iter().position(|chair| chair.person.is_none());
        match free.or_else(|| self.chairs.iter().position(|chair| chair.player().is_none())) {
            _ if self.player_of(token).is_some() => refuse!("You have a seat already."),
            // Or they could look at a bot's hand, and get up again.
            _ if self.in_play().is_some() => refuse!("You can sit down when this game is over."),
            _ if !(1..=NAME_LETTERS).contains(&name.chars().count()) || printable(&name) != name => {
                refuse!("Give a name of 1 to {NAME_LETTERS} letters.")
            }
            _ if is_taken => refuse!("Somebody here has that name. Choose another."),
            None => refuse!("Every seat is taken. You can watch."),
            Some(player) => {
                let person = Person { token: token.into(), name, is_ready: false, is_replaced: false };
                (self.chairs[player].person, self.chairs[player].wins) = (Some(person), 0);
            }
        }
        Ok(())
    }

    /// In a game or a match, the seat stays theirs to come back to.
    fn hand_to_bot(&mut self, player: usize) {
        let is_kept = self.in_play().is_some() || self.sequel == Sequel::NextGame;
        let seated = &mut self.chairs[player].person;
        *seated = seated.take().filter(|_| is_kept).map(|person| Person { is_replaced: true, ..person });
    }

    fn deal(&mut self) -> Result<()> {
        if self.games >= GAMES_AT_A_TABLE {
            refuse!("A table has at most {} games. Open another.", grouped(GAMES_AT_A_TABLE.into()));
        }
        let bots = self.chairs.iter().map(|chair| chair.bot.clone()).collect();
        let compiled = CompiledRules::new(&ShedRules { bots, ..self.house.rules.clone() });
        if self.games > 0 && self.sequel != Sequel::NextGame {
            self.series = Series::new(&self.house.rules, self.seed, self.series.number + 1);
        }
        self.chairs.iter_mut().flat_map(|chair| &mut chair.person).for_each(|person| person.is_ready = false);
        self.go_on_with(State::new(compiled, self.series.game));
        Ok(())
    }

    fn play(&mut self, token: &str, ticket: u32, choice: Choice) -> Result<()> {
        let Some((game, _)) = self.decision_of(token) else { refuse!("It is not your move.") };
        if ticket != self.ticket {
            refuse!("That move came too late: the game has gone on.");
        }
        let Some(action) = choice.action(game) else { refuse!("There is no request to make.") };
        let mut game = game.clone();
        if let Err(why) = game.apply(action) {
            refuse!("You cannot do that: {why}.");
        }
        self.go_on_with(game);
        Ok(())
    }

    /// Takes the game as it is after a decision, and scores it if it is over.
    pub fn go_on_with(&mut self, game: State) {
        if let Some(ending) = game.ending() {
            self.record.add(&self.house.rules, &self.series, game.history(), ending);
            self.sequel = self.series.score(&self.house.rules, ending);
            self.games += 1;
            ending.winner.into_iter().for_each(|seat| self.chairs[game.player_at(seat)].wins += 1);
        }
        (self.game, self.ticket) = (Some(game), rand::random());
    }
}
