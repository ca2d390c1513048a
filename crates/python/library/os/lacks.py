

__lacks__ = '''
    CLD_CONTINUED CLD_DUMPED CLD_EXITED CLD_KILLED CLD_STOPPED CLD_TRAPPED DirEntry EFD_CLOEXEC EFD_NONBLOCK
    EFD_SEMAPHORE EX_CANTCREAT EX_CONFIG EX_DATAERR EX_IOERR EX_NOHOST EX_NOINPUT EX_NOPERM EX_NOUSER EX_OSERR EX_OSFILE
    EX_PROTOCOL EX_SOFTWARE EX_TEMPFAIL EX_UNAVAILABLE EX_USAGE F_LOCK F_TEST F_TLOCK F_ULOCK GRND_NONBLOCK GRND_RANDOM
    GenericAlias MFD_ALLOW_SEALING MFD_CLOEXEC MFD_HUGETLB MFD_HUGE_16GB MFD_HUGE_16MB MFD_HUGE_1GB MFD_HUGE_1MB
    MFD_HUGE_256MB MFD_HUGE_2GB MFD_HUGE_2MB MFD_HUGE_32MB MFD_HUGE_512KB MFD_HUGE_512MB MFD_HUGE_64KB MFD_HUGE_8MB
    MFD_HUGE_MASK MFD_HUGE_SHIFT Mapping MutableMapping NGROUPS_MAX O_ASYNC O_DIRECT O_FSYNC O_LARGEFILE O_NDELAY
    O_NOATIME O_NOCTTY O_PATH O_RSYNC O_TMPFILE POSIX_FADV_DONTNEED POSIX_FADV_NOREUSE POSIX_FADV_NORMAL
    POSIX_FADV_RANDOM POSIX_FADV_SEQUENTIAL POSIX_FADV_WILLNEED POSIX_SPAWN_CLOSE POSIX_SPAWN_DUP2 POSIX_SPAWN_OPEN
    PRIO_PGRP PRIO_PROCESS PRIO_USER P_ALL P_NOWAIT P_NOWAITO P_PGID P_PID P_PIDFD P_WAIT PathLike RTLD_DEEPBIND
    RTLD_GLOBAL RTLD_LAZY RTLD_LOCAL RTLD_NODELETE RTLD_NOLOAD RTLD_NOW RWF_APPEND RWF_DSYNC RWF_HIPRI RWF_NOWAIT
    RWF_SYNC SCHED_BATCH SCHED_FIFO SCHED_IDLE SCHED_OTHER SCHED_RESET_ON_FORK SCHED_RR SEEK_DATA SEEK_HOLE
    SPLICE_F_MORE SPLICE_F_MOVE SPLICE_F_NONBLOCK ST_APPEND ST_MANDLOCK ST_NOATIME ST_NODEV ST_NODIRATIME ST_NOEXEC
    ST_NOSUID ST_RDONLY ST_RELATIME ST_SYNCHRONOUS ST_WRITE TMP_MAX WEXITED WNOWAIT WSTOPPED XATTR_CREATE XATTR_REPLACE
    XATTR_SIZE_MAX X_OK abc altsep chmod chown chroot closerange confstr confstr_names copy_file_range ctermid defpath
    device_encoding environ environb eventfd eventfd_read eventfd_write execle execlpe execve execvpe extsep fchdir
    fchmod fchown forkpty fpathconf fsdecode fsencode fstatvfs fwalk get_blocking get_exec_path get_terminal_size
    getcwdb getegid getenv getenvb geteuid getgid getgrouplist getgroups getloadavg getlogin getpgid getpgrp getpriority
    getrandom getresgid getresuid getsid getuid getxattr initgroups killpg lchown listxattr lockf login_tty major
    makedev memfd_create minor mkfifo mknod nice openpty pathconf pathconf_names pathsep pidfd_open pipe2 popen
    posix_fadvise posix_fallocate posix_spawn posix_spawnp pread preadv putenv pwrite pwritev readv register_at_fork
    removedirs removexattr renames scandir sched_get_priority_max sched_get_priority_min sched_getaffinity
    sched_getparam sched_getscheduler sched_param sched_rr_get_interval sched_setaffinity sched_setparam
    sched_setscheduler sched_yield sendfile set_blocking setegid seteuid setgid setgroups setpgid setpgrp setpriority
    setregid setresgid setresuid setreuid setsid setuid setxattr spawnl spawnle spawnlp spawnlpe spawnv spawnve spawnvp
    spawnvpe splice st stat_result statvfs statvfs_result supports_bytes_environ supports_dir_fd supports_effective_ids
    supports_fd supports_follow_symlinks sys sysconf sysconf_names system tcgetpgrp tcsetpgrp terminal_size times
    times_result ttyname umask uname uname_result unsetenv urandom utime wait3 wait4 waitid waitid_result walk writev
'''
