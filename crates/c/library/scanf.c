/* One conversion's text so far, and how much more it may take. */
struct scan { FILE *stream, taken; size_t room; long count; };

static int __accept_if(struct scan *scan, int is_wanted) {
    if (!is_wanted || !scan->room || __peek(scan->stream) == EOF) return 0;
    char letter = __take(scan->stream);
    __append(&scan->taken, &letter, 1);
    scan->room--, scan->count++;
    return 1;
}

static int __accept(struct scan *scan, const char *letters) {
    return scan->room && __accept_if(scan, __peek(scan->stream) > 0 && strchr(letters, __peek(scan->stream)));
}

static void __skip_blanks(struct scan *scan) {
    while (isspace(__peek(scan->stream))) __take(scan->stream), scan->count++;
}

/* `set` follows the `[` of a conversion, and `end` is its `]`. */
static int __is_in_set(int letter, const unsigned char *set, const unsigned char *end) {
    int is_negated = *set == '^', is_listed = 0;
    for (set += is_negated; set < end; set++) {
        int is_range = set + 2 < end && set[1] == '-';
        is_listed |= is_range ? set[0] <= letter && letter <= set[2] : *set == letter;
        set += 2 * is_range;
    }
    return is_listed != is_negated;
}

/* These two say whether there was a digit. */
static int __scan_integer(struct scan *scan, int base) {
    __accept(scan, "+-");
    int has_digit = __accept(scan, "0");
    if (has_digit && (base == 0 || base == 16) && __accept(scan, "xX")) base = 16;
    if (base == 0) base = has_digit ? 8 : 10;
    while (scan->room && __accept_if(scan, __digit(__peek(scan->stream)) < base)) has_digit = 1;
    return has_digit;
}

static int __scan_float(struct scan *scan) {
    int has_digit = __scan_integer(scan, 10);
    if (__accept(scan, "."))
        while (__accept(scan, "0123456789")) has_digit = 1;
    if (has_digit && __accept(scan, "eE")) __scan_integer(scan, 10);
    return has_digit;
}

static int __scan(FILE *stream, const char *format, va_list list) {
    struct scan scan = {stream};
    int stored = 0;
    for (char *at = __native_string(format, WHOLE); *at; at++) {
        if (isspace(*at)) {
            __skip_blanks(&scan);
            continue;
        } else if (*at != '%' || *++at == '%') {
            if (*at == '%') __skip_blanks(&scan);
            if (__peek(stream) != (unsigned char)*at) return stored || __peek(stream) != EOF ? stored : EOF;
            __take(stream), scan.count++;
            continue;
        }
        int is_kept = *at != '*', size = sizeof(int), is_good = 1;
        scan.room = strtol(at + !is_kept, &at, 10) ?: WHOLE;
        scan.taken = (FILE){0};
        for (; *at && strchr("hlLqjzt", *at); at++) size = *at == 'h' ? size / 2 : sizeof(long);
        char kind = *at;
        int base = kind == 'i' ? 0 : kind == 'o' ? 8 : tolower(kind) == 'x' ? 16 : 10;
        if (!kind || !strchr("diuoxXaefgEFGsc[n", kind)) __tessera_unsupported(__text("%%%c in scanf", kind));
        if (!strchr("c[n", kind)) __skip_blanks(&scan);
        if (kind != 'n' && __peek(stream) == EOF) return stored ? stored : EOF;

        if (strchr("diuoxX", kind)) is_good = __scan_integer(&scan, base);
        else if (strchr("aefgEFG", kind)) is_good = __scan_float(&scan);
        else if (kind != 'n') {
            char *set = at + 1;
            if (kind == '[') at = strchr(set + 1 + (*set == '^'), ']');
            if (kind == 'c' && scan.room == WHOLE) scan.room = 1;
            while (scan.room && __accept_if(&scan, kind == 'c' || (kind == 's' ? !isspace(__peek(stream)) : __is_in_set(__peek(stream), set, at)))) {}
            is_good = scan.taken.pending_size > 0;
        }
        if (!is_good) return stored;
        if (!is_kept) continue;

        size_t length = scan.taken.pending_size;
        __append(&scan.taken, "", 1);
        void *target = va_arg(list, void *);
        char *text = scan.taken.pending;
        if (strchr("sc[", kind)) memcpy(target, text, length + (kind != 'c'));
        else if (strchr("diuoxXn", kind)) memcpy(target, &(long){kind == 'n' ? scan.count : strtoul(text, NULL, base)}, size);
        else if (size == sizeof(double)) *(double *)target = atof(text);
        else *(float *)target = atof(text);
        stored += kind != 'n';
    }
    return stored;
}

int scanf(const char *format, ...) { WITH_LIST(format); return __sys_switch(), __scan(stdin, format, list); }
int fscanf(FILE *stream, const char *format, ...) { WITH_LIST(format); return __sys_switch(), __scan(stream, format, list); }

int sscanf(const char *text, const char *format, ...) {
    WITH_LIST(format);
    char *copy = __native_string(text, WHOLE);
    return __scan(&(FILE){-1, .reads = 1, .ahead = __native_snapshot(copy, __length(copy))}, format, list);
}
