#include <alloca.h>
#include <sys/types.h>
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
typedef struct { int quot, rem; } div_t;
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), *aligned_alloc(size_t, size_t);
int posix_memalign(void **, size_t, size_t);
void free(void *), exit(int), _Exit(int), abort(void);
int atexit(void (*)(void)), system(const char *);
char *getenv(const char *);
int atoi(const char *), abs(int);
long atol(const char *), strtol(const char *, char **, int), labs(long);
long long atoll(const char *), strtoll(const char *, char **, int), llabs(long long);
unsigned long strtoul(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
double atof(const char *), strtod(const char *, char **), drand48(void);
float strtof(const char *, char **);
div_t div(int, int);
int rand(void), rand_r(unsigned *);
long random(void), lrand48(void);
void srand(unsigned), srandom(unsigned), srand48(long);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
