//! The rules of shed, as plainly as they can be played: the reference for the fast engines.
//!
//! Hands and pack are lists, the pack is shuffled whole, and each card is tested for being legal.

use crate::{
    action::Phase,
    card_set::{Card, CardSet},
    chance::{GameRng, GameSeed},
    deck::{Cancel, Face, Hands, Request, RequestKind},
    event::{Ending, Event, Fate, Observer},
    penalty::Penalty,
    rules::{Blocked, Multiples, Opening, ShedRules, Stacking},
    seat::{Seat, alone_with_least},
    source::Source,
    style::Style,
    view::{Class, Exposed, View},
};

/// Decides for every seat: the bots, or a script in a test.
pub trait Agent {
    /// One of the `legal` cards, of which there may be none; or `None` to play no card.
    fn play<V: Exposed>(&mut self, view: &V, legal: &V::Cards, phase: Phase) -> Option<Card>;

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Request;

    fn swap<V: View>(&mut self, view: &V) -> Seat;
}

/// The bots that the settings name.
pub struct Bots {
    starter: usize,
    rng: GameRng,
}

impl Bots {
    pub fn new(seed: GameSeed) -> Self {
        Self { starter: seed.starter, rng: GameRng::new(seed) }
    }

    fn bot<'v>(&self, view: &'v impl View) -> &'v Style {
        &view.rules().bots[view.rules().player_at(self.starter, view.seat())].style
    }
}

impl Agent for Bots {
    fn play<V: Exposed>(&mut self, view: &V, legal: &V::Cards, phase: Phase) -> Option<Card> {
        self.bot(view).play(view, legal, phase, &mut self.rng)
    }

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Request {
        self.bot(view).request(view, kind, &mut self.rng)
    }

    fn swap<V: View>(&mut self, view: &V) -> Seat {
        self.bot(view).swap(view, &mut self.rng)
    }
}

pub fn play(
    rules: &ShedRules,
    source: &mut impl Source,
    agent: &mut impl Agent,
    observer: &mut impl Observer,
) -> Ending {
    let table = Table {
        rules,
        hands: vec![Vec::new(); rules.players],
        pack: rules.deck.cards().collect(),
        discards: Vec::new(),
        top: Card(0),
        seats_in: (0..rules.players).collect(),
        seat: 0,
        is_reversed: false,
        penalty: Penalty::default(),
        request: None,
    };
    let mut game =
        Game { table, source, agent, observer, turns: 0, passes: 0, skips: 0, roulette_waits: false };
    game.deal();
    game.open();
    while game.winner().is_none() && game.turns < rules.max_turns && !game.is_blocked() {
        game.turn();
    }
    let points =
        |seat: Seat| game.table.hands[seat].iter().map(|&card| u32::from(rules.deck.face(card).points)).sum();
    let points = || game.table.seats_in.iter().map(|&seat| (seat, points(seat)));
    let is_scored = game.is_blocked() && rules.blocked == Blocked::FewestPoints;
    let winner = if is_scored { alone_with_least(points()) } else { game.winner() };
    let others = points().filter(|&(seat, _)| winner.is_some_and(|winner| winner != seat));
    Ending { winner, turns: game.turns, points: others.map(|(_, points)| points).sum() }
}

struct Game<'a, S, A, O> {
    table: Table<'a>,
    source: &'a mut S,
    agent: &'a mut A,
    observer: &'a mut O,
    turns: u32,
    /// Turns in a row in which no card was played or drawn.
    passes: usize,
    /// Seats to pass over when this turn ends.
    skips: usize,
    /// Whether the next turn is spent on a roulette card.
    roulette_waits: bool,
}

