/* Each function is one step, as if it held the stream's lock. The buffers are temporaries. */
struct __tessera_stream {
    int descriptor, reads, writes;
    /* As the setting has them. */
    enum { UNDECIDED = -1, UNBUFFERED, BY_LINE, BY_BLOCK } buffering;
    int is_at_end, has_failed;
    char *pending, *ahead;
    size_t pending_size, at;
    FILE *next;
};

#define BLOCK_SIZE 4096
#define TTY_SIZE 1024

static FILE __input = {0, 1, 0}, __output = {1, 0, 1, UNDECIDED}, __error = {2, 0, 1};
FILE *stdin = &__input, *stdout = &__output, *stderr = &__error;
/* Those that the program has opened, the latest first. */
static FILE *__streams;

INTERNAL static void __decide_buffering(FILE *stream) {
    stream->buffering = __is_console(stream->descriptor) ? __native_setting("buffering") : BY_BLOCK;
}

/* No other thread's data may pass what has been taken out of the buffer. */
INTERNAL static int __send(FILE *stream, const char *data, size_t size) {
    __sys_mask(1);
    int has_failed = __write_all(stream->descriptor, data, size) != size;
    __sys_mask(0);
    return has_failed ? (stream->has_failed = 1, EOF) : 0;
}

/* Its room follows from its size alone, so that equal text makes equal states. */
INTERNAL static void __append(FILE *stream, const char *data, size_t size) {
    size_t room = 16;
    while (room < stream->pending_size + size) room *= 2;
    if (size && room > __native_size(stream->pending))
        stream->pending = __native_copy(alloca(room), stream->pending, stream->pending_size);
    __native_copy(stream->pending + stream->pending_size, data, size);
    stream->pending_size += size;
}

INTERNAL static int __send_pending(FILE *stream, size_t size) {
    char *all = __native_snapshot(stream->pending, stream->pending_size);
    stream->pending = NULL, stream->pending_size = 0;
    __append(stream, all + size, __native_size(all) - size);
    return __send(stream, all, size);
}

/* Each print to the console is one step, with or without text, so that a search which forgets the text has the same steps. */
static int __always_writes(FILE *stream) { return stream == &__output && !__native_setting("redirects"); }
static int __has_held_back;

INTERNAL static int __flush(FILE *stream) {
    int writes = __always_writes(stream) ? __has_held_back : stream->pending_size > 0;
    return writes ? __send_pending(stream, stream->pending_size) : 0;
}

INTERNAL static size_t __unread(FILE *stream) { return __native_size(stream->ahead) - stream->at; }

/* How much of the buffer and the new data is to be written now. */
INTERNAL static size_t __due(FILE *stream, const char *data, size_t size) {
    size_t all = stream->pending_size + size, room = stream->buffering == BY_LINE ? TTY_SIZE : BLOCK_SIZE;
    if (stream->buffering == UNBUFFERED) return all;
    while (stream->buffering == BY_LINE && size && data[size - 1] != '\n') size--;
    if (stream->buffering == BY_LINE && size) return stream->pending_size + size;
    return all > room ? all / room * room : 0;
}

INTERNAL static int __put(FILE *stream, const char *data, size_t size) {
    __sys_switch();
    if (!stream->writes) return stream->has_failed = 1, __fail_with(EBADF);
    if (stream->buffering == UNDECIDED) __decide_buffering(stream);
    if (stream->ahead) {
        long unread = __unread(stream);
        stream->ahead = NULL, stream->at = 0;
        __sys_seek(stream->descriptor, -unread, SEEK_CUR);
    }
    size_t due = __due(stream, data, size);
    if (__always_writes(stream)) {
        int may_hold_back = stream->buffering == BY_BLOCK || (stream->buffering == BY_LINE && size && data[size - 1] != '\n');
        if (may_hold_back && !__has_held_back) __has_held_back = 1;
        if (__native_setting("forgets console")) due = size;
    } else if (!due) {
        return __append(stream, data, size), 0;
    }
    if (due == size && !stream->pending_size) return __send(stream, data, size);
    __append(stream, data, size);
    return __send_pending(stream, due);
}

static int __put_text(FILE *stream, const char *temporary) {
    return __put(stream, temporary, __length(temporary)) ? EOF : __length(temporary);
}

INTERNAL static int __flush_all(void) {
    int result = 0;
    for (FILE *stream = __streams; stream; stream = stream->next) result |= __flush(stream);
    return result | __flush(&__error) | __flush(&__output);
}

