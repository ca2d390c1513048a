//! The system's headers. Each is guarded when it is spliced in.

use cinrs_core::include::bundled;

macro_rules! headers {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../include/", $name)))),*] };
}

const OWN: &[(&str, &str)] = headers!(
    "assert.h",
    "dirent.h",
    "errno.h",
    "fcntl.h",
    "getopt.h",
    "limits.h",
    "malloc.h",
    "math.h",
    "memory.h",
    "pthread.h",
    "sched.h",
    "semaphore.h",
    "signal.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
    "strings.h",
    "sys/file.h",
    "sys/ipc.h",
    "sys/mman.h",
    "sys/shm.h",
    "sys/stat.h",
    "sys/time.h",
    "sys/types.h",
    "sys/wait.h",
    "tessera.h",
    "time.h",
    "unistd.h",
    "wait.h",
    "wchar.h"
);

/// The front end's own say what the language has, whatever the system. Ours of the same name add to them.
const BORROWED: &str = "alloca.h ctype.h float.h inttypes.h iso646.h limits.h math.h stdalign.h stdarg.h stdatomic.h \
    stdbool.h stddef.h stdint.h stdnoreturn.h";

/// What gcc has defined before it reads a file, besides what the front end has.
pub const PRELUDE: &str = "#define __STDC_VERSION__ 201710L
#define linux 1
#define unix 1
#define __TESSERA__ 1
int __tessera_unsupported(const char *);
";

pub fn system_header(name: &str) -> Option<String> {
    let name = match name {
        "sys/errno.h" | "sys/fcntl.h" | "sys/signal.h" | "sys/unistd.h" => &name[4..],
        _ => name,
    };
    let borrowed = bundled(name).filter(|_| BORROWED.split(' ').any(|it| it == name));
    let own = OWN.iter().find(|header| header.0 == name).map(|header| header.1);
    borrowed.or(own).map(|_| [borrowed.unwrap_or_default(), own.unwrap_or_default()].concat())
}

/// gcc knows the types of these headers' functions even where a program forgets to include them.
pub fn built_in_header_of(function: &str) -> Option<&'static str> {
    let declares = |text: String| [' ', '*'].iter().any(|before| text.contains(&format!("{before}{function}(")));
    ["stdio.h", "stdlib.h", "string.h", "math.h"].into_iter().find(|name| system_header(name).is_some_and(declares))
}