impl<S: Source, A: Agent, O: Observer> Game<'_, S, A, O> {
    fn deal(&mut self) {
        self.source.shuffle(&mut self.table.pack);
        for (seat, hand) in self.table.hands.iter_mut().enumerate() {
            for _ in 0..self.table.rules.hand {
                let card = self.table.pack.pop().expect("the deck is larger than the deal");
                hand.push(card);
                self.observer.see(Event::Dealt(seat, Some(card)));
            }
        }
    }

    fn open(&mut self) {
        let rules = self.table.rules;
        let is_fit = |card| match rules.opening {
            Opening::Starter => true,
            Opening::Dealer => !rules.deck.face(card).wild,
            Opening::Plain => !rules.deck.face(card).is_action(),
        };
        let any_is_fit = self.table.pack.iter().any(|&card| is_fit(card));
        let place = self.source.pick(&self.table.pack, |card| is_fit(card) || !any_is_fit);
        self.table.top = self.table.pack.remove(place);
        self.observer.see(Event::TurnedUp(self.table.top));
        let face = rules.deck.face(self.table.top);
        match rules.opening {
            Opening::Starter if face.penalty > 0 => self.table.penalty.add(face),
            Opening::Starter if face.request.is_some() => {
                self.begin_turn();
                // A roulette card makes an ordinary request here.
                self.make_request(face);
                self.table.seat = self.table.next_seat();
            }
            Opening::Dealer if any_is_fit => {
                self.table.seat = rules.players - 1;
                self.use_powers(face);
                self.end_turn(face);
                self.move_on(face);
            }
            _ => {}
        }
    }

    /// A player who has just emptied their hand, or the last who is still in.
    fn winner(&self) -> Option<Seat> {
        (self.table.hand().is_empty() || self.table.seats_in.len() == 1).then_some(self.table.seat)
    }

    fn is_blocked(&self) -> bool {
        self.passes > self.table.seats_in.len()
    }

    fn begin_turn(&mut self) {
        self.turns += 1;
        self.observer.see(Event::Turn(self.table.seat));
    }

    fn turn(&mut self) {
        self.begin_turn();
        if std::mem::take(&mut self.roulette_waits) {
            return self.draw_for_roulette();
        }
        if self.observer.looks_into_hands() {
            self.observer.see_options(self.table.legal_cards().len() as u32);
        }
        let held = self.table.hand().len();
        if let Some(card) = self.choose() {
            self.passes = 0;
            return self.play_cards(card);
        }
        if self.table.hand().len() != held {
            self.passes = 0;
        } else {
            self.passes += 1;
            self.observer.see(Event::Passed);
        }
        if let Some(request) = self.table.request.take_if(|_| self.table.rules.requests_lapse) {
            self.observer.see(Event::RequestEnded(request.kind, Fate::Lapsed));
        }
        self.table.seat = self.table.next_seat();
    }

    /// The player names a suit, and draws until it comes.
    fn draw_for_roulette(&mut self) {
        let suit = self.agent.request(&self.table, RequestKind::Suit);
        self.table.request = Some(suit);
        self.observer.see(Event::Requested(self.table.seat, suit));
        while self.draw_or_go_out().is_some_and(|card| !self.table.rules.deck.face(card).meets(suit)) {}
        self.table.seat = self.table.next_seat();
    }

    /// The card that the player plays, after any penalty taken and any drawing.
    fn choose(&mut self) -> Option<Card> {
        let rules = self.table.rules;
        if self.table.penalty.cards > 0 {
            if let Some(card) = self.agent.play(&self.table, &self.table.legal_cards(), Phase::PassOnOrTake) {
                return Some(card);
            }
            let penalty = std::mem::take(&mut self.table.penalty);
            self.observer.see(Event::PenaltyTaken(penalty));
            // What cannot be drawn is forgiven.
            (0..penalty.cards).map_while(|_| self.draw_or_go_out()).for_each(drop);
            if rules.penalty_ends_turn || !self.table.seats_in.contains(&self.table.seat) {
                return None;
            }
        }
        let can_draw = !self.table.pack.is_empty() || (rules.reshuffles && !self.table.discards.is_empty());
        let phase = if can_draw { Phase::PlayOrDraw } else { Phase::PlayOrPass };
        if let Some(card) = self.agent.play(&self.table, &self.table.legal_cards(), phase) {
            return Some(card);
        }
        for _ in 0..rules.draw_limit {
            match self.draw_or_go_out() {
                Some(card) if !self.table.is_legal(card) => {}
                Some(card) if rules.play_drawn => {
                    return self.agent.play(&self.table, &vec![card], Phase::PlayDrawnOrKeep);
                }
                _ => break,
            }
        }
        None
    }

    /// The card drawn, unless there is none or it puts the player out of the game.
    fn draw_or_go_out(&mut self) -> Option<Card> {
        let (card, table) = (self.draw()?, &mut self.table);
        if table.rules.out_at != Some(table.hand().len() as u32) {
            return Some(card);
        }
        table.discards.append(&mut table.hands[table.seat]);
        table.seats_in.retain(|&seat| seat != table.seat);
        self.observer.see(Event::WentOut);
        None
    }

    fn draw(&mut self) -> Option<Card> {
        let table = &mut self.table;
        if table.pack.is_empty() && table.rules.reshuffles && !table.discards.is_empty() {
            table.pack.append(&mut table.discards);
            self.source.shuffle(&mut table.pack);
            self.observer.see(Event::Reshuffled);
        }
        let card = table.pack.pop()?;
        table.hands[table.seat].push(card);
        self.observer.see(Event::Drew(table.seat, Some(card)));
        Some(card)
    }

    /// The rest of a turn from its first card on, and the turns of any who jump in after it.
    fn play_cards(&mut self, first: Card) {
        let mut next = Some(first);
        while let Some(card) = next {
            self.play(card);
            let face = self.table.rules.deck.face(card);
            if face.sheds_suit {
                self.shed_suit(face);
            }
            if self.winner().is_some() {
                // Any other power of a winning card is void.
                return self.draw_last_penalty(face);
            }
            self.use_powers(face);
            next = self.further_card();
            if next.is_none() {
                self.end_turn(face);
                next = self.jump_in(face);
            }
        }
        self.move_on(self.table.rules.deck.face(self.table.top));
    }

    fn play(&mut self, card: Card) {
        let table = &mut self.table;
        let (face, top) = (table.rules.deck.face(card), table.rules.deck.face(table.top));
        table.hands[table.seat].retain(|&held| held != card);
        table.discards.push(table.top);
        table.top = card;
        self.observer.see(Event::Played(card));
        if let Some(request) = table.request.take() {
            let overrides = !face.meets(request) || (table.rules.overrides && face.rank == top.rank);
            self.observer
                .see(Event::RequestEnded(request.kind, if overrides { Fate::Overridden } else { Fate::Met }));
        }
    }

    fn shed_suit(&mut self, played: Face) {
        let table = &mut self.table;
        let is_of_suit = |card: &mut Card| table.rules.deck.face(*card).suit == played.suit;
        let mut shed: Vec<Card> = table.hands[table.seat].extract_if(.., is_of_suit).collect();
        shed.sort_unstable();
        shed.iter().for_each(|&card| self.observer.see(Event::Discarded(card)));
        table.discards.append(&mut shed);
    }

    fn draw_last_penalty(&mut self, winning_card: Face) {
        if self.table.rules.last_penalty && winning_card.penalty > 0 {
            let winner = self.table.seat;
            self.table.penalty.add(winning_card);
            self.table.seat = self.table.next_seat();
            self.observer.see(Event::LastPenalty(self.table.seat, self.table.penalty));
            (0..self.table.penalty.cards).map_while(|_| self.draw()).for_each(drop);
            self.table.seat = winner;
        }
    }

    /// The powers that every card of a turn has.
    fn use_powers(&mut self, face: Face) {
        if face.cancel != Cancel::None && self.table.penalty.cards > 0 {
            self.observer.see(Event::PenaltyCancelled(std::mem::take(&mut self.table.penalty)));
        }
        self.table.penalty.add(face);
        if face.reverse {
            self.table.is_reversed = !self.table.is_reversed;
            self.observer.see(Event::Reversed);
        }
        self.skips += usize::from(face.skip || (face.skip_if_two && self.table.seats_in.len() == 2));
    }

    fn further_card(&mut self) -> Option<Card> {
        let multiples = self.table.rules.multiples;
        if multiples == Multiples::None {
            return None;
        }
        self.offer(Phase::PlayAnotherOrKeep, |face, top| {
            face.rank == top.rank && (multiples == Multiples::Any || !(face.is_action() || top.is_action()))
        })
    }

    /// The powers that only the last card of a turn has, other than `again`.
    fn end_turn(&mut self, last: Face) {
        if last.roulette {
            self.roulette_waits = true;
        } else {
            self.make_request(last);
        }
        let table = &mut self.table;
        match last.hands {
            Hands::Swap => {
                let other = self.agent.swap(table);
                table.hands.swap(table.seat, other);
                self.observer.see(Event::Swapped(table.seat, other));
            }
            Hands::Rotate => {
                let before = table.hands.clone();
                for &seat in &table.seats_in {
                    let next = table.neighbour(seat, table.is_reversed);
                    table.hands[next].clone_from(&before[seat]);
                }
                self.observer.see(Event::Rotated);
            }
            Hands::None => {}
        }
    }

    /// Asks the other players in turn for the twin of a plain card. One who plays it has begun a turn.
    fn jump_in(&mut self, last: Face) -> Option<Card> {
        let (rules, player) = (self.table.rules, self.table.seat);
        if !rules.jump_in || last.is_action() || self.turns == rules.max_turns {
            return None;
        }
        for _ in 1..self.table.seats_in.len() {
            self.table.seat = self.table.next_seat();
            if let Some(card) =
                self.offer(Phase::JumpInOrKeep, |face, top| (face.rank, face.suit) == (top.rank, top.suit))
            {
                (self.turns, self.skips) = (self.turns + 1, 0);
                self.observer.see(Event::JumpedIn(self.table.seat));
                return Some(card);
            }
        }
        self.table.seat = player;
        None
    }

    /// Lets the player play a card that `fits` the top card and is not barred, if they hold one.
    fn offer(&mut self, phase: Phase, fits: impl Fn(Face, Face) -> bool) -> Option<Card> {
        let (table, deck) = (&self.table, &self.table.rules.deck);
        let is_legal = |&card: &Card| fits(deck.face(card), deck.face(table.top)) && !table.is_barred(card);
        let legal: Vec<Card> = table.hand().iter().copied().filter(is_legal).collect();
        if legal.is_empty() { None } else { self.agent.play(table, &legal, phase) }
    }

    fn move_on(&mut self, last: Face) {
        let skips = std::mem::take(&mut self.skips);
        if last.again {
            return;
        }
        self.table.seat = self.table.next_seat();
        for _ in 0..skips {
            self.observer.see(Event::Skipped(self.table.seat));
            self.table.seat = self.table.next_seat();
        }
    }

    fn make_request(&mut self, face: Face) {
        if let Some(kind) = face.request {
            let request = self.agent.request(&self.table, kind);
            self.table.request = Some(request);
            self.observer.see(Event::Requested(self.table.seat, request));
            if self.observer.looks_into_hands() {
                self.observer.see_request_backed(self.table.holds(request));
            }
        }
    }
}

