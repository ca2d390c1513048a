//! Footprints as sets of numbered locations, and which of those overlap.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Reducible;
use crate::model::{Access, FootprintId, Location, Use};

/// A bit for each location, by its number.
pub type Locations = FixedBitSet;

#[derive(Default)]
pub struct Footprints {
    locations: IndexSet<Location, FxBuildHasher>,
    /// The numbers of each resource's locations.
    by_resource: FxHashMap<u64, Vec<usize>>,
    uses: FxHashMap<FootprintId, Vec<Use<usize>>>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct ReadsAndWrites {
    pub reads: Locations,
    pub writes: Locations,
}

impl ReadsAndWrites {
    /// Says whether that added anything.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let has_grown = !other.reads.is_subset(&self.reads) || !other.writes.is_subset(&self.writes);
        self.reads.union_with(&other.reads);
        self.writes.union_with(&other.writes);
        has_grown
    }

    /// One of the two must hold all that overlaps with what it really uses.
    pub fn conflicts_with(&self, other: &Self) -> bool {
        !self.reads.is_disjoint(&other.writes) || !self.writes.is_disjoint(&other.reads)
    }
}

impl Footprints {
    pub fn learn(&mut self, system: &impl Reducible, footprint: FootprintId) {
        let Self { locations, by_resource, uses } = self;
        let numbered = |used: Use| match used {
            Use::At(location, access) => {
                let (number, is_new) = locations.insert_full(location);
                if is_new {
                    by_resource.entry(location.resource).or_default().push(number);
                }
                Use::At(number, access)
            }
            Use::Joins(thread) => Use::Joins(thread),
            Use::Barrier => Use::Barrier,
        };
        uses.entry(footprint).or_insert_with(|| system.uses(footprint).into_iter().map(numbered).collect());
    }

    /// Of one that has been learnt.
    pub fn uses(&self, footprint: FootprintId) -> &[Use<usize>] {
        &self.uses[&footprint]
    }

    pub fn nothing(&self) -> ReadsAndWrites {
        let none = Locations::with_capacity(self.locations.len());
        ReadsAndWrites { reads: none.clone(), writes: none }
    }

    /// Adds the location, and every other that overlaps with it.
    pub fn add_overlapping(&self, number: usize, to: &mut Locations) {
        let one = self.locations[number];
        let overlaps = |&other: &usize| {
            let other = self.locations[other];
            one.locks & other.locks == 0 && one.part.zip(other.part).is_none_or(|(one, other)| one == other)
        };
        to.extend(self.by_resource[&one.resource].iter().copied().filter(overlaps));
    }

    /// Adds all that overlaps with what the footprint uses of shared things.
    pub fn add_exposure(&self, footprint: FootprintId, to: &mut ReadsAndWrites) {
        for &used in self.uses(footprint) {
            match used {
                Use::At(location, Access::Read) => self.add_overlapping(location, &mut to.reads),
                Use::At(location, Access::Write) => self.add_overlapping(location, &mut to.writes),
                _ => {}
            }
        }
    }

    pub fn joined_in(&self, footprint: FootprintId) -> impl Iterator<Item = usize> {
        self.uses(footprint).iter().filter_map(|used| if let Use::Joins(thread) = used { Some(*thread) } else { None })
    }
}
