//! `mmap`.

use tessera_enumerator::findings::Kind;

use crate::scripts::{finds, prints};
use crate::support::{assert_finds, assert_unsupported};

#[test]
fn shared_pages_race_between_processes_byte_by_byte() {
    let program = |place: &str| {
        format!(
            "import mmap, os\npages = mmap.mmap(-1, 2)\nchild = os.fork()\npages[{place}] += 1\nif child:\n    os.wait()\n    print(pages[0])\n"
        )
    };
    assert_eq!(finds(&program("0"), &[Kind::Race]), ["1\n", "2\n"]);
    assert_finds(&program("0"), Kind::Race, 4, &["write pages[0]"]);
    prints(&program("bool(child)"), &["1\n"]);
}

#[test]
fn a_file_sees_its_shared_mapping_and_not_a_private_one() {
    let program = "import mmap
file = open('f', 'w+b', 0); file.write(b'one\\ntwo')
with mmap.mmap(file.fileno(), 0) as shared:
    private = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    shared[:3] = b'ONE'; private.write(b'1')
    file.seek(4); file.write(b'2')
    print(shared.readline(), shared.read(), private[:4], open('f').read())
";
    prints(program, &["b'ONE\\n' b'2wo' b'1ne\\n' ONE\n2wo\n"]);
}

#[test]
fn threads_race_on_a_private_mapping() {
    let program = "import mmap
pages = mmap.mmap(-1, 1, mmap.MAP_PRIVATE)
def add(): pages[0] += 1
thread = threading.Thread(target=add); thread.start(); add(); thread.join()
print(pages[0])
";
    assert_eq!(finds(program, &[Kind::Race]), ["1\n", "2\n"]);
}

#[test]
fn weak_memory_is_refused_rather_than_left_out() {
    assert_unsupported("# tessera: memory=tso\nimport mmap\nmmap.mmap(-1, 1)\n", 3, "shared pages under weak memory");
}
