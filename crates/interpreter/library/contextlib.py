import functools as _functools


class AbstractContextManager:
    __lacks__ = '__abstractmethods__ __exit__ __slots__ register'

    def __class_getitem__(cls, key: object) -> type:
        return cls

    def __enter__(self) -> object:
        return self


class ContextDecorator:
    def _fresh(self) -> ContextDecorator:
        return self

    def __call__(self, function: Callable) -> Callable:
        @_functools.wraps(function)
        def inside(*args: object, **keywords: object) -> object:
            with self._fresh():
                return function(*args, **keywords)

        return inside


class _GeneratorContextManager(ContextDecorator):
    __lacks__ = '__abstractmethods__ __class_getitem__ __slots__ args func kwds'

    def __init__(self, function: Callable, args: tuple, keywords: dict) -> None:
        self.gen = function(*args, **keywords)
        self._call = function, args, keywords

    def _fresh(self) -> _GeneratorContextManager:
        return type(self)(*self._call)

    def __enter__(self) -> object:
        del self._call
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind: type | None, exception: BaseException | None, traceback: None) -> bool:
        if kind is None:
            for _ in self.gen:
                raise RuntimeError("generator didn't stop")
            return False
        try:
            self.gen.throw(kind() if exception is None else exception)
        except StopIteration as stop:
            return stop is not exception
        except BaseException as raised:
            # A StopIteration that passes through a generator comes out as a RuntimeError.
            if raised is exception or isinstance(exception, StopIteration) and raised.__cause__ is exception:
                return False
            raise
        raise RuntimeError("generator didn't stop after throw()")


def contextmanager(function: Callable) -> Callable:
    return _functools.wraps(function)(lambda *args, **keywords: _GeneratorContextManager(function, args, keywords))


class AbstractAsyncContextManager:
    __lacks__ = '__abstractmethods__ __aexit__ __slots__ register'

    def __class_getitem__(cls, key: object) -> type:
        return cls

    async def __aenter__(self) -> object:
        return self


class _AsyncGeneratorContextManager:
    def __init__(self, function: Callable, args: tuple, keywords: dict) -> None:
        self.gen = function(*args, **keywords)
        self._call = function, args, keywords

    def __call__(self, function: Callable) -> Callable:
        @_functools.wraps(function)
        async def inside(*args: object, **keywords: object) -> object:
            async with type(self)(*self._call):
                return await function(*args, **keywords)

        return inside

    async def __aenter__(self) -> object:
        del self._call
        async for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    async def __aexit__(self, kind: type | None, exception: BaseException | None, traceback: None) -> bool:
        if kind is None:
            async for _ in self.gen:
                raise RuntimeError("generator didn't stop")
            return False
        try:
            await self.gen.athrow(kind() if exception is None else exception)
        except StopAsyncIteration as stop:
            return stop is not exception
        except BaseException as raised:
            if raised is exception or isinstance(exception, (StopIteration, StopAsyncIteration)) and raised.__cause__ is exception:
                return False
            raise
        raise RuntimeError("generator didn't stop after athrow()")


def asynccontextmanager(function: Callable) -> Callable:
    return _functools.wraps(function)(lambda *args, **keywords: _AsyncGeneratorContextManager(function, args, keywords))


class aclosing(AbstractAsyncContextManager):
    def __init__(self, thing: object) -> None:
        self.thing = thing

    async def __aenter__(self) -> object:
        return self.thing

    async def __aexit__(self, *details: object) -> None:
        await self.thing.aclose()


class closing(AbstractContextManager):
    __lacks__ = '__abstractmethods__ __slots__ register'

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __enter__(self) -> object:
        return self.thing

    def __exit__(self, *details: object) -> None:
        self.thing.close()


class nullcontext(AbstractContextManager):
    __lacks__ = '__abstractmethods__ __aenter__ __aexit__ __slots__ register'

    def __init__(self, enter_result: object = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> object:
        return self.enter_result

    def __exit__(self, *details: object) -> None:
        pass

    async def __aenter__(self) -> object:
        return self.enter_result

    async def __aexit__(self, *details: object) -> None:
        pass


class suppress(AbstractContextManager):
    __lacks__ = '__abstractmethods__ __slots__ register'

    def __init__(self, *exceptions: type) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type | None, exception: BaseException | None, traceback: None) -> bool:
        return kind is not None and issubclass(kind, self._exceptions)


class ExitStack(AbstractContextManager):
    def __init__(self) -> None:
        self._exits = []

    def enter_context(self, manager: object) -> object:
        kind = type(manager)
        if not hasattr(kind, '__enter__') or not hasattr(kind, '__exit__'):
            raise TypeError(f"'{kind.__module__}.{kind.__qualname__}' object does not support the context manager protocol")
        value = kind.__enter__(manager)
        self.push(manager)
        return value

    def push(self, exit: object) -> object:
        self._exits.append(_bind(type(exit).__exit__, exit) if hasattr(type(exit), '__exit__') else exit)
        return exit

    def callback(self, callback: Callable, /, *args: object, **keywords: object) -> Callable:
        def exit(*details: object) -> None:
            callback(*args, **keywords)

        self._exits.append(exit)
        return callback

    def pop_all(self) -> ExitStack:
        heir = type(self)()
        heir._exits, self._exits = self._exits, []
        return heir

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __exit__(self, kind: type | None, original: BaseException | None, traceback: None) -> bool:
        pending = original
        while self._exits:
            try:
                if self._exits.pop()(None if pending is None else type(pending), pending, None):
                    pending = None
            except BaseException as raised:
                if raised is not pending and raised.__context__ is original:
                    raised.__context__ = pending
                pending = raised
        if pending is not None and pending is not original:
            raise pending
        return pending is None and original is not None


__lacks__ = '''
    AbstractAsyncContextManager AsyncContextDecorator AsyncExitStack GenericAlias MethodType abc aclosing
    asynccontextmanager chdir deque os redirect_stderr redirect_stdout sys wraps
'''
