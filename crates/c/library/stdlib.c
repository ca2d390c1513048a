void *malloc(size_t size) { return size > LONG_MAX ? (__fail_with(ENOMEM), NULL) : __native_allocate(size, 0); }
void *aligned_alloc(size_t alignment, size_t size) { return malloc(size); }
void free(void *block) { if (block) __native_free(block); }

void *calloc(size_t count, size_t size) {
    return size && count > LONG_MAX / size ? (__fail_with(ENOMEM), NULL) : __native_allocate(count * size, 1);
}

void *realloc(void *block, size_t size) {
    if (block && !size) return free(block), NULL;
    return block ? __native_reallocate(block, size) : malloc(size);
}

int posix_memalign(void **block, size_t alignment, size_t size) { return (*block = malloc(size)) ? 0 : ENOMEM; }

int abs(int number) { return number < 0 ? -number : number; }
long labs(long number) { return number < 0 ? -number : number; }
long long llabs(long long number) { return labs(number); }
div_t div(int dividend, int divisor) { return (div_t){dividend / divisor, dividend % divisor}; }

static int __digit(int letter) { return isdigit(letter) ? letter - '0' : isalpha(letter) ? tolower(letter) - 'a' + 10 : 99; }

static unsigned long __parse_integer(const char *text, char **end, int base, int is_signed) {
    char *copy = __native_string(text, WHOLE), *at = copy;
    while (isspace(*at)) at++;
    int is_negative = *at == '-', is_too_large = 0;
    at += *at == '-' || *at == '+';
    if ((base == 0 || base == 16) && at[0] == '0' && tolower(at[1]) == 'x' && isxdigit(at[2])) at += 2, base = 16;
    if (base == 0) base = *at == '0' ? 8 : 10;
    char *digits = at;
    unsigned long number = 0, most = is_signed ? (unsigned long)LONG_MAX + is_negative : ULONG_MAX;
    for (; __digit(*at) < base; at++) {
        is_too_large |= number > (most - __digit(*at)) / base;
        number = number * base + __digit(*at);
    }
    if (end) *end = (char *)text + (at == digits ? 0 : at - copy);
    return is_too_large ? (__fail_with(ERANGE), most) : is_negative ? -number : number;
}

long strtol(const char *text, char **end, int base) { return __parse_integer(text, end, base, 1); }
long long strtoll(const char *text, char **end, int base) { return __parse_integer(text, end, base, 1); }
unsigned long strtoul(const char *text, char **end, int base) { return __parse_integer(text, end, base, 0); }
unsigned long long strtoull(const char *text, char **end, int base) { return __parse_integer(text, end, base, 0); }
int atoi(const char *text) { return strtol(text, NULL, 10); }
long atol(const char *text) { return strtol(text, NULL, 10); }
long long atoll(const char *text) { return strtol(text, NULL, 10); }

double strtod(const char *text, char **end) {
    char *copy = __native_string(text, WHOLE), *start = copy + strspn(copy, " \t\n\v\f\r");
    char *digits = start + (*start == '-' || *start == '+'), *at = digits + strspn(digits, "0123456789");
    if (!strncasecmp(digits, "0x", 2)) __tessera_unsupported("reading a float in hexadecimal");
    if (*at == '.') at += 1 + strspn(at + 1, "0123456789");
    if (at == digits || (at == digits + 1 && *digits == '.')) {
        at = !strncasecmp(digits, "infinity", 8) ? digits + 8 : !strncasecmp(digits, "inf", 3) || !strncasecmp(digits, "nan", 3) ? digits + 3 : copy;
    } else if (tolower(*at) == 'e') {
        char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
        if (isdigit(*exponent)) at = exponent + strspn(exponent, "0123456789");
    }
    if (end) *end = (char *)text + (at - copy);
    return at == copy ? 0 : __native_parse_float(__native_string(start, at - start));
}

float strtof(const char *text, char **end) { return strtod(text, end); }
double atof(const char *text) { return strtod(text, NULL); }

/* What `rand() % count` is compiled as. A draw that is cut has the first value, the last, and some between. */
long __draw_below(long count) {
    if (!count) __native_fail(UNDEFINED, "rand() % 0 divides by zero");
    if (count < 0) count = -count;
    if (count > RAND_MAX) count = RAND_MAX + 1L;
    long kept = __native_values_to_draw(count);
    return __sys_choose(kept, count - 1) * (count - 1) / (kept > 1 ? kept - 1 : 1);
}

int rand(void) { return __draw_below(RAND_MAX + 1L); }
int rand_r(unsigned *seed) { return rand(); }
long random(void) { return rand(); }
long lrand48(void) { return rand(); }
double drand48(void) { return rand() / (RAND_MAX + 1.0); }
void srand(unsigned seed) {}
void srandom(unsigned seed) {}
void srand48(long seed) {}

/* A merge sort, as glibc's is, so that equal items come out in the same order. */
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count < 2) return;
    char *left = items, *middle = left + count / 2 * size, *right = middle, *end = left + count * size;
    qsort(left, count / 2, size, compare);
    qsort(right, count - count / 2, size, compare);
    char *merged = alloca(count * size), *next = merged;
    for (; left < middle; next += size) {
        if (right == end || compare(left, right) <= 0) memcpy(next, left, size), left += size;
        else memcpy(next, right, size), right += size;
    }
    memcpy(items, merged, next - merged);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = compare(key, (char *)items + middle * size);
        if (!order) return (char *)items + middle * size;
        if (order < 0) high = middle;
        else low = middle + 1;
    }
    return NULL;
}

void __tessera_assert(long holds, const char *text) {
    if (__native_is_time(holds)) __tessera_unsupported("an assertion about times");
    if (!holds) __native_fail(FAILED_ASSERTION, __text("assert(%s)", text));
}

void abort(void) { __native_fail(FAILED_ASSERTION, "abort()"); }
void __unreachable(void) { __native_fail(UNDEFINED, "it gets to __builtin_unreachable()"); }
