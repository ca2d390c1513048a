/* filter-lock.py for SPIN, with the same state graph once the threads exist. See lost-update.pml. */
byte current, inside, turns;
byte level[T], victim[T];
byte phase[T];   /* 0 not started, 1 has set its level, 2 about to look at a rival, 3 spinning, 4 inside */
byte trying[T];  /* the local `level` */
byte other[T];   /* the local `other` plus one, or 0 before it is set */

#define CLIMB(t, to) trying[t] = to; level[t] = trying[t]; phase[t] = 1
#define STEP(t) d_step { current = t + 1; \
  if \
  :: phase[t] == 0 -> CLIMB(t, 1) \
  :: phase[t] == 1 -> victim[trying[t]] = t; other[t] = (t == 0 -> 2 : 1); phase[t] = 2 \
  :: phase[t] == 4 -> turns = (turns + 1) % N; inside--; CLIMB(t, 1) \
  :: else -> \
     if \
     :: level[other[t] - 1] >= trying[t] && victim[trying[t]] == t -> phase[t] = 3 \
     :: else -> other[t] = other[t] + (other[t] == t -> 2 : 1); \
        if \
        :: other[t] <= T -> phase[t] = 2 \
        :: other[t] > T && trying[t] + 1 < T -> other[t] = T; CLIMB(t, trying[t] + 1) \
        :: else -> other[t] = T; inside++; assert(inside == 1); phase[t] = 4 \
        fi \
     fi \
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
