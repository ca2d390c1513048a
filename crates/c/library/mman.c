#define PAGE_SIZE 4096

void *mmap(void *wanted, size_t size, int protection, int flags, int descriptor, off_t offset) {
    if (flags & MAP_FIXED) __tessera_unsupported("MAP_FIXED");
    if (!size || offset % PAGE_SIZE || !(flags & (MAP_SHARED | MAP_PRIVATE))) return __fail_with(EINVAL), MAP_FAILED;
    if (flags & MAP_ANON && !(flags & MAP_SHARED)) return __native_map((size + PAGE_SIZE - 1) / PAGE_SIZE * PAGE_SIZE, 0, 0, 0);
    if (!(flags & MAP_ANON)) {
        struct examined *file = __sys_examine(descriptor);
        if (file == FAILED) return MAP_FAILED;
        if (!file->reads || (!file->writes && flags & MAP_SHARED && protection & PROT_WRITE)) return __fail_with(EACCES), MAP_FAILED;
    }
    int mapping = __sys_map(flags & MAP_ANON ? -1 : descriptor, size);
    if (mapping < 0) return MAP_FAILED;
    void *pages = __native_map(size, mapping, __sys_examine(mapping)->inode, flags & MAP_ANON ? 0 : offset);
    if (flags & MAP_SHARED) return pages;
    void *copy = memcpy(__native_map((size + PAGE_SIZE - 1) / PAGE_SIZE * PAGE_SIZE, 0, 0, 0), pages, size);
    return munmap(pages, size), copy;
}

int munmap(void *pages, size_t size) {
    int mapping = __native_mapping(pages);
    __native_unmap(pages);
    return mapping ? __sys_close(mapping) : 0;
}

int msync(void *pages, size_t size, int flags) { return __native_mapping(pages) && flags & MS_SYNC ? fsync(__native_mapping(pages)) : 0; }
int getpagesize(void) { return PAGE_SIZE; }

/* Named memory, semaphores and segments are files in /tmp. */
static char *__path_of(const char *kind, const char *name) { return __text("/tmp/%s.%s", kind, name + (*name == '/')); }

int shm_open(const char *name, int flags, mode_t mode) { return open(__path_of("shm", name), flags | O_CLOEXEC); }
int shm_unlink(const char *name) { return unlink(__path_of("shm", name)); }
int sem_unlink(const char *name) { return unlink(__path_of("sem", name)); }
int sem_close(sem_t *semaphore) { return munmap(semaphore, sizeof *semaphore); }

/* Others see nothing between its calls. It gets this size if it is new, and else `*size` becomes its own. */
static int __open_sized(const char *path, int flags, size_t *size, int *is_new) {
    int descriptor = open(path, O_RDWR | flags);
    if (descriptor < 0) return -1;
    size_t old = lseek(descriptor, 0, SEEK_END);
    if ((*is_new = !old)) ftruncate(descriptor, *size);
    else *size = old;
    return descriptor;
}

sem_t *sem_open(const char *name, int flags, ...) {
    WITH_LIST(flags);
    char *path = __path_of("sem", name);
    int is_new;
    __sys_switch(), __sys_mask(1);
    int descriptor = __open_sized(path, flags & (O_CREAT | O_EXCL), &(size_t){sizeof(sem_t)}, &is_new);
    sem_t *semaphore = descriptor < 0 ? SEM_FAILED : mmap(NULL, sizeof(sem_t), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (semaphore && is_new) va_arg(list, mode_t), sem_init(semaphore, 1, va_arg(list, unsigned));
    if (semaphore) close(descriptor);
    return __sys_mask(0), semaphore;
}

key_t ftok(const char *path, int project) {
    unsigned key = 0;
    while (*path) key = key * 31 + *path++;
    return (project & 0x7f) << 24 | (key & 0xffffff);
}

/* A segment's id is its key. Private ones take the keys that are free from here on. */
#define FIRST_PRIVATE_KEY 0x7f000000

static char *__segment(int id) { return __text("/tmp/segment.%d", id); }

int shmget(key_t key, size_t size, int flags) {
    int id = key ? key & INT_MAX : FIRST_PRIVATE_KEY, descriptor, is_new;
    flags = !key ? O_CREAT | O_EXCL : (flags & IPC_CREAT ? O_CREAT : 0) | (flags & IPC_EXCL ? O_EXCL : 0);
    __sys_switch(), __sys_mask(1);
    while ((descriptor = __open_sized(__segment(id), flags, &size, &is_new)) < 0 && !key) id++;
    if (descriptor >= 0) close(descriptor);
    return __sys_mask(0), descriptor < 0 ? -1 : id;
}

void *shmat(int id, const void *wanted, int flags) {
    size_t size = 0;
    int is_new;
    __sys_switch(), __sys_mask(1);
    int descriptor = __open_sized(__segment(id), 0, &size, &is_new);
    void *pages = descriptor < 0 ? (__fail_with(EINVAL), FAILED) : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (descriptor >= 0) close(descriptor);
    return __sys_mask(0), pages;
}

int shmdt(const void *pages) { return munmap((void *)pages, 0); }

int shmctl(int id, int command, struct shmid_ds *status) {
    if (command != IPC_RMID) __tessera_unsupported("shmctl() other than with IPC_RMID");
    return unlink(__segment(id)) ? __fail_with(EINVAL) : 0;
}