struct Table<'a> {
    rules: &'a ShedRules,
    hands: Vec<Vec<Card>>,
    pack: Vec<Card>,
    /// Those under the top card.
    discards: Vec<Card>,
    top: Card,
    /// The seats that are still in the game, ascending.
    seats_in: Vec<Seat>,
    seat: Seat,
    is_reversed: bool,
    penalty: Penalty,
    request: Option<Request>,
}

impl Table<'_> {
    /// The nearest seat that is still in the game, going up the seats' numbers or else `down` them.
    fn neighbour(&self, seat: Seat, down: bool) -> Seat {
        let (players, step) = (self.rules.players, if down { self.rules.players - 1 } else { 1 });
        let mut others = (1..=players).map(|steps| (seat + steps * step) % players);
        others.find(|seat| self.seats_in.contains(seat)).expect("somebody is always in")
    }

    fn legal_cards(&self) -> Vec<Card> {
        self.hand().iter().copied().filter(|&card| self.is_legal(card)).collect()
    }

    /// Whether it may be the first card of a turn.
    fn is_legal(&self, card: Card) -> bool {
        let rules = self.rules;
        let (face, top) = (rules.deck.face(card), rules.deck.face(self.top));
        if self.is_barred(card) {
            false
        } else if self.penalty.cards > 0 {
            let stacks = match rules.stacking {
                Stacking::SameRank => face.rank == top.rank,
                Stacking::SuitOrRank => {
                    face.rank == top.rank || (face.suit == top.suit && top.suit.is_some())
                }
                Stacking::Upward => face.penalty >= top.penalty,
                Stacking::Any => true,
                Stacking::None => false,
            };
            (face.penalty > 0 && stacks) || face.cancels(top)
        } else if face.restricted && self.suit_in_force().is_some_and(|suit| self.holds(suit)) {
            false
        } else if let Some(request) = self.request {
            face.meets(request) || if face.rank == top.rank { rules.overrides } else { face.wild }
        } else {
            face.suit == top.suit || face.rank == top.rank || face.wild || top.suit.is_none()
        }
    }

    /// The two bars that hold for every card played.
    fn is_barred(&self, card: Card) -> bool {
        let (face, top) = (self.rules.deck.face(card), self.rules.deck.face(self.top));
        face.shuns(top) || (!self.rules.finish_on_action && face.is_action() && self.hand().len() == 1)
    }

    fn suit_in_force(&self) -> Option<Request> {
        let printed = self.rules.deck.face(self.top).own_suit();
        self.request.or(printed).filter(|request| request.kind == RequestKind::Suit)
    }

    fn holds(&self, request: Request) -> bool {
        self.hand().iter().any(|&card| self.rules.deck.face(card).meets(request))
    }
}

