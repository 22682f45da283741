//! A search by figures that are worked out exactly. It finds what a scan or a race would, and leaves nothing undecided.

use oddsmith_core::{
    error::Result,
    sim::{Distribution, Figures, Stat},
    stats::{Estimate, Interval},
};

use super::{Candidate, Check, Goals, Target, Tuning, Verdict, candidate};
use crate::{Grid, Point, Scenario, Setup};

/// How many scenarios are worked out in the first batch. Batches start small and double, since a scan along one key may
/// end early.
const FIRST_BATCH: usize = 32;
const LARGEST_BATCH: usize = 512;

/// Gives the exact figures at each point, or why the point has none. The first summaries are the statistics of the targets.
type WorkOut<'a> = &'a dyn Fn(&[Point]) -> Result<Vec<Result<Figures>>>;

pub struct ExactSearch {
    /// The keys to choose, followed by the keys of `for-all`.
    grid: Grid,
    tuning: Tuning,
}

impl ExactSearch {
    pub fn new(setup: &Setup, grid: Grid, goals: &Goals) -> Result<Self> {
        goals.check(setup, &grid)?;
        Ok(Self { tuning: Tuning { is_exact: true, ..Tuning::new(&grid, goals) }, grid })
    }

    pub fn stats(&self) -> Vec<Stat> {
        self.tuning.targets.iter().map(|target| target.stat.clone()).collect()
    }

    pub fn run(mut self, work_out: WorkOut) -> Result<Tuning> {
        let (count, cases, walk) =
            (self.tuning.grid.len(), self.tuning.cases.len(), self.tuning.last_axis_len());
        let (mut next, mut size, mut first_refusal) = (0, FIRST_BATCH, None);
        while next < count {
            let batch = next..count.min(next + size.div_ceil(cases));
            let points =
                Vec::from_iter((batch.start * cases..batch.end * cases).map(|index| self.grid.point(index)));
            let mut figures = work_out(&points)?.into_iter();
            for index in batch {
                let in_cases = Vec::from_iter(figures.by_ref().take(cases).enumerate());
                if index < next {
                    continue;
                }
                next = index + 1;
                let in_cases =
                    in_cases.into_iter().map(|(case, own)| own.map_err(|why| self.tuning.in_case(case, why)));
                let point = self.tuning.grid.point(index);
                match in_cases.collect::<Result<Vec<_>>>() {
                    Ok(figures) if self.judge(point.clone(), &figures)? == Verdict::Meets => {
                        next = next.next_multiple_of(walk)
                    }
                    Ok(_) => {}
                    Err(why) if why.is_impossible() => {
                        self.tuning.skipped.push(Scenario::skip(point.clone(), why.to_string()));
                        first_refusal.get_or_insert_with(|| {
                            why.at(format_args!("no scenario has exact odds. With {point}"))
                        });
                    }
                    Err(error) => return Err(error),
                }
            }
            size = LARGEST_BATCH.min(2 * size);
        }
        first_refusal.filter(|_| self.tuning.candidates.is_empty()).map_or(Ok(self.ranked()), Err)
    }

    /// Adds a candidate, given its figures in each case of `for-all`, and returns its verdict.
    fn judge(&mut self, point: Point, cases: &[Figures]) -> Result<Verdict> {
        let Tuning { targets, metrics, candidates, .. } = &mut self.tuning;
        if candidates.is_empty() {
            *metrics =
                cases[0].summaries[..targets.len()].iter().map(|summary| summary.metric.clone()).collect();
            let known = Vec::from_iter(cases[0].distributions.iter().map(|each| each.metric.clone()));
            for target in targets.iter() {
                target.check_range(&known).map_err(|error| error.about("target"))?;
            }
        }
        let check = |target: &Target| {
            let checks =
                cases.iter().map(|figures| target.judge(&|stat| certain(&figures.distributions, stat), 0));
            let worst = target.worst(&Vec::from_iter(checks));
            Check { estimate: worst.estimate.map(|estimate| Estimate::bare(estimate.value)), ..worst }
        };
        let mut candidate = Candidate::unseen(point, targets);
        candidate.set_checks(targets.iter().map(check).collect(), targets);
        candidates.push(candidate);
        Ok(candidates[candidates.len() - 1].verdict())
    }

    fn ranked(self) -> Tuning {
        let mut tuning = self.tuning;
        let leader = candidate::leader(&Vec::from_iter(&tuning.candidates)).filter(|_| tuning.ranks());
        let answer = leader.map(|place| tuning.candidates.remove(place));
        for rival in &mut tuning.candidates {
            match answer.as_ref().filter(|_| rival.meets_the_limits) {
                Some(answer) => rival.weigh_against(answer, &tuning.targets, 0),
                None => rival.mark_as_beaten(&tuning.targets),
            }
        }
        if let Some((mut answer, place)) = answer.zip(leader) {
            answer.mark_as_answer(&tuning.targets);
            tuning.candidates.insert(place, answer);
            tuning.confirm_nearest();
        }
        tuning
    }
}

/// An exact figure, with an interval of no width.
fn certain(distributions: &[Distribution], stat: &Stat) -> Option<Estimate> {
    let exact = Distribution::exact_estimate(distributions, stat).ok()??;
    Some(exact.with_interval(Some(Interval::around(exact.value, 0.0))))
}
