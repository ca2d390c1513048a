#define PATH(text) __native_string(text, WHOLE)

int open(const char *path, int flags, ...) { return __sys_open(PATH(path), flags); }
int creat(const char *path, mode_t mode) { return open(path, O_WRONLY | O_CREAT | O_TRUNC); }
off_t lseek(int descriptor, off_t offset, int whence) { return __sys_seek(descriptor, offset, whence); }
int truncate(const char *path, off_t size) { return __sys_truncate(PATH(path), 0, size); }
int ftruncate(int descriptor, off_t size) { return __sys_truncate(NULL, descriptor, size); }
int fsync(int descriptor) { return __sys_fsync(descriptor); }
int fdatasync(int descriptor) { return fsync(descriptor); }
void sync(void) { __sys_sync(); }
int rename(const char *from, const char *to) { return __sys_rename(PATH(from), PATH(to)); }
int link(const char *from, const char *to) { return __sys_link(PATH(from), PATH(to)); }
int symlink(const char *target, const char *path) { return __sys_symlink(PATH(target), PATH(path)); }
int unlink(const char *path) { return __sys_unlink(PATH(path)); }
int mkdir(const char *path, mode_t mode) { return __sys_mkdir(PATH(path)); }
int rmdir(const char *path) { return __sys_rmdir(PATH(path)); }
int chdir(const char *path) { return __sys_chdir(PATH(path)); }
int remove(const char *path) { return unlink(path) == 0 ? 0 : errno == EISDIR ? rmdir(path) : -1; }
mode_t umask(mode_t mask) { return 022; }

/* Of the descriptor, where there is no path. */
static int __status(const char *path, int descriptor, int follows_link, struct stat *status) {
    int *found = __sys_stat(path, descriptor, follows_link);
    if (found == FAILED) return -1;
    time_t when = __native_time(0);
    *status = (struct stat){1, found[1], found[0], found[2], 1000, 1000, found[3], 4096, (found[3] + 4095) / 4096 * 8, when, when, when};
    return 0;
}

int stat(const char *path, struct stat *status) { return __status(PATH(path), 0, 1, status); }
int lstat(const char *path, struct stat *status) { return __status(PATH(path), 0, 0, status); }
int fstat(int descriptor, struct stat *status) { return __status(NULL, descriptor, 1, status); }
int access(const char *path, int mode) { return stat(path, &(struct stat){0}); }

ssize_t readlink(const char *path, char *target, size_t size) {
    char *found = __sys_readlink(PATH(path));
    if (found == FAILED) return -1;
    size = size < __native_size(found) ? size : __native_size(found);
    return memcpy(target, found, size), size;
}

char *getcwd(char *target, size_t size) {
    char *found = __sys_working_directory();
    if (found == FAILED) return NULL;
    found = __native_string(found, __native_size(found));
    if (!target) return strdup(found);
    return __length(found) < size ? strcpy(target, found) : (__fail_with(ERANGE), NULL);
}

DIR *opendir(const char *path) {
    char *names = __sys_list(path = PATH(path));
    if (names == FAILED) return NULL;
    DIR *directory = calloc(1, sizeof *directory);
    directory->__path = (char *)path;
    directory->__names = __text("./../%.*s", (int)__native_size(names), names);
    return directory;
}

struct dirent *readdir(DIR *directory) {
    char *name = directory->__names + directory->__at;
    if (!*name) return NULL;
    name = __native_string(name, strcspn(name, "/"));
    directory->__at += __native_size(name);
    struct stat status = {.st_mode = S_IFDIR};
    if (strcmp(name, "..")) lstat(__text("%s/%s", directory->__path, name), &status);
    directory->__entry = (struct dirent){status.st_ino, status.st_mode >> 12};
    strcpy(directory->__entry.d_name, name);
    return &directory->__entry;
}

int closedir(DIR *directory) { return free(directory), 0; }
