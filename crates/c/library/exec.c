/* An exec starts another of the program's files, or one of five small tools. */

static int __complain(const char *tool, const char *path) {
    dprintf(2, "%s: %s: %s\n", tool, path, strerror(errno));
    return 1;
}

static int __is_option(const char *word) { return word && word[0] == '-' && word[1]; }

static int __echo(int count, char **words) {
    int ends_line = !words[1] || strcmp(words[1], "-n");
    char *text = __text("");
    for (int place = 2 - ends_line; place < count; place++) text = __text("%s%s%s", text, words[place], place + 1 < count ? " " : "");
    return dprintf(1, ends_line ? "%s\n" : "%s", text) < 0;
}

/* NULL and "-" are standard input. */
static int __open_input(const char *path) { return path && strcmp(path, "-") ? open(path, O_RDONLY) : 0; }

static int __cat(int count, char **words) {
    int status = 0;
    for (int place = 1; place == 1 || place < count; place++) {
        int descriptor = __open_input(words[place]);
        char *data = NULL;
        while (descriptor >= 0 && __native_size(data = __read_some(descriptor, 1 << 17)))
            if (__write_all(1, data, __native_size(data)) < 0) return 1;
        if (!data) status = __complain("cat", words[place] ?: "-");
    }
    return status;
}

static int __wc(int count, char **words) {
    char *options = __text(""), *paths[count];
    int files = 0, status = 0, width = 1;
    for (int place = 1; place < count; place++) {
        if (__is_option(words[place])) options = __text("%s%s", options, words[place] + 1);
        else paths[files++] = words[place];
    }
    paths[files] = NULL;
    /* Lines, words and bytes, for each input and then for all. One that cannot be read has -1 lines. */
    int rows = files ?: 1;
    long counts[rows + 1][3];
    memset(counts, 0, sizeof counts);
    for (int row = 0; row < rows; row++) {
        int descriptor = __open_input(paths[row]), is_in_word = 0;
        char *data = NULL;
        while (descriptor >= 0 && __native_size(data = __read_some(descriptor, 1 << 17))) {
            for (size_t at = 0; at < __native_size(data); is_in_word = !isspace(data[at++])) {
                int adds[] = {data[at] == '\n', !is_in_word && !isspace(data[at]), 1};
                for (int column = 0; column < 3; column++) counts[row][column] += adds[column], counts[rows][column] += adds[column];
            }
        }
        struct stat file;
        if (!data) status = __complain("wc", paths[row] ?: "-"), counts[row][0] = -1;
        else if (fstat(descriptor, &file) || !S_ISREG(file.st_mode)) width = 7;
    }
    /* As GNU's does, it makes room for the largest count that the sizes allow. */
    if (width < __length(__text("%ld", counts[rows][2]))) width = __length(__text("%ld", counts[rows][2]));
    if (strlen(options) == 1 && files < 2) width = 1;
    for (int row = 0; row < rows + (files > 1); row++) {
        char *line = __text("");
        for (int column = 0; column < 3; column++)
            if (!*options || strchr(options, "lwc"[column])) line = __text("%s %*ld", line, width, counts[row][column]);
        if (counts[row][0] >= 0) dprintf(1, files ? "%s %s\n" : "%s\n", line + 1, row < files ? paths[row] : "total");
    }
    return status;
}

static int __true(void) { return 0; }
static int __false(void) { return 1; }

struct tool { const char *name, *options; void *main; };

/* One with no name, if there is none. */
static const struct tool *__tool_called(const char *name) {
    static const struct tool tools[] = {
        {"echo", "n", __echo}, {"cat", "", __cat}, {"wc", "lwc", __wc}, {"true", "", __true}, {"false", "", __false}, {0},
    };
    const struct tool *tool = tools;
    while (tool->name && strcmp(tool->name, name)) tool++;
    return tool;
}

/* `name` is a tool's, or a slash and the path of a file without its `.c`. */
static void *__program_called(const char *name) { return __tool_called(name)->main ?: __native_hook(name, 0); }

static int __has_unknown_option(const char *name, char *const *words) {
    const struct tool *tool = __tool_called(name);
    for (words += *words != NULL; tool->name && *words; words++)
        if (__is_option(*words) && (*words)[1 + strspn(*words + 1, tool->options)]) return 1;
    return 0;
}

static int __replace_with(const char *path, char *const *words, int searches) {
    char *name = strrchr(path = PATH(path), '/');
    int is_installed = name ? !strncmp(path, "/bin/", 5) || !strncmp(path, "/usr/bin/", 9) : searches;
    name = is_installed ? (name ? name + 1 : (char *)path) : __text("/%s", path + (strncmp(path, "./", 2) ? 0 : 2));
    if (!*name || !__program_called(name) || __has_unknown_option(name, words)) {
        char *command = __text("%s", path);
        for (int place = 1; words[0] && words[place]; place++) command = __text("%s %s", command, words[place]);
        __native_fail(UNSUPPORTED, __text("running '%s' is not supported in Tessera. An exec can start echo, cat, wc, true, false, or a file of the program", command));
    }
    FILE all = {0};
    int line = __native_line();
    __append(&all, (char *)&line, sizeof line);
    for (char *word = name; word; word = *words ? PATH(*words++) : NULL) __append(&all, word, strlen(word) + 1);
    __guard_ending(0);
    __sys_begin_exec();
    __sys_exec(all.pending, all.pending_size);
}

/* `all` has the line of the call, at which a tool is shown, then the program's name and its words, each with its NUL. */
void __exec(void *unused, char *all) {
    char **words = alloca((__native_size(all) + 1) * sizeof *words), *name = all + sizeof(int);
    int count = 0;
    for (char *word = name + strlen(name) + 1; word < all + __native_size(all); word += strlen(word) + 1) words[count++] = PATH(word);
    words[count] = NULL;
    int (*main)(int, char **, char **) = __program_called(name);
    __note_company();
    __native_set_home(main, *(int *)all);
    if (*name != '/') _exit(main(count, words, environ));
    __run_main(main, count, __native_snapshot(words, (count + 1) * sizeof *words));
}

static char **__words_in(const char *first, va_list list) {
    FILE words = {0};
    for (const char *word = first; __append(&words, (char *)&word, sizeof word), word;) word = va_arg(list, char *);
    return (char **)words.pending;
}

int execv(const char *path, char *const *words) { return __replace_with(path, words, 0); }
int execvp(const char *path, char *const *words) { return __replace_with(path, words, 1); }
int execl(const char *path, const char *first, ...) { WITH_LIST(first); return execv(path, __words_in(first, list)); }
int execlp(const char *path, const char *first, ...) { WITH_LIST(first); return execvp(path, __words_in(first, list)); }

int execve(const char *path, char *const *words, char *const *variables) {
    if (variables && *variables) __tessera_unsupported("an environment");
    return execv(path, words);
}
