//! One state in place of all that differ only in what nothing can observe.

use tessera_interpreter::pack::imports_of;

use crate::context::Call;
use crate::{State, System};

impl System {
    /// `order` becomes, for each thread of the result, which thread of `state` it is.
    #[inline]
    pub fn canonical(&mut self, mut state: State, order: &mut Vec<usize>) -> State {
        order.clear();
        order.extend(0..self.thread_count(state));
        if self.process_count(state) > 1 {
            self.drop_finished_memories(&mut state);
        }
        if self.reductions.symmetry {
            self.sort_threads(&mut state, order);
        }
        if self.is_switch_point(state) {
            let stands_at_switch = |&thread: &usize| self.is_switch_point(state.with_current(thread));
            state.switch_to((0..order.len()).find(stands_at_switch).expect("the running thread does"));
        }
        state
    }

    /// Properties see the first process's, so that one stays.
    fn drop_finished_memories(&mut self, state: &mut State) {
        let mut is_live = vec![false; self.process_count(*state)];
        self.live_threads(*state).for_each(|thread| is_live[usize::from(self.context(*state, thread).process)] = true);
        for process in (1..is_live.len()).filter(|&process| !is_live[process]) {
            self.parts.set_memory(state, process, self.parts.memories_of(self.first)[0]);
        }
    }

    /// Threads can change places if that leaves the memories and the kernel as they are.
    #[inline]
    fn are_interchangeable(&self, state: State, threads: [usize; 2]) -> bool {
        let describe = |thread: usize| {
            let context = self.context(state, thread);
            let memory = self.parts.memories.get(self.parts.memories_of(state)[usize::from(context.process)]);
            let imports = imports_of(memory, thread);
            // The kernel lists the live threads of each process by id, and names the process after its first.
            let is_movable =
                !self.options.has_kernel || (thread > 0 && context.process == 0 && context.call != Call::Finished);
            is_movable.then_some((imports, if imports.is_empty() { 0 } else { context.process }))
        };
        describe(threads[0]).is_some_and(|one| Some(one) == describe(threads[1]))
    }

    #[inline]
    fn sort_threads(&mut self, state: &mut State, order: &mut [usize]) {
        /// Sorting takes quadratic time.
        const MOST_THREADS: usize = 64;
        if order.len() > MOST_THREADS {
            return;
        }
        let mut contexts = std::mem::take(&mut self.scratch);
        self.context_numbers(*state, &mut contexts);
        let has_no_imports = |&memory: &u32| self.parts.memories.get(memory)[0] == 0;
        let are_all_alike = !self.options.has_kernel && self.parts.memories_of(*state).iter().all(has_no_imports);
        let mut is_sorted = true;
        for first in 0..contexts.len() {
            for second in first + 1..contexts.len() {
                if contexts[second] < contexts[first]
                    && (are_all_alike || self.are_interchangeable(*state, [first, second]))
                {
                    contexts.swap(first, second);
                    order.swap(first, second);
                    is_sorted = false;
                }
            }
        }
        if !is_sorted {
            self.parts.set_contexts(state, &contexts);
            state.switch_to(order.iter().position(|&thread| thread == state.current()).expect("a thread"));
        }
        self.scratch = contexts;
    }
}
