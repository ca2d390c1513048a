/* What Tessera has beyond POSIX. docs/c.md describes each. */
#define TESSERA_INVARIANT __attribute__((section("tessera.invariant")))
#define TESSERA_AT_END __attribute__((section("tessera.at_end")))
#define TESSERA_REACHABLE __attribute__((section("tessera.reachable")))
#define TESSERA_ALWAYS_EVENTUALLY __attribute__((section("tessera.always_eventually")))
#define TESSERA_DAEMON __attribute__((section("tessera.daemon")))

/* Each goes before a block, which any jump may leave. */
#define __TESSERA_BLOCK(enter, leave) for (int __cinrs_once __attribute__((cleanup(leave))) = enter(); __cinrs_once; __cinrs_once = 0)
#define TESSERA_ATOMIC __TESSERA_BLOCK(__atomic_on, __atomic_off)
#define TESSERA_INTERRUPTS_OFF __TESSERA_BLOCK(__traps_off, __traps_on)
int __atomic_on(void), __traps_off(void);
void __atomic_off(int *), __traps_on(int *);

int sys_choose(int count);
void sys_sched(void), sys_fence(void), sys_trap(void (*handler)(void));
long sys_bread(long key);
void sys_bwrite(long key, long value), sys_sync(void);
