/* lost-update.py for SPIN, with the same state graph once the threads exist:
   one transition runs one thread to its next sys_sched(), and the running thread is part of the state.
     spin -DN=3 -DT=4 -o1 -o2 -o3 -a lost-update.pml
     cc -O2 -w -DSAFETY -DNOREDUCE -DNOFAIR -DNOBOUNDCHECK -o pan pan.c && ./pan -E -w24 */
byte total, current;
byte phase[T];  /* 0 not started, 1 has read, 2 has written, 3 finished */
byte round[T];
byte seen[T];

#define STEP(t) d_step { t < T && phase[t] != 3 -> current = t + 1; \
  if \
  :: phase[t] == 0 -> seen[t] = total; phase[t] = 1 \
  :: phase[t] == 1 -> total = seen[t] + 1; phase[t] = 2 \
  :: phase[t] == 2 && round[t] + 1 < N -> round[t]++; seen[t] = total; phase[t] = 1 \
  :: else -> phase[t] = 3; round[t] = 0; seen[t] = 0 \
  fi }

active proctype scheduler() {
  do
  :: STEP(0)
  :: STEP(1)
#if T > 2
  :: STEP(2)
#endif
#if T > 3
  :: STEP(3)
#endif
#if T > 4
  :: STEP(4)
#endif
  od
}
