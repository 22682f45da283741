//! What needs a designer's attention. docs/review.md gives the thresholds too.
//!
//! An alarm is raised only if a whole interval lies beyond its threshold. Those intervals hold all together, so chance
//! alone raises an alarm in at most one review of twenty.

use oddsmith_core::{
    section::{about::about, figure::significant},
    sim::{Outcome, settings::Choice},
    stats::{Confidence, Estimate, Interval},
    text::{counted, listed},
};

use super::table_size::{Skill, TableSize};
use crate::{card_power::CardPower, section::worth};

/// The share of games that jam.
const MOST_JAMS: f64 = 0.01;
/// How far a seat's wins are above a fair share, as a part of that share.
const SEAT_ADVANTAGE: f64 = 0.15;
/// What a card adds to the chance of winning, as a part of a fair share.
const STRONG_CARD: f64 = 1.0 / 6.0;
/// How much more than a plain card an action card is worth, as a part of a fair share.
const IDLE_CARD: f64 = 0.05;
/// The length that one game in twenty passes, over the median.
const MOST_SPREAD: f64 = 3.0;
/// The share of turns with two or more legal cards.
const LEAST_CHOICE: f64 = 0.25;
const MOST_CARDS_NAMED: usize = 4;

#[derive(Clone, PartialEq)]
enum Concern {
    Jams,
    Seat(usize),
    StrongCard(String),
    Spread,
    LittleChoice,
}

/// One figure that a concern is about, at one size of table and for one kind of player.
struct Reading {
    concern: Concern,
    size: usize,
    skill: Skill,
    figure: Estimate,
    /// How far its interval is beyond the threshold, as a multiple of that. Above 1 it is an alarm.
    severity: f64,
}

pub fn sentences(sizes: &[TableSize]) -> Vec<String> {
    let claims: usize =
        sizes.iter().map(|size| size.rules.players + 2 * size.rules.card_groups.len() + 4).sum();
    let confidence = sizes[0].outcome(Skill::Random).confidence.shared_among(claims * Skill::ALL.len());
    let mut readings = Vec::new();
    for (index, size) in sizes.iter().enumerate() {
        for &skill in Skill::ALL {
            for (concern, figure) in read(size, &size.outcome_at(skill, confidence)) {
                let severity = figure.interval.map_or(0.0, |interval| concern.severity(interval, size));
                readings.push(Reading { concern, size: index, skill, figure, severity });
            }
        }
    }
    readings.sort_by(|a, b| b.severity.total_cmp(&a.severity));
    let mut worst: Vec<&Reading> = Vec::new();
    for alarm in readings.iter().filter(|reading| reading.severity > 1.0) {
        if worst.iter().all(|earlier| earlier.concern != alarm.concern) {
            worst.push(alarm);
        }
    }
    let (cards, mut named): (Vec<_>, Vec<_>) =
        worst.into_iter().partition(|alarm| matches!(alarm.concern, Concern::StrongCard(_)));
    named.extend(cards.iter().take(MOST_CARDS_NAMED));
    let mut alarms = Vec::from_iter(named.into_iter().map(|alarm| in_words(alarm, &readings, sizes)));
    if cards.len() > MOST_CARDS_NAMED {
        let names =
            Vec::from_iter(cards[MOST_CARDS_NAMED..].iter().filter_map(|alarm| match &alarm.concern {
                Concern::StrongCard(name) => Some(name.clone()),
                _ => None,
            }));
        alarms.push(format!("Also strong, for some players: {}.", listed(&names)));
    }
    alarms.extend(idle_cards(sizes));
    let doubts = doubts(&readings, sizes);
    let verdict = match alarms.len() {
        0 if doubts.is_some() => "Nothing is certain to need attention.".into(),
        0 if readings.iter().any(is_vague) => "Nothing stands out, but these games are too few to be sure of that; raise ⟦games⟧.".into(),
        0 => "Nothing needs attention: no jams, no favoured seat, no card too strong or idle, no wild swings in length, and enough choice.".into(),
        1 => "One thing needs attention.".into(),
        count => format!("{} need attention.", counted(count as u64, "thing")),
    };
    [vec![verdict], alarms, Vec::from_iter(doubts)].concat()
}

