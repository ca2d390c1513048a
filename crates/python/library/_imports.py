

# Part of `mosaic`: what an import of one of the user's own modules does.

# For each module that has begun: its lock while it runs, and then None.
_imports = {}


class _ImportLock:
    def __init__(self) -> None:
        # `awaited` is the lock that its holder waits for.
        self.handle, self.awaited = _new_handle(), None

    def needs_this_thread(self) -> bool:
        return _holds(self.handle) or (self.awaited is not None and self.awaited.needs_this_thread())

    def outlast(self) -> None:
        held = [lock for lock in _imports.values() if lock and _holds(lock.handle)]
        for lock in held:
            lock.awaited = self
        _masked(_acquire, self.handle, False, False)
        _masked(_release, self.handle, False)
        for lock in held:
            lock.awaited = None


def _import(module: object) -> None:
    name = module.__name__
    while _imports.get(name, True) is not None:
        if _imports.get(name) and _holds(_imports[name].handle):
            # The imports form a ring, so it gets the module as far as that has come.
            return
        _fine_interrupt()
        if name not in _imports:
            return _run_module(module, name)
        if lock := _imports[name]:
            if lock.needs_this_thread():
                # The ring runs through other threads, which CPython sees too.
                return
            lock.outlast()


def _run_module(module: object, name: str) -> None:
    lock = _imports[name] = _ImportLock()
    _masked(_acquire, lock.handle, False, False)
    try:
        _top_level_of(module)()
    except BaseException:
        _fine_interrupt()
        del _imports[name]
        raise
    else:
        _drain_stores()
        _imports[name] = None
    finally:
        _masked(_release, lock.handle, False)


def _check_exports(module: object) -> None:
    for name in getattr(module, '__all__', ()):
        if not _has_global(module, name):
            _unsupported(f"`import *` of '{name}', which {module.__name__} lists in __all__ and does not bind,")


def _is_exported(module: object, name: str) -> bool:
    if _has_global(module, '__all__'):
        return name in module.__all__
    return _has_global(module, name) and not name.startswith('_')
