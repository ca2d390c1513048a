//! A thread's *posture* is its context without what other threads' steps change in passing.

use tessera_search::model::PostureId;
use tessera_store::{Id, Interner};

use crate::state::{Context, ContextId, Parts};

#[derive(Default)]
pub struct Postures {
    all: Interner<Context, PostureId>,
    by_context: Vec<PostureId>,
}

impl Postures {
    /// Takes in the contexts that are new.
    #[inline]
    pub fn catch_up(&mut self, parts: &Parts) {
        for id in self.by_context.len()..parts.context_count() {
            let context = parts.context_at(ContextId::new(id as u32));
            self.by_context.push(self.all.intern(&Context {
                imports: Default::default(),
                asleep_on: None,
                ..*context
            }));
        }
    }

    #[inline]
    pub fn of(&self, context: ContextId) -> Option<PostureId> {
        (context != ContextId::FINISHED).then(|| self.by_context[context.index()])
    }

    pub fn context(&self, posture: PostureId) -> Context {
        *self.all.get(posture)
    }

    pub fn bytes(&self) -> u64 {
        self.all.bytes(size_of::<PostureId>())
    }
}