/// The concerns that raise no alarm, although a figure itself is beyond its threshold.
fn doubts(readings: &[Reading], sizes: &[TableSize]) -> Option<String> {
    let mut claims = Vec::new();
    for Reading { concern, size, figure, .. } in readings {
        let is_an_alarm = readings.iter().any(|other| other.concern == *concern && other.severity > 1.0);
        let at_face_value = Interval::around(figure.value, 0.0);
        let claim = format!("“{}”", concern.claim());
        if !is_an_alarm && concern.severity(at_face_value, &sizes[*size]) > 1.0 && !claims.contains(&claim) {
            claims.push(claim);
        }
    }
    claims.truncate(MOST_CARDS_NAMED);
    (!claims.is_empty()).then(|| {
        format!("These games hint at {}, but are too few to be sure; raise ⟦games⟧.", listed(&claims))
    })
}

/// Whether a share is so roughly known that an alarm could hide in it.
fn is_vague(reading: &Reading) -> bool {
    let is_judged = matches!(reading.concern, Concern::Jams | Concern::Seat(_));
    is_judged && reading.figure.interval.is_none_or(|interval| interval.half_width() > 0.03)
}

/// Each concern, with its figure.
fn read(size: &TableSize, outcome: &Outcome) -> Vec<(Concern, Estimate)> {
    let estimate = |stat: &str| outcome.estimate(stat).ok().flatten();
    let mut found =
        vec![(Concern::Jams, estimate("unfinished")), (Concern::LittleChoice, estimate("P(options>=2)"))];
    found.extend(
        (1..=size.rules.players)
            .map(|seat| (Concern::Seat(seat), estimate(&format!("P(winner_seat={seat})")))),
    );
    found.extend(
        CardPower::new(outcome)
            .cards
            .into_iter()
            .map(|card| (Concern::StrongCard(card.name), card.difference)),
    );
    let [median, long] =
        ["median", "p95"].map(|measure| estimate(&format!("{measure}({})", size.length().0)));
    let ratio = |(median, long): (Estimate, Estimate)| {
        let intervals = median.interval.zip(long.interval);
        let interval = intervals
            .map(|(median, long)| Interval { low: long.low / median.high, high: long.high / median.low });
        Estimate::bare(long.value / median.value).with_interval(interval)
    };
    found.push((Concern::Spread, median.zip(long).map(ratio)));
    found.into_iter().filter_map(|(concern, figure)| Some((concern, figure?))).collect()
}

/// The concern of the `worst` reading: where it holds, and its figures at that reading's size of table.
fn in_words(worst: &Reading, all: &[Reading], sizes: &[TableSize]) -> String {
    let size = &sizes[worst.size];
    let of_concern = || all.iter().filter(|reading| reading.concern == worst.concern);
    let holds_at = |&size: &usize| of_concern().any(|reading| reading.size == size && reading.severity > 1.0);
    let mut names = Vec::from_iter((0..sizes.len()).filter(holds_at).map(|size| sizes[size].name.clone()));
    let place = match names.len() {
        _ if sizes.len() == 1 => String::new(),
        count if count == sizes.len() => " at every table".into(),
        count => {
            names[..count - 1].iter_mut().for_each(|name| *name = name.trim_end_matches(" players").into());
            format!(" with {}", listed(&names))
        }
    };
    let claim = worst.concern.claim();
    let here = Vec::from_iter(of_concern().filter(|reading| reading.size == worst.size));
    let mildest = here[here.len() - 1];
    let evidence = format!("With {} who are {}, {}", size.name, worst.skill.name(), worst.in_words(size));
    if mildest.severity > 1.0 && here.len() == Skill::ALL.len() {
        return format!("{claim}{place}, however well people play. {evidence}.");
    }
    let intervals = worst.figure.interval.zip(mildest.figure.interval);
    let are_apart = intervals.is_some_and(|(one, other)| one.low > other.high || one.high < other.low);
    format!(
        "{claim}{place}{}. {evidence}. For {} ones the figure is {}.",
        if are_apart { ", but that depends on skill" } else { "" },
        mildest.skill.name(),
        mildest.number()
    )
}

