maxsize = 2 ** 63 - 1
byteorder = 'little'
# The host's.
exit = exit
stdin = _global('_files', '_stdin')
executable = '/usr/bin/python3'
# The host fills it.
argv = []


class _Console:
    __lacks__ = '''
        __del__ __enter__ __exit__ __iter__ __next__ buffer close closed detach encoding errors fileno isatty
        line_buffering mode name newlines read readable readline readlines reconfigure seek seekable tell truncate
        writable write_through
    '''
    __constant__ = True
    # With this, `print` writes its whole line in one step.
    __console__ = _write

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f'write() argument must be str, not {type(text).__name__}')
        type(self).__console__(text)
        return len(text)

    def writelines(self, lines: Iterable, /) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        pass


class _ErrorConsole(_Console):
    __console__ = _write_error


# The host has real files for a program that needs them.
stdout = _global('_streams', '_stdout') or _Console()
stderr = _global('_streams', '_stderr') or _ErrorConsole()


def exception() -> BaseException | None:
    return _handled()


def exc_info() -> tuple:
    return (None, None, None) if _handled() is None else (type(_handled()), _handled(), None)


def intern(string: str, /) -> str:
    return string


def setrecursionlimit(limit: int, /) -> None:
    # The limit on calls is fixed, and passing it is reported.
    _index(limit)


__lacks__ = '''
    __breakpointhook__ __displayhook__ __excepthook__ __interactivehook__ __stderr__ __stdin__ __stdout__
    __unraisablehook__ abiflags addaudithook api_version audit base_exec_prefix base_prefix breakpointhook
    builtin_module_names call_tracing copyright displayhook dont_write_bytecode excepthook exec_prefix flags
    float_info float_repr_style get_asyncgen_hooks get_coroutine_origin_tracking_depth get_int_max_str_digits
    getallocatedblocks getdefaultencoding getdlopenflags getfilesystemencodeerrors getfilesystemencoding getprofile
    getrecursionlimit getrefcount getsizeof getswitchinterval gettrace hash_info hexversion implementation int_info
    is_finalizing maxunicode meta_path modules orig_argv path path_hooks path_importer_cache platform platlibdir prefix
    pycache_prefix set_asyncgen_hooks set_coroutine_origin_tracking_depth set_int_max_str_digits setdlopenflags
    setprofile setswitchinterval settrace stdlib_module_names thread_info unraisablehook version version_info
    warnoptions
'''
