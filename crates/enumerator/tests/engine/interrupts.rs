//! Preemption and races.

use tessera_enumerator::findings::Kind;

use crate::support::*;

/// Two threads run `body`, with no `sys_sched`, and then `shown` is written.
fn twice(options: &str, setup: &str, body: &str, shown: &str) -> String {
    format!(
        "# tessera: {options}
import collections, copy, dataclasses, enum, functools, heapq, queue
class Box:
    n = 0
    def __init__(self): self.items = []
def main():
    global g
    g = cell = 0
    {setup}
    def work(me):
        global g
        nonlocal cell
        {body}
    sys_spawn(work, 0); sys_spawn(work, 1); sys_join()
    sys_write({shown})"
    )
}

#[test]
fn an_update_can_be_lost_wherever_it_is_kept() {
    for (setup, place, name) in [
        ("heap.x = 0", "heap.x", "heap.x"),
        ("pass", "g", "g"),
        ("pass", "cell", "cell"),
        ("box = Box()", "box.n", "box.n"),
        ("pass", "Box.n", "Box.n"),
        ("heap.counts = [0, 0]", "heap.counts[-1]", "heap.counts[1]"),
        ("table = {'k': [0]}", "table['k'][0]", "table['k'][0]"),
        ("table = collections.Counter()", "table['k']", "table"),
    ] {
        let body = format!("{place} += 1");
        assert_eq!(outputs(&twice("", setup, &body, place)), ["2"], "{place}");
        let source = twice("preempt", setup, &body, place);
        assert_eq!(check(&source).outputs(), ["1", "2"], "{place}");
        assert_finds(&source, Kind::Race, 13, &[&format!("write {name}"), "at line 13, and t3 is about to"]);
        assert_eq!(outputs(&twice("preempt", setup, &format!("with atomic(): {body}"), place)), ["2"], "{place}");
    }
}

#[test]
fn every_kind_of_look_at_shared_data_is_a_place_to_switch() {
    for seen in [
        "len(items)",
        "int(bool(items))",
        "int(0 in items)",
        "int(items != [])",
        "sum(1 for _ in items)",
        "len(items[:])",
        "len([*items])",
        "len(list(enumerate(items)))",
        "len(f'{(items,)}') // 6",
        "len(sorted(items))",
        "items.count(0)",
        "len(*[items])",
    ] {
        let body = format!("items.append(0) if me else sys_write([{seen}, {seen}])");
        assert!(check(&twice("preempt", "items = []", &body, "")).outputs().contains(&"[0, 1]".into()), "{seen}");
    }
}

#[test]
fn an_object_is_shared_from_the_moment_that_it_is_handed_over() {
    for (setup, give, take) in [
        ("heap.box = [2]", "heap.box = mine", "heap.box"),
        ("boxes = [[2]]", "boxes.append(mine)", "boxes[-1]"),
        ("jobs = queue.Queue()", "jobs.put(mine)", "jobs.get()"),
        ("boxes = [[2]]", "boxes.extend(it for it in [mine])", "boxes[-1]"),
        ("boxes = [[2]]", "boxes.extend(map(lambda it: it, [mine]))", "boxes[-1]"),
        ("boxes = [[2]]", "boxes[:] = reversed([mine])", "boxes[-1]"),
        ("table = {0: [2]}", "table.update(enumerate([mine]))", "table[0]"),
        (
            "Key = dataclasses.dataclass(frozen=True)(type('Key', (), {})); table = {Key(): [2]}",
            "table[Key()] = mine",
            "[*table.values()][0]",
        ),
    ] {
        let body = format!("if me: return sys_write({take}[0])\n        mine = [0]; {give}; mine[0] = 1");
        assert!(check(&twice("preempt", setup, &body, "")).outputs().contains(&"0".into()), "{give}");
    }
}

#[test]
fn system_calls_are_places_to_switch_too() {
    assert_eq!(outputs(&twice("preempt", "pass", "sys_write(me); sys_write(me)", "")).len(), 6);
}

#[test]
fn what_threads_do_not_share_or_change_is_no_race() {
    for (setup, body) in [
        ("heap.slots = [0, 0]", "heap.slots[me] = len(heap.slots)"),
        ("table = {0: 0, 1: 0}", "table[me] += len(table)"),
        ("table = {}", "table[me] = 1"),
        ("heap.x = [1]", "mine = [heap.x]; mine.append(heap.x[0])"),
        ("jobs = collections.deque()", "jobs.append(me)"),
        ("jobs = collections.deque([0, 1])", "jobs.appendleft(jobs.pop()) if jobs else jobs.popleft()"),
        ("double = functools.lru_cache(1)(lambda n: 2 * n)", "double(me); double(0)"),
        ("Side = enum.Enum('Side', 'L R')", "Side(1), Side['R'], list(Side), Side.L.value, str(Side.L)"),
        ("Bit = enum.Flag('Bit', 'A B')", "Bit.A | Bit.B, Bit(3), ~Bit.A"),
        ("box = Box(); table = collections.Counter('aa')", "copy.deepcopy(box), table.most_common(), table['b']"),
        ("Point = dataclasses.dataclass(type('Point', (), {})); p = Point()", "repr(p), p == p, dataclasses.asdict(p)"),
    ] {
        assert_eq!(kinds(&twice("preempt", setup, body, "")), [], "{body}");
    }
}

