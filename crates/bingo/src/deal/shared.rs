//! Sets of cards that the scenarios of a study share.
//!
//! A set for many players begins with the cards of the same set for fewer. In a sweep of short runs over `players`,
//! dealing those same cards again for every scenario would be nearly all of the work.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use oddsmith_core::sim::{REPLICATES, SetId, StopFlag};

use super::{Deal, Unique};
use crate::{Ball, Format};

/// The most cells that are kept of one set. All the sets together then take at most 16 MB.
const MAX_CELLS: usize = 1 << 17;

/// The first cards of the sets that a short run plays on, by the number of the set.
#[derive(Debug)]
pub struct SharedSets([Mutex<Option<FirstCards>>; REPLICATES as usize]);

/// All that decides which cards a set begins with.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub format: Format,
    pub unique: Unique,
}

#[derive(Debug)]
struct FirstCards {
    recipe: Recipe,
    seed: u64,
    cells: Vec<Ball>,
    /// Whether the set became so tight after these cards that no more of it can be shared.
    is_final: bool,
}

impl Default for SharedSets {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }
}

impl SharedSets {
    /// All the rules that exist at one time get the same ones. Their memory is freed with the last of those rules.
    pub fn current() -> Arc<Self> {
        static CURRENT: Mutex<Weak<SharedSets>> = Mutex::new(Weak::new());
        let mut current = CURRENT.lock().unwrap_or_else(PoisonError::into_inner);
        let sets = current.upgrade().unwrap_or_default();
        *current = Arc::downgrade(&sets);
        sets
    }

    /// Fills `cells` with a set, and deals only if too little of it is kept. Returns false if this set cannot be
    /// shared, and so has to be dealt in the usual way.
    pub(super) fn fill(
        &self,
        cells: &mut [Ball],
        recipe: &Recipe,
        set: SetId,
        deal: &mut dyn Deal,
        stop: &StopFlag,
    ) -> bool {
        let place = usize::try_from(set.number).ok().and_then(|number| self.0.get(number));
        let Some(place) = place.filter(|_| cells.len() <= MAX_CELLS) else { return false };
        let mut place = place.lock().unwrap_or_else(PoisonError::into_inner);
        place.take_if(|first| first.seed != set.seed || first.recipe != *recipe);
        let first = place.get_or_insert_with(|| FirstCards {
            recipe: recipe.clone(),
            seed: set.seed,
            cells: Vec::new(),
            is_final: false,
        });
        if first.cells.len() < cells.len() && !first.is_final {
            // The size at least doubles, so that a sweep up to any number of players deals only a few times.
            let most = MAX_CELLS - MAX_CELLS % recipe.format.cells();
            let mut more = vec![0; (2 * first.cells.len()).clamp(cells.len(), most)];
            let dealt = deal.deal_first_cards(&mut more, &mut set.dice(), stop);
            first.is_final = dealt < more.len() && !stop.is_raised();
            more.truncate(dealt);
            first.cells = more;
        }
        first.cells.get(..cells.len()).map(|kept| cells.copy_from_slice(kept)).is_some()
    }
}
