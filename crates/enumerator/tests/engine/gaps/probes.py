"""Prints a model for each thing that has attributes, which tries every name that CPython gives it. NUL ends each.

The arguments are the modules of the library. A model prints `+name` for an attribute that is neither there nor refused,
`-name` for one that is declared to be lacking although CPython lacks it too, and `probed` if the thing exists.
"""

import builtins
import importlib
import pkgutil
import re
import sys

if sys.version_info[:2] != (3, 11):
    sys.exit('This test needs CPython 3.11.')

# An instance may have more than its class shows, and some classes have no name.
SAMPLES = '''
None; ...; NotImplemented; object(); True; 1; 1.5; ''; b''; (); []; {}; set(); frozenset(); range(1); slice(1)
{}.keys(); {}.values(); {}.items(); iter([]); (x for x in ''); len; [].append; lambda: 0; collections.Counter().total
str.upper; int.__add__; (1).__add__; type('C', (), {}); type('C', (), {})(); type('C', (), {'__slots__': 'a'}).a
enumerate(''); zip(); map(len, ''); filter(None, ''); reversed(()); property(); staticmethod(len); classmethod(len)
Exception(); OSError(); BlockingIOError(1, '', 2); SyntaxError(); ImportError(); StopIteration(); SystemExit()
UnicodeDecodeError('ascii', b'a', 0, 1, ''); UnicodeEncodeError('ascii', 'a', 0, 1, ''); sys.stdout; sys.stderr
collections.deque(); collections.defaultdict(); collections.OrderedDict(); collections.ChainMap()
collections.ChainMap().keys(); collections.OrderedDict().keys(); collections.namedtuple('Pair', 'a b')(1, 2)
contextlib.ExitStack(); contextlib.closing(1); contextlib.nullcontext(); contextlib.contextmanager(iter)('')
dataclasses.field(); enum.auto(); enum.Enum('E', 'a').a; enum.Enum('E', 'a'); enum.IntFlag('F', 'a').a
functools.partial(len); functools.cached_property(len); functools.cmp_to_key(max)(1)
itertools.count(); itertools.repeat(1); itertools.groupby(''); operator.itemgetter(1)
typing.TypeVar('T'); typing.NewType('N', int); typing.ParamSpec('P')
threading.Lock(); threading.RLock(); threading.Condition(); threading.Semaphore(); threading.BoundedSemaphore()
threading.Event(); threading.Barrier(1); threading.Thread(); threading.Timer(1, len); queue.Queue(); queue.SimpleQueue()
bytearray(); ExceptionGroup('', [OSError()]); asyncio.sleep(0); (await x for x in '')
asyncio.new_event_loop(); asyncio.new_event_loop().create_future(); asyncio.new_event_loop().create_task(asyncio.sleep(0))
asyncio.new_event_loop().call_later(1, len); asyncio.Lock(); asyncio.Event(); asyncio.Condition(); asyncio.Semaphore()
asyncio.Queue(); asyncio.TaskGroup(); asyncio.Timeout(None); logging.root; logging.StreamHandler(); logging.Formatter()
logging.LogRecord('', 0, '', 0, '', (), None); logging.Filter()
'''
# Programs do reach into the private parts of these modules' objects.
PRIED_INTO = ('queue.', 'threading.')
# What these have depends on the system and on how Python was started.
VARYING = ('os', 'sys', 'time')

MODEL = '''\
# {subject}
{imports}
def main():
    subject = {subject}
    if isinstance(subject, type) != {is_class}:
        return
    name = sys_choose({names} + ['no_such_name'])
    if name == 'no_such_name':
        sys_write('probed' if not hasattr(subject, name) else '-' + name)
    elif not hasattr(subject, name):
        sys_write('+' + name)
    elif name == '__name__' and {allowed}:
        declared = vars(subject).get('__lacks__', '') if isinstance(subject, type) else getattr(subject, '__lacks__', '')
        sys_write(' '.join(['-' + name for name in declared.split() if name not in {allowed}]))
\0'''

for module in sys.argv[1:]:
    importlib.import_module(module)
modules = {name: sys.modules[name] for name in sys.argv[1:]}
samples = [sample.strip() for line in SAMPLES.strip().splitlines() for sample in line.split(';')]
named = [name for name, value in vars(builtins).items() if isinstance(value, type) and name[0] != '_']
for name, module in modules.items():
    named += [name, *(f'{name}.{key}' for key, value in vars(module).items() if isinstance(value, type) and key[0] != '_')]
values = {subject: eval(subject, {'__name__': '__main__', **modules}) for subject in samples + named}


def names_of(value: object) -> set[str]:
    return {name for name in {*dir(value), *dir(type(value))} if hasattr(value, name)}


def is_private(name: str) -> bool:
    return name.startswith('_') and not name.endswith('_')


def may_be_declared(subject: str) -> set[str]:
    """Empty where the declaration is not checked."""
    value = values[subject]
    if subject in samples or subject in VARYING:
        return set()
    if isinstance(value, type):
        return set(dir(value)).union(names_of(value), *(dir(it) for it in values.values() if value in type(it).__mro__))
    return names_of(value) | {submodule.name for submodule in pkgutil.iter_modules(getattr(value, '__path__', []))}


for subject, value in values.items():
    imports = [name for name in modules if re.search(rf'\b{name}\b', subject)]
    names = sorted(name for name in names_of(value) if subject.startswith(PRIED_INTO) or not is_private(name))
    print(MODEL.format(subject=subject, imports='\n'.join(f'import {name}' for name in imports), names=names,
                       is_class=isinstance(value, type), allowed=sorted(may_be_declared(subject))), end='')
