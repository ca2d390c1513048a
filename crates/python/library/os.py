from mosaic import sys_exit as _exit, sys_fork as fork, sys_getpid as getpid

WNOHANG = 1
EX_OK = 0
_PIPE_BUF = 4096


def pipe() -> tuple:
    return sys_pipe()


def close(fd: int) -> None:
    _checked(_close(_index(fd)))


def read(fd: int, length: int, /) -> bytes:
    if _index(length) < 0:
        raise OSError(22, 'Invalid argument')
    data = _checked(_read(_index(fd), _index(length)))
    if fd == 0 and length and not data and _has_input():
        _unsupported('os.read() on standard input')
    return data


def write(fd: int, data: bytes, /) -> int:
    if hasattr(type(data), '__contents__'):
        data = data.__contents__()
    if not isinstance(data, bytes):
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'")
    # A write that could fit is never split.
    written = _checked(_write_pipe(_index(fd), data, len(data) if len(data) <= _PIPE_BUF else 1))
    if written is None:
        return len(data)
    while written < len(data):
        written += _checked(_write_pipe(_index(fd), data[written:], 1))
    return written


def cpu_count() -> int:
    # The fewest with which a pool's workers can overtake each other.
    return 2


def getppid() -> int:
    _interrupt()
    return _parent_id()


def waitpid(pid: int, options: int, /) -> tuple:
    if options not in (0, WNOHANG):
        raise OSError(22, 'Invalid argument')
    # There is one process group.
    child, status = _checked(_wait_for_child(_index(pid) or -1, options == WNOHANG))
    return child, status << 8


def wait() -> tuple:
    return waitpid(-1, 0)


def WIFEXITED(status: int) -> bool:
    return status & 0x7F == 0


def WEXITSTATUS(status: int) -> int:
    return status >> 8 & 0xFF


waitstatus_to_exitcode = WEXITSTATUS


__lacks__ = '''
    CLD_CONTINUED CLD_DUMPED CLD_EXITED CLD_KILLED CLD_STOPPED CLD_TRAPPED DirEntry EFD_CLOEXEC EFD_NONBLOCK
    EFD_SEMAPHORE EX_CANTCREAT EX_CONFIG EX_DATAERR EX_IOERR EX_NOHOST EX_NOINPUT EX_NOPERM EX_NOUSER EX_OSERR EX_OSFILE
    EX_PROTOCOL EX_SOFTWARE EX_TEMPFAIL EX_UNAVAILABLE EX_USAGE F_LOCK F_OK F_TEST F_TLOCK F_ULOCK GRND_NONBLOCK
    GRND_RANDOM GenericAlias MFD_ALLOW_SEALING MFD_CLOEXEC MFD_HUGETLB MFD_HUGE_16GB MFD_HUGE_16MB MFD_HUGE_1GB
    MFD_HUGE_1MB MFD_HUGE_256MB MFD_HUGE_2GB MFD_HUGE_2MB MFD_HUGE_32MB MFD_HUGE_512KB MFD_HUGE_512MB MFD_HUGE_64KB
    MFD_HUGE_8MB MFD_HUGE_MASK MFD_HUGE_SHIFT Mapping MutableMapping NGROUPS_MAX O_ACCMODE O_APPEND O_ASYNC O_CLOEXEC
    O_CREAT O_DIRECT O_DIRECTORY O_DSYNC O_EXCL O_FSYNC O_LARGEFILE O_NDELAY O_NOATIME O_NOCTTY O_NOFOLLOW O_NONBLOCK
    O_PATH O_RDONLY O_RDWR O_RSYNC O_SYNC O_TMPFILE O_TRUNC O_WRONLY POSIX_FADV_DONTNEED POSIX_FADV_NOREUSE
    POSIX_FADV_NORMAL POSIX_FADV_RANDOM POSIX_FADV_SEQUENTIAL POSIX_FADV_WILLNEED POSIX_SPAWN_CLOSE POSIX_SPAWN_DUP2
    POSIX_SPAWN_OPEN PRIO_PGRP PRIO_PROCESS PRIO_USER P_ALL P_NOWAIT P_NOWAITO P_PGID P_PID P_PIDFD P_WAIT PathLike
    RTLD_DEEPBIND RTLD_GLOBAL RTLD_LAZY RTLD_LOCAL RTLD_NODELETE RTLD_NOLOAD RTLD_NOW RWF_APPEND RWF_DSYNC RWF_HIPRI
    RWF_NOWAIT RWF_SYNC R_OK SCHED_BATCH SCHED_FIFO SCHED_IDLE SCHED_OTHER SCHED_RESET_ON_FORK SCHED_RR SEEK_CUR
    SEEK_DATA SEEK_END SEEK_HOLE SEEK_SET SPLICE_F_MORE SPLICE_F_MOVE SPLICE_F_NONBLOCK ST_APPEND ST_MANDLOCK ST_NOATIME
    ST_NODEV ST_NODIRATIME ST_NOEXEC ST_NOSUID ST_RDONLY ST_RELATIME ST_SYNCHRONOUS ST_WRITE TMP_MAX WCONTINUED
    WCOREDUMP WEXITED WIFCONTINUED WIFSIGNALED WIFSTOPPED WNOWAIT WSTOPPED WSTOPSIG WTERMSIG WUNTRACED W_OK XATTR_CREATE
    XATTR_REPLACE XATTR_SIZE_MAX X_OK abc abort access altsep chdir chmod chown chroot closerange confstr confstr_names
    copy_file_range cpu_count ctermid curdir defpath device_encoding devnull dup dup2 environ environb error eventfd
    eventfd_read eventfd_write execl execle execlp execlpe execv execve execvp execvpe extsep fchdir fchmod fchown
    fdatasync fdopen forkpty fpathconf fsdecode fsencode fspath fstat fstatvfs fsync ftruncate fwalk get_blocking
    get_exec_path get_inheritable get_terminal_size getcwd getcwdb getegid getenv getenvb geteuid getgid getgrouplist
    getgroups getloadavg getlogin getpgid getpgrp getpriority getrandom getresgid getresuid getsid getuid getxattr
    initgroups isatty kill killpg lchown linesep link listdir listxattr lockf login_tty lseek lstat major makedev
    makedirs memfd_create minor mkdir mkfifo mknod name nice open openpty pardir path pathconf pathconf_names pathsep
    pidfd_open pipe2 popen posix_fadvise posix_fallocate posix_spawn posix_spawnp pread preadv putenv pwrite pwritev
    readlink readv register_at_fork remove removedirs removexattr rename renames replace rmdir scandir
    sched_get_priority_max sched_get_priority_min sched_getaffinity sched_getparam sched_getscheduler sched_param
    sched_rr_get_interval sched_setaffinity sched_setparam sched_setscheduler sched_yield sendfile sep set_blocking
    set_inheritable setegid seteuid setgid setgroups setpgid setpgrp setpriority setregid setresgid setresuid setreuid
    setsid setuid setxattr spawnl spawnle spawnlp spawnlpe spawnv spawnve spawnvp spawnvpe splice st stat stat_result
    statvfs statvfs_result strerror supports_bytes_environ supports_dir_fd supports_effective_ids supports_fd
    supports_follow_symlinks symlink sync sys sysconf sysconf_names system tcgetpgrp tcsetpgrp terminal_size times
    times_result truncate ttyname umask uname uname_result unlink unsetenv urandom utime wait3 wait4 waitid
    waitid_result walk writev
'''
