extern char *optarg;
extern int optind, opterr, optopt;
int getopt(int, char *const *, const char *);
struct option { const char *name; int has_arg, *flag, val; };
int getopt_long(int, char *const *, const char *, const struct option *, int *);
#define no_argument 0
#define required_argument 1
#define optional_argument 2
