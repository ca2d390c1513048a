use tessera_enumerator::findings::Kind;

use crate::support::*;

#[test]
fn a_block_keeps_its_old_value_or_any_that_was_buffered() {
    let source = "# tessera: crashes=1
def recover(): sys_write('lost', sys_bread('a'))
def main():
    for value in range(4):
        sys_bwrite('a', value)
        if value == 1: sys_sync(); sys_write('synced ')
    sys_sync()";
    let expected = ["lost 0", "lost 1", "lost None", "synced ", "synced lost 1", "synced lost 2", "synced lost 3"];
    assert_eq!(outputs(source), expected);
}

#[test]
fn threads_and_memory_are_lost_and_recovery_can_be_cut_short_too() {
    let source = "# tessera: crashes=2
boots = 0
def recover():
    global boots
    boots += 1
    sys_write(boots, hasattr(heap, 'x'), '')
    sys_sync()
def main():
    global boots
    boots = heap.x = 5
    sys_spawn(sys_write, 'other')
    sys_sync()";
    assert_eq!(outputs(source), ["1 False ", "1 False 1 False ", "other"]);
    assert!(
        try_compile(&source.replace("recover", "mend"), &[]).is_err_and(|it| it.problem.message.contains("recover()"))
    );
}

#[test]
fn a_write_ahead_log_needs_each_of_its_barriers() {
    let source = "# tessera: crashes=2
def barrier(number):
    if number != SKIP: sys_sync()
def install():
    for key in 'ab': sys_bwrite(key, sys_bread('log ' + key))
    barrier(3)
    sys_bwrite('head', False)
    barrier(4)
def recover():
    if sys_bread('head'): install()
    sys_sync()
def main():
    for value in (1, 2):
        for key in 'ab': sys_bwrite('log ' + key, value)
        barrier(1)
        sys_bwrite('head', True)
        barrier(2)
        install()
    sys_sync()
@at_end
def all_or_nothing(disk): return disk.get('a') == disk.get('b')";
    assert_eq!(kinds(&source.replace("SKIP", "0")), []);
    for barrier in 1..=4 {
        assert_eq!(kinds(&source.replace("SKIP", &barrier.to_string())), [Kind::AtEnd], "barrier {barrier}");
    }
}

#[test]
fn a_forgotten_last_sync_is_found_however_the_model_ends() {
    let source = "# tessera: crashes=1
def recover(): sys_write('lost', sys_bread('a'), sys_bread('b'))
def save():
    sys_bwrite('a', 1); sys_bwrite('b', 1)
    heap.saved = True
def main(): BODY
@at_end
def memory_stays(stdout): return 'lost' in stdout or heap.saved";
    let expected = ["", "lost 1 1", "lost 1 None", "lost None 1", "lost None None"];
    for body in
        ["save()", "sys_spawn(save)", "save(); sys_sched()", "sys_spawn(save); sys_join()", "save(); sys_exit(0)"]
    {
        let source = source.replace("BODY", body);
        assert_eq!(outputs(&source), expected, "{body}");
        let mut checked = check(&format!("{source}\n@invariant\ndef torn(stdout): return 'None 1' not in stdout"));
        let trace = checked.report.findings.remove(0).trace;
        for step in checked.model.replay(&trace).steps {
            assert!(checked.model.detail(step.from, &step.label).is_some());
            assert!(checked.model.line_stops(step.from, &step.label).is_some());
        }
        checked.model.profile_trace(&trace);
    }
}

#[test]
fn too_many_outcomes_are_refused() {
    let source = "# tessera: crashes=1\ndef recover(): pass\ndef main():\n    for key in range(60): sys_bwrite(key, 0)";
    let mut model = compile(source);
    let trace: Vec<_> =
        std::iter::once("main").chain(["bwrite"; 21]).map(|it| tessera_enumerator::Label::Text(it.into())).collect();
    assert!(model.report_path(&trace).unsupported[0].message.contains("limit of 1048576 outcomes"));
}

#[test]
fn power_can_fail_after_the_first_thread_has_ended() {
    let source = "# tessera: crashes=1\ndef recover(): assert False\ndef main():\n    sys_spawn(sys_sync)";
    let mut checked = check(source);
    let trace = checked.report.findings.remove(0).trace;
    for step in checked.model.replay(&trace).steps {
        assert!(checked.model.detail(step.from, &step.label).is_some());
        assert!(checked.model.line_stops(step.from, &step.label).is_some());
    }
    checked.model.profile_trace(&trace);
}
