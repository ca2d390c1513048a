from _pickling import Inherited


class Mailbox(Inherited):
    """Plain values that wait in order, for any process. Only waiting for one is a switch point."""

    __unshared__ = True

    def __init__(self) -> None:
        self._cell, self._has_messages = _new_common_handle(), _new_common_handle()
        _store(self._cell, ())

    def __repr__(self) -> str:
        return f'<{type(self).__name__}>'

    def _messages(self) -> tuple:
        return _load(self._cell)

    def _keep(self, messages: tuple) -> None:
        _store(self._cell, messages)
        _set_count(self._has_messages, len(messages) > 0)

    def _add(self, *messages: object) -> None:
        self._keep(self._messages() + messages)

    def _await_message(self, block: bool = True, timeout: float | None = None) -> bool:
        return _timed(timeout if block else None, _wait_while, self._has_messages, 0, not block or timeout is not None, 'get')

    def _pop(self) -> object:
        messages = self._messages()
        self._keep(messages[1:])
        return messages[0]

    def _receive(self) -> object:
        self._await_message()
        return self._pop()