impl Concern {
    fn severity(&self, Interval { low, high }: Interval, size: &TableSize) -> f64 {
        match self {
            Self::Jams => low / MOST_JAMS,
            Self::Seat(_) => (low / size.fair_share() - 1.0) / SEAT_ADVANTAGE,
            Self::StrongCard(_) => low / size.fair_share() / STRONG_CARD,
            Self::Spread => low / MOST_SPREAD,
            Self::LittleChoice => LEAST_CHOICE / high,
        }
    }

    fn claim(&self) -> String {
        match self {
            Self::Jams => "Games jam".into(),
            Self::Seat(1) => "The starter has an advantage".into(),
            Self::Seat(seat) => format!("Seat {seat} has an advantage"),
            Self::StrongCard(name) => format!("{name} is strong"),
            Self::Spread => "The length varies widely".into(),
            Self::LittleChoice => "There is little real choice".into(),
        }
    }
}

impl Reading {
    fn number(&self) -> String {
        match self.concern {
            Concern::Jams | Concern::Seat(_) | Concern::LittleChoice => about(self.figure, true),
            Concern::Spread => about(self.figure, false),
            Concern::StrongCard(_) => {
                let [points, range] = worth::points(self.figure);
                format!("{points} points ({range})")
            }
        }
    }

    fn in_words(&self, size: &TableSize) -> String {
        let number = self.number();
        match self.concern {
            Concern::Jams => format!("{number} of games never end"),
            Concern::Seat(_) => {
                format!(
                    "it takes {number} of the wins, where {}% is fair",
                    significant(100.0 * size.fair_share(), 3)
                )
            }
            Concern::StrongCard(_) => format!("being dealt it changes the chance of winning by {number}"),
            Concern::Spread => {
                format!("one {} in twenty takes {number} times as long as a typical one", size.rules.unit())
            }
            Concern::LittleChoice => format!("{number} of turns have two or more legal cards"),
        }
    }
}

/// The action cards that are worth no more than a plain card, at every table and for every kind of player.
fn idle_cards(sizes: &[TableSize]) -> Option<String> {
    let groups = &sizes[0].rules.card_groups;
    let mut idle =
        Vec::from_iter(groups.iter().filter(|group| group.is_action).map(|group| group.name.clone()));
    // The claim needs every one of its tests to pass, so only the number of cards adds to the chance of a false one.
    let confidence = sizes[0].outcome(Skill::Random).confidence.shared_among(2 * idle.len().max(1));
    for size in sizes {
        for &skill in Skill::ALL {
            let no_better = no_better_than_plain(size, skill, confidence);
            idle.retain(|name| no_better.contains(name));
        }
    }
    let (does, holds) = if idle.len() == 1 { ("does", "it: it is") } else { ("do", "them: each is") };
    (!idle.is_empty()).then(|| {
        format!("{} {does} nothing for the player who holds {holds} worth no more than a plain card, however well people play.", listed(&idle))
    })
}

fn no_better_than_plain(size: &TableSize, skill: Skill, confidence: Confidence) -> Vec<String> {
    let cards = CardPower::new(&size.outcome_at(skill, confidence)).cards;
    let plain = cards.iter().zip(&size.rules.card_groups).filter(|(_, group)| !group.is_action);
    let plain = Vec::from_iter(plain.filter_map(|(card, _)| Some(card.difference?.value)));
    let most = plain.iter().sum::<f64>() / plain.len().max(1) as f64 + IDLE_CARD * size.fair_share();
    let is_little = |worth: Estimate| worth.interval.is_some_and(|band| band.high <= most);
    cards.into_iter().filter(|card| card.difference.is_some_and(is_little)).map(|card| card.name).collect()
}
