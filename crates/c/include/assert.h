void __tessera_assert(long holds, const char *text);
#define static_assert _Static_assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) __tessera_assert(!(condition) == 0, #condition)
#endif