int fflush(FILE *stream) { return __sys_switch(), stream ? __flush(stream) : __flush_all(); }
int fputs(const char *text, FILE *stream) { return __put_text(stream, __native_string(text, WHOLE)) < 0 ? EOF : 1; }
int puts(const char *text) { return printf("%s\n", text); }
int fputc(int letter, FILE *stream) { return fprintf(stream, "%c", letter) < 0 ? EOF : (unsigned char)letter; }
int putc(int letter, FILE *stream) { return fputc(letter, stream); }
int putchar(int letter) { return fputc(letter, stdout); }
void perror(const char *what) { fprintf(stderr, what && *what ? "%s: %s\n" : "%s%s\n", what ? what : "", strerror(errno)); }

size_t fwrite(const void *items, size_t size, size_t count, FILE *stream) {
    char *data = __native_snapshot(items, size * count);
    return size && !__put(stream, data, size * count) ? count : 0;
}

int vfprintf(FILE *stream, const char *format, va_list list) { return __put_text(stream, __native_format(format, list)); }
int vprintf(const char *format, va_list list) { return vfprintf(stdout, format, list); }
int vsprintf(char *target, const char *format, va_list list) { return vsnprintf(target, WHOLE, format, list); }

int vsnprintf(char *target, size_t size, const char *format, va_list list) {
    char *text = __native_format(format, list);
    if (size <= __length(text) && size) text[size - 1] = 0;
    memcpy(target, text, size <= __length(text) ? size : __native_size(text));
    return __length(text);
}

#define WITH_LIST(last) va_list list; va_start(list, last)
int printf(const char *format, ...) { WITH_LIST(format); return __put_text(stdout, __native_format(format, list)); }
int fprintf(FILE *stream, const char *format, ...) { WITH_LIST(format); return vfprintf(stream, format, list); }
int sprintf(char *target, const char *format, ...) { WITH_LIST(format); return vsprintf(target, format, list); }
int snprintf(char *target, size_t size, const char *format, ...) { WITH_LIST(format); return vsnprintf(target, size, format, list); }
int asprintf(char **target, const char *format, ...) { WITH_LIST(format); return strlen(*target = strdup(__native_format(format, list))); }

int dprintf(int descriptor, const char *format, ...) {
    WITH_LIST(format);
    char *text = __native_format(format, list);
    return __write_all(descriptor, text, __length(text));
}

/* The next byte, which stays. A stream with no descriptor has only what is ahead. */
INTERNAL static int __peek(FILE *stream) {
    if (!stream->reads) return stream->has_failed = 1, __fail_with(EBADF);
    if (!__unread(stream) && stream->descriptor >= 0 && !stream->is_at_end) {
        __flush(stream);
        if (stream == &__input && __output.buffering == BY_LINE) __flush(&__output);
        char *data = __read_some(stream->descriptor, BLOCK_SIZE);
        if (!data) return stream->has_failed = 1, EOF;
        /* Another thread may have read ahead meanwhile. */
        size_t unread = __unread(stream);
        char *all = __native_copy(alloca(unread + __native_size(data)), stream->ahead + stream->at, unread);
        __native_copy(all + unread, data, __native_size(data));
        stream->ahead = all, stream->at = 0;
    }
    return __unread(stream) ? (unsigned char)stream->ahead[stream->at] : (stream->is_at_end = 1, EOF);
}

INTERNAL static int __take(FILE *stream) {
    int byte = __peek(stream);
    stream->at += byte != EOF;
    return byte;
}

/* Up to so many bytes, and up to and with `last`. */
INTERNAL static char *__take_until(FILE *stream, size_t most, int last) {
    FILE taken = {0};
    __sys_switch();
    while (taken.pending_size < most && __peek(stream) != EOF) {
        char *start = stream->ahead + stream->at;
        size_t size = 0, room = most - taken.pending_size < __unread(stream) ? most - taken.pending_size : __unread(stream);
        while (size < room && (unsigned char)start[size++] != last) {}
        __append(&taken, start, size);
        stream->at += size;
        if ((unsigned char)start[size - 1] == last) break;
    }
    __append(&taken, "", 1);
    return __native_snapshot(taken.pending, taken.pending_size);
}

int fgetc(FILE *stream) { return __sys_switch(), __take(stream); }
int getc(FILE *stream) { return fgetc(stream); }
int getchar(void) { return fgetc(stdin); }

INTERNAL int ungetc(int byte, FILE *stream) {
    if (byte == EOF) return EOF;
    __sys_switch();
    char *all = alloca(1 + __unread(stream));
    __native_copy(all + 1, stream->ahead + stream->at, __unread(stream));
    stream->ahead = all, stream->at = stream->is_at_end = 0;
    return (unsigned char)(*all = byte);
}

