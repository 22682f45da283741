//! The search for the first scenario that meets every target.

use std::ops::Range;

use oddsmith_core::{error::Result, sim::Runner};

use super::{ActiveCandidate, LOOKS, Search, Verdict};
use crate::{Setup, checked_grid::BATCH};

impl Search {
    /// For each combination of the other keys, goes through the values of the last key until a scenario meets every
    /// target. The earliest of these scenarios in the grid is the answer, if it still meets the targets after more
    /// games.
    pub(super) fn scan(&mut self, setup: &Setup, runner: &mut Runner) -> Result<()> {
        let length = self.tuning.last_axis_len();
        let mut walks = (0..self.tuning.grid.len()).step_by(length).map(|start| start..start + length);
        let (mut in_play, mut answer): (Vec<ActiveCandidate>, Option<ActiveCandidate>) = (Vec::new(), None);
        loop {
            while in_play.len() * self.tuning.cases.len() < BATCH
                && !runner.has_stopped()
                && let Some(walk) = walks.next()
            {
                in_play.extend(self.enter_first(setup, runner, walk)?);
            }
            if in_play.is_empty() {
                in_play.extend(answer.take_if(|answer| answer.needs_more_games()));
            }
            if in_play.is_empty() {
                answer.into_iter().for_each(|answer| self.retire(answer));
                return Ok(());
            }
            ActiveCandidate::look(runner, LOOKS, in_play.iter_mut().collect(), &self.tuning.targets)?;
            for active in std::mem::take(&mut in_play) {
                let index = active.candidate.point.index;
                match active.candidate.verdict() {
                    Verdict::Undecided if active.can_go_on() => in_play.push(active),
                    Verdict::Meets
                        if answer.as_ref().is_none_or(|first| index < first.candidate.point.index) =>
                    {
                        answer.replace(active).into_iter().for_each(|later| self.retire(later));
                    }
                    Verdict::Meets => self.retire(active),
                    _ => {
                        if !runner.was_cut_short() || !active.is_short() || active.refusal().is_some() {
                            let rest = index + 1..(index + 1).next_multiple_of(length);
                            in_play.extend(self.enter_first(setup, runner, rest)?);
                        }
                        self.retire(active);
                    }
                }
            }
        }
    }

    /// Prepares the first playable scenario among `indices`. The impossible scenarios before it are noted as skipped.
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
