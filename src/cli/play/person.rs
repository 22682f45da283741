//! A person at the terminal, who decides for one seat and leaves the others to the bots.

use std::io::{BufRead, Read};

use super::transcript::Transcript;
use crate::{
    cli::console,
    error::Error,
    shed::{Bots, Card, Decider, Moment, Request, RequestKind, Seat, Stacking, View},
    text::{counted, excerpt},
};

const LONGEST_ANSWER: u64 = 4096;

pub struct Person<'a> {
    seat: Option<Seat>,
    bots: Bots<'a>,
    transcript: &'a Transcript<'a>,
}

pub enum Quit {
    Left,
    Failed(Error),
}

impl From<Error> for Quit {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl<'a> Person<'a> {
    pub fn new(seat: Option<Seat>, bots: Bots<'a>, transcript: &'a Transcript<'a>) -> Self {
        Self { seat, bots, transcript }
    }

    /// Asks until `understand` takes the answer, printing its reason each time that it does not.
    fn ask<T>(
        &self,
        view: &impl View,
        question: &str,
        understand: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Quit> {
        self.transcript.print()?;
        console::say(format_args!(
            "\n{}\nYour hand: {}",
            situation(view),
            self.transcript.names(&view.sorted(view.hand()))
        ))?;
        loop {
            console::say(question)?;
            let mut line = Vec::new();
            std::io::stdin()
                .lock()
                .take(LONGEST_ANSWER)
                .read_until(b'\n', &mut line)
                .map_err(Error::io("read your move"))?;
            let answer = String::from_utf8_lossy(&line);
            match understand(answer.trim()) {
                _ if line.is_empty() => return Err(Quit::Left),
                Ok(choice) => return Ok(choice),
                Err(_) if ["quit", "exit"].contains(&plain(&answer).as_str()) => return Err(Quit::Left),
                Err(why) => console::say(why)?,
            }
        }
    }
}

impl Decider for Person<'_> {
    type Quit = Quit;

    fn play<V: View>(&mut self, view: &V, legal: &V::Cards, moment: Moment) -> Result<Option<Card>, Quit> {
        if self.seat != Some(view.seat()) {
            let Ok(choice) = self.bots.play(view, legal, moment);
            return Ok(choice);
        }
        let (deck, legal) = (&view.rules().deck, view.sorted(legal));
        let other = match moment {
            Moment::PassOnOrTake => Some("take"),
            Moment::PlayOrDraw => Some("draw"),
            Moment::PlayOrPass => legal.is_empty().then_some("pass"),
            Moment::PlayDrawnOrKeep => Some("keep"),
        };
        let playable = (!legal.is_empty()).then(|| format!("a card ({})", self.transcript.names(&legal)));
        let question = format!(
            "Type {}, or quit:",
            playable.as_deref().into_iter().chain(other).collect::<Vec<_>>().join(" or ")
        );
        self.ask(view, &question, |answer| {
            let said = plain(answer.strip_prefix("play ").unwrap_or(answer));
            let named = |cards: &[Card]| cards.iter().copied().find(|&card| plain(&deck.name(card)) == said);
            match (named(&legal), named(&view.sorted(view.hand())), said.as_str()) {
                (Some(card), ..) => Ok(Some(card)),
                (_, Some(card), _) => {
                    Err(format!("You cannot play {}: {}.", deck.name(card), why_not(view, card, moment)))
                }
                (.., word) if other == Some(word) => Ok(None),
                (.., "draw") if moment == Moment::PassOnOrTake => Ok(None),
                (.., "pass") if moment == Moment::PlayDrawnOrKeep => Ok(None),
                (.., "draw" | "pass" | "take" | "keep") => {
                    Err(format!("You cannot {said} now: {}.", choices(moment)))
                }
                _ => Err(format!("You hold no card `{}`.", excerpt(answer))),
            }
        })
    }

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Result<Request, Quit> {
        if self.seat != Some(view.seat()) {
            let Ok(request) = self.bots.request(view, kind);
            return Ok(request);
        }
        let deck = &view.rules().deck;
        let names: Vec<&str> = deck.requests(kind).iter().map(|&request| deck.named(request)).collect();
        self.ask(view, &format!("Request a {kind} ({}), or quit:", names.join(" ")), |answer| {
            let place = names
                .iter()
                .position(|name| *name == answer)
                .or_else(|| names.iter().position(|name| plain(name) == plain(answer)));
            place
                .map(|place| deck.requests(kind)[place])
                .ok_or_else(|| format!("`{}` is no {kind} that can be requested.", excerpt(answer)))
        })
    }
}

/// `10-H`, `10h` and `10 H` are the same card.
fn plain(text: &str) -> String {
    text.to_lowercase().replace(|letter: char| letter == '-' || letter.is_whitespace(), "")
}

fn situation(view: &impl View) -> String {
    let deck = &view.rules().deck;
    let mut facts = vec![format!("Top card: {}.", deck.name(view.top()))];
    facts.extend(
        view.request().map(|request| format!("Requested: the {} {}.", request.kind, deck.named(request))),
    );
    facts.extend(
        (view.penalty().cards > 0)
            .then(|| format!("Penalty: {}.", counted(view.penalty().cards.into(), "card"))),
    );
    let others = (0..view.rules().players).filter(|&seat| seat != view.seat());
    facts.extend(others.map(|seat| format!("Seat {} holds {}.", seat + 1, view.held_by(seat))));
    facts.join(" ")
}

fn choices(moment: Moment) -> &'static str {
    match moment {
        Moment::PassOnOrTake => "a penalty is passed on with a card, or taken",
        Moment::PlayOrDraw => "a player who does not play draws",
        Moment::PlayOrPass => "there is nothing to draw, so a player who can play must, and any other passes",
        Moment::PlayDrawnOrKeep => "the card just drawn is played or kept",
    }
}

fn why_not(view: &impl View, card: Card, moment: Moment) -> String {
    let rules = view.rules();
    let (top, face) = (rules.deck.name(view.top()), rules.deck.face(card));
    match (moment, view.request()) {
        _ if !rules.finish_on_action && face.is_action() && view.held_by(view.seat()) == 1 => {
            "an action card may not be the last card".into()
        }
        (Moment::PlayDrawnOrKeep, _) => "after drawing, only the card just drawn may be played".into(),
        (Moment::PassOnOrTake, _) => match rules.stacking {
            Stacking::SameRank => {
                format!("only a penalty card of the same rank as {top} passes the penalty on")
            }
            Stacking::Any => "only a penalty card passes the penalty on".into(),
            Stacking::None => "under these rules a penalty cannot be passed on".into(),
        },
        (_, Some(request)) => format!(
            "it neither meets nor overrides the request for the {} {}",
            request.kind,
            rules.deck.named(request)
        ),
        (_, None) => format!("it has neither the suit nor the rank of {top}"),
    }
}
