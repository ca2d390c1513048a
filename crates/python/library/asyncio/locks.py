
# Locks and their kin. Each waiter has a future, and they are woken in order of arrival.


class _Primitive:
    _loop = None

    def _join(self, waiters: list) -> Future:
        loop = get_running_loop()
        if self._loop is None:
            self._loop = loop
        elif self._loop is not loop:
            raise RuntimeError(f'{self!r} is bound to a different event loop')
        waiters.append(loop.create_future())
        return waiters[-1]

    def _describe(self, state: str) -> str:
        return f'<{type(self).__name__} [{state}' + (f', waiters:{len(self._waiters)}]>' if self._waiters else ']>')


async def _leave_when_woken(waiters: list, waiter: Future) -> None:
    try:
        await waiter
    finally:
        if waiter in waiters:
            waiters.remove(waiter)


def _first_asleep(waiters: list) -> Future | None:
    for waiter in waiters:
        if not waiter.done():
            return waiter
    return None


def _has_claims(waiters: list) -> bool:
    return not all([waiter.cancelled() for waiter in waiters])


class _Guard(_Primitive):
    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *details: object) -> None:
        self.release()


class Lock(_Guard):
    def __init__(self) -> None:
        self._locked, self._waiters = False, []

    def __repr__(self) -> str:
        return self._describe('locked' if self._locked else 'unlocked')

    def locked(self) -> bool:
        return self._locked

    def _offer(self) -> None:
        if self._waiters and not self._locked:
            _wake(self._waiters[0])

    async def acquire(self) -> bool:
        if self._locked or _has_claims(self._waiters):
            try:
                await _leave_when_woken(self._waiters, self._join(self._waiters))
            except CancelledError:
                self._offer()
                raise
        self._locked = True
        return True

    def release(self) -> None:
        if not self._locked:
            raise RuntimeError('Lock is not acquired.')
        self._locked = False
        self._offer()


class Event(_Primitive):
    def __init__(self) -> None:
        self._value, self._waiters = False, []

    def __repr__(self) -> str:
        return self._describe('set' if self._value else 'unset')

    def is_set(self) -> bool:
        return self._value

    def set(self) -> None:
        self._value = True
        for waiter in self._waiters:
            _wake(waiter)

    def clear(self) -> None:
        self._value = False

    async def wait(self) -> bool:
        if not self._value:
            await _leave_when_woken(self._waiters, self._join(self._waiters))
        return True


class Condition(_Guard):
    def __init__(self, lock: Lock = None) -> None:
        self._lock, self._waiters = Lock() if lock is None else lock, []

    def __repr__(self) -> str:
        return self._describe('locked' if self.locked() else 'unlocked')

    def locked(self) -> bool:
        return self._lock.locked()

    def acquire(self) -> Coroutine:
        return self._lock.acquire()

    def release(self) -> None:
        self._lock.release()

    def _require_lock(self, action: str) -> None:
        if not self.locked():
            raise RuntimeError(f'cannot {action} on un-acquired lock')

    async def _retake(self) -> None:
        """A cancellation waits until the lock is held again."""
        is_cancelled = is_held = False
        while not is_held:
            try:
                is_held = await self.acquire()
            except CancelledError:
                is_cancelled = True
        if is_cancelled:
            raise CancelledError

    async def wait(self) -> bool:
        self._require_lock('wait')
        self.release()
        try:
            await _leave_when_woken(self._waiters, self._join(self._waiters))
        finally:
            await self._retake()
        return True

    async def wait_for(self, predicate: Callable) -> object:
        while not (result := predicate()):
            await self.wait()
        return result

    def notify(self, n: int = 1) -> None:
        self._require_lock('notify')
        for waiter in [waiter for waiter in self._waiters if not waiter.done()][:max(n, 0)]:
            _wake(waiter)

    def notify_all(self) -> None:
        self.notify(len(self._waiters))


class Semaphore(_Guard):
    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError('Semaphore initial value must be >= 0')
        self._value, self._waiters = value, []

    def __repr__(self) -> str:
        return self._describe('locked' if self.locked() else f'unlocked, value:{self._value}')

    def locked(self) -> bool:
        return self._value == 0 or _has_claims(self._waiters)

    def _hand_over(self) -> None:
        """A waiter has its permit from the moment that it is woken."""
        waiter = _first_asleep(self._waiters)
        if waiter is not None:
            self._value -= 1
            _wake(waiter)

    async def acquire(self) -> bool:
        if not self.locked():
            self._value -= 1
            return True
        waiter = self._join(self._waiters)
        try:
            await _leave_when_woken(self._waiters, waiter)
        except CancelledError:
            if not waiter.cancelled():
                Semaphore.release(self)
            raise
        if self._value > 0:
            self._hand_over()
        return True

    def release(self) -> None:
        self._value += 1
        self._hand_over()


class BoundedSemaphore(Semaphore):
    def __init__(self, value: int = 1) -> None:
        Semaphore.__init__(self, value)
        self._bound_value = value

    def release(self) -> None:
        if self._value >= self._bound_value:
            raise ValueError('BoundedSemaphore released too many times')
        Semaphore.release(self)


class Barrier:
    __lacks__ = 'parties'

    def __init__(self, parties: int) -> None:
        if parties < 1:
            raise ValueError('parties must be > 0')
        self.parties, self._changes, self._phase, self._inside = parties, Condition(), 'filling', 0

    def __repr__(self) -> str:
        return f'<Barrier [{self._phase}, waiters:{self.n_waiting}/{self.parties}]>'

    @property
    def n_waiting(self) -> int:
        return self._inside if self._phase == 'filling' else 0

    @property
    def broken(self) -> bool:
        return self._phase == 'broken'

    def _enter(self, phase: str) -> None:
        self._phase = phase
        self._changes.notify_all()

    async def wait(self) -> int:
        async with self._changes:
            while self._phase in ('draining', 'resetting'):
                await self._changes.wait()
            if self.broken:
                raise BrokenBarrierError('Barrier aborted')
            place = self._inside
            self._inside += 1
            try:
                if self._inside == self.parties:
                    self._enter('draining')
                while self._phase == 'filling':
                    await self._changes.wait()
                if self._phase != 'draining':
                    raise BrokenBarrierError('Abort or reset of barrier')
                return place
            finally:
                self._inside -= 1
                if not self._inside:
                    self._enter('broken' if self.broken else 'filling')

    async def reset(self) -> None:
        async with self._changes:
            self._enter('resetting' if self._inside else 'filling')

    async def abort(self) -> None:
        async with self._changes:
            self._enter('broken')

    async def __aenter__(self) -> int:
        return await self.wait()

    async def __aexit__(self, *details: object) -> None:
        pass
