void __fence(void) { __sys_fence(); }
/* Stores keep their order anyway, except under `pso`. */
void __store_fence(void) { if (__native_setting("reorders")) __sys_fence(); }

int __atomic_on(void) { return __native_is_submitted() || (__sys_switch(), __sys_mask(1), 1); }
void __atomic_off(int *unused) { if (!__native_is_submitted()) __sys_mask(0); }
int __traps_off(void) { return __sys_switch(), __sys_mask_traps(1), 1; }
void __traps_on(int *unused) { __sys_mask_traps(0); }

int sys_choose(int count) { return __draw_below(count); }
void sys_sched(void) { __sys_yield(); }
void sys_fence(void) { __sys_fence(); }
void sys_trap(void (*handler)(void)) { __sys_trap(), __trap = handler; }
long sys_bread(long key) { return __sys_block_read(key); }
void sys_bwrite(long key, long value) { __sys_switch(), __sys_block_write(key, value); }
void sys_sync(void) { __sys_sync(); }