impl View for Table<'_> {
    type Cards = Vec<Card>;

    fn rules(&self) -> &ShedRules {
        self.rules
    }

    fn seat(&self) -> Seat {
        self.seat
    }

    fn next_seat(&self) -> Seat {
        self.neighbour(self.seat, self.is_reversed)
    }

    fn previous_seat(&self) -> Seat {
        self.neighbour(self.seat, !self.is_reversed)
    }

    fn hand(&self) -> &Vec<Card> {
        &self.hands[self.seat]
    }

    fn held_by(&self, seat: Seat) -> u32 {
        self.count(&self.hands[seat])
    }

    fn penalty(&self) -> Penalty {
        self.penalty
    }

    fn count(&self, cards: &Vec<Card>) -> u32 {
        cards.len() as u32
    }

    fn nth(&self, cards: &Vec<Card>, n: u32) -> Card {
        cards[n as usize]
    }

    fn lowest(&self, cards: &Vec<Card>) -> Card {
        *cards.iter().min_by_key(|&&card| (self.rules.deck.face(card).rank, card)).expect("there is a card")
    }

    fn among(&self, cards: &Vec<Card>, wanted: CardSet) -> Vec<Card> {
        cards.iter().copied().filter(|&card| wanted.holds(card)).collect()
    }

    fn only(&self, cards: &Vec<Card>, class: Class) -> Vec<Card> {
        cards.iter().copied().filter(|&card| class.includes(self.rules.deck.face(card))).collect()
    }
}

impl Exposed for Table<'_> {
    fn top(&self) -> Card {
        self.top
    }

    fn request(&self) -> Option<Request> {
        self.request
    }

    fn piles(&self) -> Vec<Vec<Card>> {
        let mut piles = Vec::from_iter(self.hands.iter().chain([&self.pack, &self.discards]).cloned());
        piles.iter_mut().for_each(|pile| pile.sort_unstable());
        piles
    }
}
