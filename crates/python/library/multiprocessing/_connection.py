# A message takes its room in a pipe of the kernel, which knows who has each end open. Its content waits in a mailbox.
import os
from _mailbox import Mailbox
from _pickling import dumps, loads
from _process import close_dropped_connections, family

_PIPE_BYTES, _SOCKET_BYTES = 65536, 212992


class Connection:
    __lacks__ = 'fileno recv_bytes recv_bytes_into send_bytes'
    __unshared__ = True
    _descriptors = ()

    def __init__(self, incoming: tuple | None, outgoing: tuple | None) -> None:
        """Each is a descriptor and a mailbox."""
        self._incoming, self._outgoing, self.readable, self.writable = incoming, outgoing, bool(incoming), bool(outgoing)
        self._descriptors = tuple([way[0] for way in (incoming, outgoing) if way])
        family().connections.append(self)

    @property
    def closed(self) -> bool:
        return not self._descriptors

    def _usable(self, way: tuple | None, other_use: str) -> tuple:
        if self.closed or not way:
            raise OSError('handle is closed' if self.closed else f'connection is {other_use}-only')
        close_dropped_connections()
        return way

    def send(self, obj: object) -> None:
        (descriptor, mailbox), message = self._usable(self._outgoing, 'read'), dumps(obj)
        written = _checked(_write_some(descriptor, bytes(message[0]), message[0] if message[0] <= _PIPE_BUF else 1))
        mailbox._add(message)
        if written < message[0]:
            os.write(descriptor, bytes(message[0] - written))

    def recv(self) -> object:
        descriptor, mailbox = self._usable(self._incoming, 'write')
        _poll(descriptor, False)
        if not mailbox._messages():
            if _masked(os.read, descriptor, 1):
                _unsupported('two readers of one connection within a large message')
            raise EOFError
        message = mailbox._pop()
        left = message[0]
        while left:
            count = len(_masked(os.read, descriptor, left))
            if not count:
                raise OSError('got end of file during message')
            left -= count
        return loads(message)

    def poll(self, timeout: float | None = 0.0) -> bool:
        return _timed(timeout, _poll, self._usable(self._incoming, 'write')[0], timeout is not None)

    def close(self) -> None:
        _interrupt()
        descriptors, self._descriptors = self._descriptors, ()
        if self in family().connections:
            family().connections.remove(self)
        for descriptor in descriptors:
            _masked(os.close, descriptor)

    def __enter__(self) -> Connection:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _one_way(capacity: int) -> tuple:
    (reader, writer), mailbox = sys_pipe(capacity), Mailbox()
    return (reader, mailbox), (writer, mailbox)


def Pipe(duplex: bool = True) -> tuple:
    reader, writer = _one_way(_SOCKET_BYTES if duplex else _PIPE_BYTES)
    back_reader, back_writer = _one_way(_SOCKET_BYTES) if duplex else (None, None)
    return Connection(reader, back_writer), Connection(back_reader, writer)