#[test]
fn all_that_a_library_call_touches_can_race() {
    let point = "p = dataclasses.dataclass(type('P', (), {'__annotations__': {'x': int, 'y': int}}))(0, 0)";
    for (setup, one, other, name) in [
        ("total = collections.Counter(a=1)", "total.update('a')", "total.update('a')", "total"),
        ("table = collections.defaultdict(list)", "table[0]", "len(table)", "table"),
        ("table = collections.OrderedDict(a=1, b=2)", "table.move_to_end('a')", "table['a']", "table"),
        ("table = {0: 0, 1: 0}", "table[1] = 1", "sum(table.values())", "table"),
        ("items = [1, 0]", "items.sort(key=lambda it: it)", "len(items)", "items"),
        ("jobs = collections.deque([0, 1])", "jobs[0] = 1", "jobs.pop()", "jobs"),
        ("jobs = collections.deque([0, 1])", "str(jobs)", "jobs.popleft()", "jobs"),
        (point, "p.y = 1", "repr(p)", "p.y"),
        (point, "p.y = 1", "copy.copy(p)", "p"),
        (point, "p.y = 1", "copy.deepcopy(p)", "p"),
    ] {
        let source = twice("preempt", setup, &format!("if me: {one}\n        else: {other}"), "");
        assert_eq!(kinds(&source), [Kind::Race], "{one} and {other}");
        assert_finds(&source, Kind::Race, 13, &[&format!(" {name} at line")]);
        let racy = format!("preempt racy={}", name.split('.').next().unwrap());
        assert_eq!(kinds(&source.replace("preempt", &racy)), [], "{one}");
    }
}

#[test]
fn an_attribute_is_shared_however_it_is_read() {
    let setup = "Sub = type('Sub', (Box,), {}); box = Sub()";
    for (place, seen) in [
        ("Box.n", "box.n"),
        ("Box.n", "Sub.n"),
        ("Box.n", "Sub().n"),
        ("Box.n", "super(Sub, box).n"),
        ("Box.n", "getattr(Sub(), 'n')"),
        ("Box.n", "int('{0.n}'.format(box))"),
        ("box.n", "int('{0.n}'.format(box))"),
    ] {
        let source =
            twice("preempt", setup, &format!("if me: {place} = 1\n        else: sys_write({seen}, {seen})"), "");
        assert_eq!(check(&source).outputs(), ["0 0", "0 1", "1 1"], "{seen}");
        assert_eq!(kinds(&source), [Kind::Race], "{seen}");
        let own = twice(
            "preempt memory=tso",
            setup,
            &format!("if me: {place} = 1; sys_write({seen})\n        else: sys_sched()"),
            "",
        );
        assert_eq!(outputs(&own), ["1"], "{seen}");
    }
}

#[test]
fn a_thread_can_poll_what_the_library_changes() {
    let body = "if me: jobs.task_done()\n        while jobs.unfinished_tasks: pass";
    assert_eq!(outputs(&twice("preempt", "jobs = queue.Queue(); jobs.put(0)", body, "'done'")), ["done"]);
}

#[test]
fn an_option_can_follow_code_but_is_not_read_from_a_string() {
    let source = twice("", "heap.x = 0  TRAILING", "heap.x += 1", "heap.x");
    assert_eq!(check(&source.replace("TRAILING", "# tessera: preempt")).outputs(), ["1", "2"]);
    assert_eq!(outputs(&source.replace("TRAILING", "; '# tessera: preempt'")), ["2"]);
}

#[test]
fn a_race_gives_both_lines_unless_it_is_on_purpose() {
    let body = "if me: heap.flags[0] = 1\n        else: seen = heap.flags[0]";
    let words = ["t2 is about to read heap.flags[0] at line 14", "t3 is about to write heap.flags[0] at line 13"];
    assert_finds(&twice("preempt", "heap.flags = [0]", body, ""), Kind::Race, 13, &words);
    for racy in ["racy=flags", "racy=heap.flags,turn", "racy='turn, flags'"] {
        assert_eq!(kinds(&twice(&format!("preempt {racy}"), "heap.flags = [0]", body, "")), [], "{racy}");
    }
}

#[test]
fn a_misspelt_option_is_refused() {
    for options in ["preemt", "memory=weak", "crashes=-1", "preempt=maybe"] {
        let error = try_compile(&format!("def main(): pass\n# tessera: {options}"), &[]).err().expect(options);
        assert_eq!(error.problem.line, Some(2));
    }
}

#[test]
fn threads_race_on_one_place_of_a_bytearray_and_on_the_whole_but_not_on_two_places() {
    let races = |statement: &str| {
        let source = format!(
            "import threading
data = bytearray(2)
def write():
    data[0] = 1
threading.Thread(target=write).start()
{statement}
"
        );
        crate::support::kinds(&source) == [Kind::Race]
    };
    assert!(races("data[0] = 2") && races("data.hex()") && races("b''.join([data])") && races("bytes(data)"));
    assert!(!races("data[1] = 2"));
}
