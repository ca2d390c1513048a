"""Operating system threads, kept between runs because starting one costs as much as a short run."""
import _thread
from collections.abc import Callable


class Carrier:
    """A thread that runs only after another has passed it the baton."""

    def __init__(self) -> None:
        self._baton = _thread.allocate_lock()
        self._baton.acquire()
        self.wake, self.sleep = self._baton.release, self._baton.acquire
        self.ident = _thread.get_ident()
        # Gives the carrier that runs next.
        self.job: Callable[[], Carrier] | None = None

    def serve(self) -> None:
        while True:
            self.sleep()
            self.job().wake()


_carriers = [Carrier()]


def carrier_for(thread: int) -> Carrier:
    """The first is the thread that imported this module."""
    if thread == len(_carriers):
        carrier = Carrier()
        carrier.ident = _thread.start_new_thread(carrier.serve, ())
        _carriers.append(carrier)
    return _carriers[thread]
