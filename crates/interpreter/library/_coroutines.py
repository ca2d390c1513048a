# What `async def` gives, and what compiled code calls for `await`, `async for` and `async with`.
# The machine makes a coroutine or an async generator with a plain generator as its `_body`.


def _name_of_body(self: object, name: str) -> str:
    if name not in ('__name__', '__qualname__'):
        raise AttributeError(f'{type(self).__name__!r} object has no attribute {name!r}')
    return getattr(self._body, name)


def _describe_body(self: object) -> str:
    return f'<{type(self).__name__} object {self._body.__qualname__}>'


def _refuse_copy(self: object, memo: dict = None) -> None:
    raise TypeError(f'cannot pickle {type(self).__name__!r} object')


def _unfinished(coroutine: _coroutine) -> Generator:
    if _progress(coroutine._body) == 'finished':
        raise RuntimeError('cannot reuse already awaited coroutine')
    return coroutine._body


class coroutine:
    __module__ = 'builtins'
    __lacks__ = '__del__ cr_await cr_code cr_frame cr_origin cr_running cr_suspended'
    __getattr__, __repr__, __copy__, __deepcopy__ = _name_of_body, _describe_body, _refuse_copy, _refuse_copy

    def __await__(self) -> Generator:
        return _unfinished(self)

    def send(self, value: object, /) -> object:
        return _unfinished(self).send(value)

    def throw(self, /, *exception: object) -> object:
        return _unfinished(self).throw(*exception)

    def close(self) -> None:
        try:
            self._body.throw(GeneratorExit())
        except (GeneratorExit, StopIteration):
            return
        raise RuntimeError('coroutine ignored GeneratorExit')


def _awaited(target: object) -> Iterator:
    """What `await target` delegates to."""
    if type(target) is _coroutine:
        if _progress(target._body) == 'suspended':
            raise RuntimeError('coroutine is being awaited already')
        return _unfinished(target)
    if not hasattr(type(target), '__await__'):
        raise TypeError(f"object {type(target).__name__} can't be used in 'await' expression")
    iterator = type(target).__await__(target)
    if type(iterator) is _coroutine:
        raise TypeError('__await__() returned a coroutine')
    if not hasattr(type(iterator), '__next__'):
        raise TypeError(f'__await__() returned non-iterator of type {type(iterator).__name__!r}')
    return iterator


class _Item:
    """What an async generator yields itself, unlike what its awaits pass up to the event loop."""

    def __init__(self, value: object) -> None:
        self.value = value


class _PassedUp(_Item):
    def __await__(self) -> Generator:
        return (yield self.value)


async def _advance(body: Generator, owner: _async_generator, method: str, given: tuple) -> object:
    """Runs an async generator to its next item. Views follow a task into `body`, so that comes first."""
    if owner.ag_running:
        raise RuntimeError(f"{'anext' if method == 'asend' else method}(): asynchronous generator is already running")
    if method != 'asend' and _progress(body) == 'finished':
        return None
    resume = body.send if method == 'asend' else body.throw
    owner.ag_running = True
    try:
        while True:
            try:
                step = resume(*given)
            except StopIteration:
                break
            except StopAsyncIteration as error:
                raise RuntimeError('async generator raised StopAsyncIteration') from error
            except GeneratorExit:
                if method != 'aclose':
                    raise
                break
            if type(step) is _Item:
                if method == 'aclose':
                    raise RuntimeError('async generator ignored GeneratorExit')
                return step.value
            # How it came here is no part of its state.
            del resume, given
            try:
                resume, given = body.send, (await _PassedUp(step),)
            except BaseException as error:
                resume, given = body.throw, (error,)
    finally:
        del owner.ag_running
    if method != 'aclose':
        raise StopAsyncIteration


class async_generator:
    __module__ = 'builtins'
    __lacks__ = '__class_getitem__ __del__ ag_await ag_code ag_frame'
    __getattr__, __repr__, __copy__, __deepcopy__ = _name_of_body, _describe_body, _refuse_copy, _refuse_copy
    ag_running = False

    def __aiter__(self) -> _async_generator:
        return self

    def __anext__(self) -> Awaitable:
        return self.asend(None)

    def asend(self, value: object, /) -> Awaitable:
        return _advance(self._body, self, 'asend', (value,))

    def athrow(self, /, *exception: object) -> Awaitable:
        return _advance(self._body, self, 'athrow', exception)

    def aclose(self) -> Awaitable:
        return _advance(self._body, self, 'aclose', (GeneratorExit,))


# These two have no name among the builtins.
_coroutine, _async_generator = coroutine, async_generator
del coroutine, async_generator


def aiter(iterable: AsyncIterable, /) -> AsyncIterator:
    if not hasattr(type(iterable), '__aiter__'):
        raise TypeError(f'{type(iterable).__name__!r} object is not an async iterable')
    iterator = type(iterable).__aiter__(iterable)
    if not hasattr(type(iterator), '__anext__'):
        raise TypeError(f'aiter() returned not an async iterator of type {type(iterator).__name__!r}')
    return iterator


async def _awaited_or(item: Awaitable, default: object) -> object:
    try:
        return await item
    except StopAsyncIteration:
        return default


def anext(iterator: AsyncIterator, default: object = _missing, /) -> Awaitable:
    if not hasattr(type(iterator), '__anext__'):
        raise TypeError(f'{type(iterator).__name__!r} object is not an async iterator')
    item = type(iterator).__anext__(iterator)
    return item if default is _missing else _awaited_or(item, default)


def _begin_async_for(iterable: AsyncIterable) -> AsyncIterator:
    if not hasattr(type(iterable), '__aiter__'):
        raise TypeError(f"'async for' requires an object with __aiter__ method, got {type(iterable).__name__}")
    iterator = type(iterable).__aiter__(iterable)
    if not hasattr(type(iterator), '__anext__'):
        raise TypeError(f"'async for' received an object from __aiter__ that does not implement __anext__: {type(iterator).__name__}")
    return iterator


def _begin_async_with(manager: object) -> tuple:
    """What to await on the way in, and what to call on the way out."""
    kind = type(manager)
    if not hasattr(kind, '__aenter__') or not hasattr(kind, '__aexit__'):
        detail = ' (missed __aexit__ method)' if hasattr(kind, '__aenter__') else ''
        raise TypeError(f'{kind.__name__!r} object does not support the asynchronous context manager protocol{detail}')
    return manager.__aenter__(), manager.__aexit__
