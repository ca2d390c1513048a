/** The names that Tessera adds to Python, with their signatures. Their help is in `i18n`. */

export const SYSTEM_CALLS = {
  sys_sched: '()',
  sys_spawn: '(f, *args)',
  sys_fork: '()',
  sys_choose: '(items)',
  sys_read: '()',
  sys_write: '(*args)',
  sys_bread: '(key)',
  sys_bwrite: '(key, value)',
  sys_sync: '()',
  sys_crash: '()',
  sys_exec: '(f, *args)',
  sys_exit: '(status)',
  sys_wait: '()',
  sys_getpid: '()',
  sys_join: '()',
  sys_pipe: '(capacity)',
  sys_fence: '()',
  sys_symbolic: '(name, low, high)',
  sys_trap: '(handler)',
  interrupts_off: '()',
  atomic: '()',
} as const;

export const DECORATORS = ['invariant', 'at_end', 'reachable', 'always_eventually', 'daemon'] as const;

export type SystemCall = keyof typeof SYSTEM_CALLS;
export type Decorator = (typeof DECORATORS)[number];

export const isSystemCall = (name: string): name is SystemCall => Object.hasOwn(SYSTEM_CALLS, name);
export const isDecorator = (name: string): name is Decorator => DECORATORS.includes(name as Decorator);
