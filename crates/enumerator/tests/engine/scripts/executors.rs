//! `concurrent.futures` with threads, and `threading.local`.

use tessera_enumerator::findings::Kind;

use super::{finds, prints};

const POOL: &str = "from concurrent.futures import *\n";

#[test]
fn each_thread_has_its_own_attributes_of_a_local() {
    let script = "class Mine(threading.local):
    level = 0
    def __init__(self, first):
        self.items = [first]
plain, mine = threading.local(), Mine(7)
plain.name = 'main'
def work(name):
    assert not hasattr(plain, 'name')
    plain.name = name
    mine.level += 1
    mine.items.append(name)
    assert (plain.name, vars(mine)) == (name, {'items': [7, name], 'level': 1})
threads = [threading.Thread(target=work, args=[name]) for name in 'ab']
for thread in threads: thread.start()
for thread in threads: thread.join()
print(plain.name, mine.level, mine.items, Mine.level)";
    prints(script, &["main 0 [7] 0\n"]);
}

#[test]
fn results_and_exceptions_come_back_through_futures() {
    let script = "with ThreadPoolExecutor(2) as pool:
    failed = pool.submit(lambda: 1 / 0)
    print(list(pool.map(pow, [2, 3], [2, 2])), repr(failed.exception()))
try:
    pool.submit(int)
except RuntimeError as error:
    print(error)";
    let printed = "[4, 9] ZeroDivisionError('division by zero')\ncannot schedule new futures after shutdown\n";
    prints(&format!("{POOL}{script}"), &[printed]);
    finds(&format!("{POOL}ThreadPoolExecutor().submit(lambda: 1 / 0).result()"), &[Kind::Exception]);
}

#[test]
fn jobs_race_only_if_there_are_workers_for_both() {
    let script = |workers: u32| {
        format!(
            "{POOL}total = 0
def add(amount):
    global total
    total += amount
with ThreadPoolExecutor({workers}) as pool:
    pool.map(add, [1, 2])
print(total)"
        )
    };
    prints(&script(1), &["3\n"]);
    assert_eq!(finds(&script(2), &[Kind::Race]), ["1\n", "2\n", "3\n"]);
}

#[test]
fn a_job_that_waits_for_a_later_one_needs_a_second_worker() {
    let script = |workers: u32| {
        format!(
            "{POOL}pool = ThreadPoolExecutor({workers})\nprint(pool.submit(lambda: pool.submit(abs, -1).result()).result())"
        )
    };
    finds(&script(1), &[Kind::Deadlock]);
    prints(&script(2), &["1\n"]);
}

#[test]
fn the_end_of_the_program_waits_for_jobs_but_takes_no_new_ones() {
    prints(&format!("{POOL}ThreadPoolExecutor(1).map(print, 'ab')\nsys.exit()"), &["a\nb\n"]);
    finds(
        &format!("{POOL}threading.Thread(target=ThreadPoolExecutor().submit, args=[int]).start()"),
        &[Kind::Exception],
    );
}

#[test]
fn only_a_job_that_has_not_begun_can_be_cancelled() {
    let script = "with ThreadPoolExecutor(1) as pool:
    job = pool.submit(print, 'ran')
    job.add_done_callback(lambda job: print('cancelled' if job.cancelled() else 'done'))
    stopped = job.cancel()
print(stopped)";
    prints(&format!("{POOL}{script}"), &["cancelled\nTrue\n", "ran\ndone\nFalse\n"]);
}

#[test]
fn waiting_for_several_futures_sees_each_order_in_which_they_can_end() {
    let with_two = |rest: &str| {
        format!("{POOL}pool = ThreadPoolExecutor(2)\njobs = [pool.submit(abs, n) for n in (1, 2)]\n{rest}")
    };
    prints(&with_two("print([job.result() for job in as_completed(jobs)])"), &["[1, 2]\n", "[2, 1]\n"]);
    prints(&with_two("print(len(wait(jobs).done))"), &["2\n"]);
    prints(&with_two("print(len(wait(jobs, return_when=FIRST_COMPLETED).done))"), &["1\n", "2\n"]);
    prints(&with_two("print(len(wait(jobs, timeout=1).not_done))"), &["0\n", "1\n", "2\n"]);
}
