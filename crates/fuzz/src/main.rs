//! No text may make the engine panic, and every trace that it reports must replay.
#![no_main]

use tessera_enumerator::{Compiler, Format, Limits, Model, OutcomeQuery};

thread_local! {
    static RUNTIME: Box<dyn Compiler> = match std::env::var("LANGUAGE").as_deref() {
        Ok("c") => Box::new(tessera_c::Runtime::default()),
        _ => Box::new(tessera_python::Runtime::default()),
    };
}

fn exercise(model: &mut Model) {
    model.search(Limits { max_states: Some(200.0), ..Limits::default() }, f64::INFINITY);
    for finding in model.report().findings {
        assert_eq!(model.replay(&finding.trace).mismatch, None);
    }
    model.tint();
    model.outcomes(&OutcomeQuery { count: 5, probabilities: Some(true), ..OutcomeQuery::default() }).ok();
    let steps = model.run(0, 12).steps;
    for step in &steps {
        assert!(model.state(step.to).is_some() && model.detail(step.from, &step.label).is_some());
    }
    let trace: Vec<_> = steps.into_iter().map(|step| step.label).collect();
    model.begin_export(Format::Json, Some(&trace));
    while model.next_chunk().is_some() {}
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    RUNTIME.with(|runtime| {
        runtime.parameters(source);
        if let Ok(mut model) = Model::compile(&**runtime, source, Default::default(), || 0.0) {
            exercise(&mut model);
        }
    });
});
