//! A trace that knows no fine switch points passes over them.

use tessera_enumerator::Label;

use crate::support::{compile, texts};

const SOURCE: &str = "import threading
worker = threading.Thread(target=print)
worker.start()
print(worker.is_alive())";

fn labels(words: &str) -> Vec<Label> {
    words.split(',').map(|word| Label::Text(word.into())).collect()
}

#[test]
fn the_running_thread_is_implied() {
    let mut model = compile(SOURCE);
    let replay = model.replay(&labels("main,spawn,t2,t2,write,t1,write"));
    let taken: Vec<_> = replay.steps.iter().map(|step| step.label.clone()).collect();
    assert_eq!(texts(&taken).join(","), "main,spawn,t2,t2,write,run t2,t1,write");
    assert_eq!((replay.mismatch, replay.places), (None, vec![0, 1, 2, 3, 4, 6, 7]));
    assert_eq!(model.state(replay.steps[7].to).unwrap().view.console, "\nFalse\n");
}

#[test]
fn only_a_coarse_trace_runs_on_at_its_end() {
    let (mut model, trace) = (compile(SOURCE), labels("main,spawn,t2,t2,write"));
    assert_eq!([false, true].map(|is_coarse| model.replay_trace(&trace, is_coarse).steps.len()), [5, 6]);
}

#[test]
fn a_wrong_label_implies_nothing() {
    let replay = compile(SOURCE).replay(&labels("main,spawn,t2,t2,write,fork"));
    assert_eq!((replay.mismatch, replay.steps.len()), (Some(5), 5));
}
