//! The search for the first scenario that meets every target.

use std::ops::Range;

use super::{ActiveCandidate, LOOKS, Search, Verdict};
use crate::{
    error::Result,
    sim::Runner,
    study::{Setup, checked_grid::BATCH},
};

impl Search {
    /// Walks along the last key, for each combination of the others, to the first scenario that meets
    /// every target. The first of those is the answer, if it still meets them when it is played on.
    pub(super) fn scan(&mut self, setup: &Setup, runner: &mut Runner) -> Result<()> {
        let length = self.tuning.walk_length();
        let mut walks = (0..self.tuning.grid.len()).step_by(length).map(|start| start..start + length);
        let (mut field, mut answer): (Vec<ActiveCandidate>, Option<ActiveCandidate>) = (Vec::new(), None);
        loop {
            while field.len() * self.tuning.cases.len() < BATCH
                && !runner.has_stopped()
                && let Some(walk) = walks.next()
            {
                field.extend(self.enter_first(setup, runner, walk)?);
            }
            if field.is_empty() {
                field.extend(answer.take_if(|answer| answer.is_too_brief()));
            }
            if field.is_empty() {
                answer.into_iter().for_each(|answer| self.retire(answer));
                return Ok(());
            }
            ActiveCandidate::look(runner, LOOKS, field.iter_mut().collect(), &self.tuning.targets)?;
            for active in std::mem::take(&mut field) {
                let index = active.candidate.point.index;
                match active.candidate.verdict() {
                    Verdict::Undecided if active.can_go_on() => field.push(active),
                    Verdict::Meets
                        if answer.as_ref().is_none_or(|first| index < first.candidate.point.index) =>
                    {
                        answer.replace(active).into_iter().for_each(|later| self.retire(later));
                    }
                    Verdict::Meets => self.retire(active),
                    _ => {
                        if !runner.was_cut_short() || !active.is_short() || active.refusal().is_some() {
                            let rest = index + 1..(index + 1).next_multiple_of(length);
                            field.extend(self.enter_first(setup, runner, rest)?);
                        }
                        self.retire(active);
                    }
                }
            }
        }
    }

    /// The first of some scenarios that can be played. Those before it are noted as skipped.
    pub(super) fn enter_first(
        &mut self,
        setup: &Setup,
        runner: &mut Runner,
        indices: Range<usize>,
    ) -> Result<Option<ActiveCandidate>> {
        for index in indices {
            let entered = self.enter(setup, index)?;
            if entered.is_some() || runner.stops_here() {
                return Ok(entered);
            }
        }
        Ok(None)
    }
}
