/* Each reads a whole string in one access, by taking a copy of it. */

void *memcpy(void *target, const void *source, size_t size) { return __native_copy(target, source, size); }
void *memmove(void *target, const void *source, size_t size) { return __native_copy(target, source, size); }
void *memset(void *target, int byte, size_t size) { return __native_fill(target, byte, size); }
void bzero(void *target, size_t size) { __native_fill(target, 0, size); }
void bcopy(const void *source, void *target, size_t size) { __native_copy(target, source, size); }
size_t strnlen(const char *text, size_t most) { return __length(__native_string(text, most)); }
size_t strlen(const char *text) { return strnlen(text, WHOLE); }

int memcmp(const void *left, const void *right, size_t size) {
    unsigned char *one = __native_snapshot(left, size), *other = __native_snapshot(right, size);
    for (size_t at = 0; at < size; at++)
        if (one[at] != other[at]) return one[at] - other[at];
    return 0;
}

void *memchr(const void *bytes, int byte, size_t size) {
    for (const unsigned char *at = bytes; size--; at++)
        if (*at == (unsigned char)byte) return (void *)at;
    return NULL;
}

static int __compare(const char *left, const char *right, size_t most, int ignores_case) {
    unsigned char *one = __native_string(left, most), *other = __native_string(right, most);
    for (;; one++, other++) {
        int difference = ignores_case ? tolower(*one) - tolower(*other) : *one - *other;
        if (difference || !*one) return difference;
    }
}

int strcmp(const char *left, const char *right) { return __compare(left, right, WHOLE, 0); }
int strncmp(const char *left, const char *right, size_t most) { return __compare(left, right, most, 0); }
int strcasecmp(const char *left, const char *right) { return __compare(left, right, WHOLE, 1); }
int strncasecmp(const char *left, const char *right, size_t most) { return __compare(left, right, most, 1); }

static char *__copy_string(char *target, const char *temporary) { return memcpy(target, temporary, __native_size(temporary)); }

char *strcpy(char *target, const char *source) { return __copy_string(target, __native_string(source, WHOLE)); }
char *strcat(char *target, const char *source) { return strncat(target, source, WHOLE); }
char *strdup(const char *text) { return strndup(text, WHOLE); }

char *strncat(char *target, const char *source, size_t most) {
    __copy_string(target + strlen(target), __native_string(source, most));
    return target;
}

char *strncpy(char *target, const char *source, size_t size) {
    char *text = __native_string(source, size), *padded = memset(alloca(size), 0, size);
    return memcpy(target, memcpy(padded, text, __length(text)), size);
}

char *strndup(const char *text, size_t most) {
    char *copy = __native_string(text, most);
    return __copy_string(malloc(__native_size(copy)), copy);
}

char *strchr(const char *text, int letter) {
    char *copy = __native_string(text, WHOLE), *found = memchr(copy, letter, __native_size(copy));
    return found ? (char *)text + (found - copy) : NULL;
}

char *strrchr(const char *text, int letter) {
    char *copy = __native_string(text, WHOLE);
    for (size_t at = __native_size(copy); at--;)
        if (copy[at] == (char)letter) return (char *)text + at;
    return NULL;
}

char *strstr(const char *text, const char *part) {
    char *copy = __native_string(text, WHOLE), *wanted = __native_string(part, WHOLE);
    for (size_t at = 0; at + __length(wanted) <= __length(copy); at++)
        if (!memcmp(copy + at, wanted, __length(wanted))) return (char *)text + at;
    return NULL;
}

static size_t __span(const char *text, const char *letters, int are_wanted) {
    char *copy = __native_string(text, WHOLE), *set = __native_string(letters, WHOLE);
    size_t length = 0;
    while (copy[length] && !memchr(set, copy[length], __length(set)) != are_wanted) length++;
    return length;
}

size_t strspn(const char *text, const char *letters) { return __span(text, letters, 1); }
size_t strcspn(const char *text, const char *letters) { return __span(text, letters, 0); }

char *strpbrk(const char *text, const char *letters) {
    text += strcspn(text, letters);
    return *text ? (char *)text : NULL;
}

char *strsep(char **rest, const char *gaps) {
    char *word = *rest, *gap = word ? strpbrk(word, gaps) : NULL;
    if (gap) *gap++ = 0;
    *rest = gap;
    return word;
}

char *strtok_r(char *text, const char *gaps, char **rest) {
    if (!text && !(text = *rest)) return NULL;
    *rest = text += strspn(text, gaps);
    return *text ? strsep(rest, gaps) : NULL;
}

char *strtok(char *text, const char *gaps) {
    static char *strtok_position;
    return strtok_r(text, gaps, &strtok_position);
}

char *strerror(int error) {
    switch (error) {
    case 0: return "Success";
    case EPERM: return "Operation not permitted";
    case ENOENT: return "No such file or directory";
    case ESRCH: return "No such process";
    case EINTR: return "Interrupted system call";
    case EIO: return "Input/output error";
    case EBADF: return "Bad file descriptor";
    case ECHILD: return "No child processes";
    case EAGAIN: return "Resource temporarily unavailable";
    case ENOMEM: return "Cannot allocate memory";
    case EACCES: return "Permission denied";
    case EBUSY: return "Device or resource busy";
    case EEXIST: return "File exists";
    case ENOTDIR: return "Not a directory";
    case EISDIR: return "Is a directory";
    case EINVAL: return "Invalid argument";
    case ESPIPE: return "Illegal seek";
    case EPIPE: return "Broken pipe";
    case EDOM: return "Numerical argument out of domain";
    case ERANGE: return "Numerical result out of range";
    case EDEADLK: return "Resource deadlock avoided";
    case ENAMETOOLONG: return "File name too long";
    case ENOTEMPTY: return "Directory not empty";
    case ELOOP: return "Too many levels of symbolic links";
    case ETIMEDOUT: return "Connection timed out";
    default: __tessera_unsupported(__text("strerror(%d)", error));
    }
}

int isdigit(int letter) { return letter >= '0' && letter <= '9'; }
int isupper(int letter) { return letter >= 'A' && letter <= 'Z'; }
int islower(int letter) { return letter >= 'a' && letter <= 'z'; }
int isalpha(int letter) { return isupper(letter) || islower(letter); }
int isalnum(int letter) { return isalpha(letter) || isdigit(letter); }
int isxdigit(int letter) { return isdigit(letter) || (tolower(letter) >= 'a' && tolower(letter) <= 'f'); }
int isblank(int letter) { return letter == ' ' || letter == '\t'; }
int isspace(int letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }
int isprint(int letter) { return letter >= ' ' && letter <= '~'; }
int isgraph(int letter) { return isprint(letter) && letter != ' '; }
int ispunct(int letter) { return isgraph(letter) && !isalnum(letter); }
int iscntrl(int letter) { return letter >= 0 && letter < 128 && !isprint(letter); }
int tolower(int letter) { return isupper(letter) ? letter + 'a' - 'A' : letter; }
int toupper(int letter) { return islower(letter) ? letter - 'a' + 'A' : letter; }