char *fgets(char *target, int size, FILE *stream) {
    char *line = __take_until(stream, size > 0 ? size - 1 : 0, '\n');
    return __length(line) || size == 1 ? __copy_string(target, line) : NULL;
}

char *gets(char *target) {
    char *line = __take_until(stdin, WHOLE, '\n');
    return __length(line) ? __copy_string(target, __native_string(line, strcspn(line, "\n"))) : NULL;
}

ssize_t getline(char **target, size_t *size, FILE *stream) {
    char *line = __take_until(stream, WHOLE, '\n');
    if (!*target || *size <= __length(line)) *target = realloc(*target, *size = __length(line) + 120);
    return __length(line) ? (__copy_string(*target, line), __length(line)) : -1;
}

size_t fread(void *items, size_t size, size_t count, FILE *stream) {
    char *data = __take_until(stream, size * count, EOF);
    memcpy(items, data, __length(data));
    return size ? __length(data) / size : 0;
}

INTERNAL static FILE *__attach(FILE *stream, int descriptor, const char *mode) {
    int updates = strchr(mode, '+') != NULL;
    *stream = (FILE){descriptor, *mode == 'r' || updates, *mode != 'r' || updates, UNDECIDED, .next = stream->next};
    return stream;
}

INTERNAL FILE *fdopen(int descriptor, const char *mode) {
    if (__sys_examine(descriptor) == FAILED) return NULL;
    FILE *stream = __attach(calloc(1, sizeof *stream), descriptor, mode);
    stream->next = __streams;
    return __streams = stream;
}

static int __open_as(const char *path, const char *mode) {
    int flags = *mode == 'w' ? O_CREAT | O_TRUNC : *mode == 'a' ? O_CREAT | O_APPEND : 0;
    if (!flags && *mode != 'r') return __fail_with(EINVAL);
    flags |= (strchr(mode, '+') ? O_RDWR : flags ? O_WRONLY : O_RDONLY) | (strchr(mode, 'x') ? O_EXCL : 0) | (strchr(mode, 'e') ? O_CLOEXEC : 0);
    int descriptor = open(path, flags);
    if (descriptor >= 0 && (flags & (O_APPEND | O_RDWR)) == O_APPEND) lseek(descriptor, 0, SEEK_END);
    return descriptor;
}

FILE *fopen(const char *path, const char *mode) {
    int descriptor = __open_as(path, mode);
    return descriptor < 0 ? NULL : fdopen(descriptor, mode);
}

INTERNAL FILE *freopen(const char *path, const char *mode, FILE *stream) {
    fflush(stream);
    int descriptor = __open_as(path, mode);
    if (descriptor < 0) return NULL;
    if (descriptor != stream->descriptor) dup2(descriptor, stream->descriptor), close(descriptor);
    return __attach(stream, stream->descriptor, mode);
}

INTERNAL int fclose(FILE *stream) {
    __sys_switch();
    int result = __flush(stream) | close(stream->descriptor);
    stream->reads = stream->writes = 0;
    for (FILE **link = &__streams; *link; link = &(*link)->next)
        if (*link == stream) return *link = stream->next, free(stream), result;
    return result;
}

INTERNAL int fseek(FILE *stream, long offset, int whence) {
    fflush(stream);
    if (lseek(stream->descriptor, offset - (whence == SEEK_CUR ? __unread(stream) : 0), whence) < 0) return -1;
    stream->ahead = NULL, stream->at = stream->is_at_end = 0;
    return 0;
}

INTERNAL long ftell(FILE *stream) {
    long offset = lseek(stream->descriptor, 0, SEEK_CUR);
    return offset < 0 ? -1 : offset + stream->pending_size - __unread(stream);
}

INTERNAL int setvbuf(FILE *stream, char *buffer, int mode, size_t size) {
    fflush(stream);
    stream->buffering = mode == _IONBF ? UNBUFFERED : mode == _IOLBF ? BY_LINE : BY_BLOCK;
    return 0;
}

INTERNAL int feof(FILE *stream) { return __sys_switch(), stream->is_at_end; }
INTERNAL int ferror(FILE *stream) { return __sys_switch(), stream->has_failed; }
INTERNAL void clearerr(FILE *stream) { __sys_switch(), stream->is_at_end = stream->has_failed = 0; }
INTERNAL int fileno(FILE *stream) { return stream->descriptor; }
void rewind(FILE *stream) { fseek(stream, 0, SEEK_SET), clearerr(stream); }
void setbuf(FILE *stream, char *buffer) { setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ); }
void setlinebuf(FILE *stream) { setvbuf(stream, NULL, _IOLBF, 0); }
