/* philosophers.py for SPIN, with the same state graph once the threads exist. See lost-update.pml. */
byte current;
bool taken[T];
byte phase[T];  /* 0 not started, 1 waits for the first fork, 2 has it, 3 waits for the second, 4 eats, 5 thinks */

#define FIRST(t) (t + 1 < T -> t : 0)
#define SECOND(t) (t + 1 < T -> t + 1 : t)
#define TAKE(t, fork, waiting) if :: taken[fork] -> phase[t] = waiting :: else -> taken[fork] = 1; phase[t] = waiting + 1 fi
#define STEP(t) d_step { current = t + 1; \
  if \
  :: phase[t] == 2 || phase[t] == 3 -> TAKE(t, SECOND(t), 3) \
  :: phase[t] == 4 -> taken[FIRST(t)] = 0; taken[SECOND(t)] = 0; phase[t] = 5 \
  :: else -> TAKE(t, FIRST(t), 1) \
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
#if T > 5
  :: STEP(5)
#endif
#if T > 6
  :: STEP(6)
#endif
#if T > 7
  :: STEP(7)
#endif
  od
}
