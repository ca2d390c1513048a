S_IFIFO, S_IFCHR, S_IFDIR, S_IFREG, S_IFLNK = 0o10000, 0o20000, 0o40000, 0o100000, 0o120000
S_IRWXU, S_IRUSR, S_IWUSR, S_IXUSR, S_IRGRP, S_IWGRP, S_IROTH, S_IWOTH = 0o700, 0o400, 0o200, 0o100, 0o40, 0o20, 4, 2


def S_IFMT(mode: int) -> int: return mode & 0o170000
def S_ISFIFO(mode: int) -> bool: return S_IFMT(mode) == S_IFIFO
def S_ISCHR(mode: int) -> bool: return S_IFMT(mode) == S_IFCHR
def S_ISDIR(mode: int) -> bool: return S_IFMT(mode) == S_IFDIR
def S_ISREG(mode: int) -> bool: return S_IFMT(mode) == S_IFREG
def S_ISLNK(mode: int) -> bool: return S_IFMT(mode) == S_IFLNK
