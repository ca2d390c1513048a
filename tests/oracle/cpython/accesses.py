"""What each instruction reads and writes. A collection is one location. Too much costs time, too little loses runs."""
import dis
import gc
import itertools
from collections import deque
from collections.abc import Callable, Iterable
from types import BuiltinFunctionType, CellType, FrameType, FunctionType, MethodDescriptorType, WrapperDescriptorType

from .frames import slot, top_of_stack
from .operation import Accesses, Location
from .scheduler import scheduler

# Gives the reads and the writes of a frame that is about to run the instruction.
Probe = Callable[[FrameType], Accesses]

_CONTAINERS = (list, dict, set, deque, tuple)
_MUTABLE = (list, dict, set, deque, itertools.count)
_VIEWS = tuple(type(view) for view in ({}.keys(), {}.values(), {}.items()))
_PLAIN = {int, bool, float, str, range, type(None), type(iter(range(0))), FunctionType, type}
_READING_METHODS = {'copy', 'count', 'get', 'index', 'items', 'keys', 'values'}
_STORING_METHODS = {'append', 'appendleft', 'insert'}
_FIRST_IN_PLACE_OPERATOR = 13  # NB_INPLACE_ADD

# How many operands an instruction looks at, and whether it looks into the collections within them
_READERS = {
    'BINARY_SUBSCR': (2, False), 'COMPARE_OP': (2, True), 'CONTAINS_OP': (2, True),
    **dict.fromkeys((
        'GET_ITER', 'UNPACK_SEQUENCE', 'UNPACK_EX', 'LIST_EXTEND', 'SET_UPDATE', 'DICT_UPDATE', 'DICT_MERGE',
        'UNARY_NOT', 'JUMP_IF_TRUE_OR_POP', 'JUMP_IF_FALSE_OR_POP', 'POP_JUMP_FORWARD_IF_TRUE',
        'POP_JUMP_FORWARD_IF_FALSE', 'POP_JUMP_BACKWARD_IF_TRUE', 'POP_JUMP_BACKWARD_IF_FALSE',
    ), (1, False)),
}


def _location(owner: object, name: str | None = None) -> Location:
    scheduler.kept_alive.append(owner)
    return id(owner), name or type(owner)


def is_exact(location: Location) -> bool:
    """Whether a conflict here is surely a race. Calls on a dict may use different keys, and some types are safe."""
    kind = location[1]
    return isinstance(kind, str) or kind in (list, CellType)


def _contents(values: Iterable[object], is_deep: bool) -> list[Location]:
    """The collections among these values, and those behind their views and iterators."""
    found, seen, waiting = [], set(), list(values)
    while waiting:
        value = waiting.pop()
        if type(value) in _PLAIN or id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, _MUTABLE):
            found.append(_location(value))
        if isinstance(value, _CONTAINERS):
            if is_deep:
                waiting += gc.get_referents(value)
        elif type(value) in _VIEWS or hasattr(type(value), '__next__'):
            waiting += gc.get_referents(value)
    return found


def _changed(value: object) -> list[Location]:
    return [_location(value)] if isinstance(value, _MUTABLE) else []


def _read_attribute(owner: object, name: str) -> Accesses:
    """A class beyond the first holder is not read. It must conflict all the same, or the search would lose orders."""
    reads, is_found = [], False
    for holder in owner.__mro__ if isinstance(owner, type) else (owner, *type(owner).__mro__):
        reads.append(_hidden(holder, name) if is_found else _location(holder, name))
        is_found = is_found or name in getattr(holder, '__dict__', ())
    return reads, []


def _write_attribute(owner: object, name: str) -> Accesses:
    return [], [_location(owner, name), _hidden(owner, name)]


def _hidden(holder: object, name: str) -> Location:
    return id(holder), (name, 'hidden')


def _call(function: object, arguments: list[object]) -> Accesses:
    """Code in Python declares its own steps. A call into C is one step."""
    if isinstance(function, BuiltinFunctionType) and isinstance(function.__self__, _MUTABLE):
        arguments = [function.__self__, *arguments]
    elif function is getattr or function is hasattr:
        return _read_attribute(*arguments[:2])
    elif function is setattr or function is delattr:
        return _write_attribute(*arguments[:2])
    elif function is next:
        return _advance(arguments[0])
    elif not isinstance(function, (MethodDescriptorType, WrapperDescriptorType)):
        is_in_c = isinstance(function, (BuiltinFunctionType, type)) and function.__module__ != '__main__'
        return _contents(arguments, function is not len) if is_in_c else [], []
    if function.__name__ in _STORING_METHODS:
        return [], _changed(arguments[0])
    return _contents(arguments, True), [] if function.__name__ in _READING_METHODS else _changed(arguments[0])


def _advance(iterator: object) -> Accesses:
    return _contents([iterator], False), _changed(iterator)


def _probe_call(frame: FrameType, count: int) -> Accesses:
    method, first, *rest = top_of_stack(frame, count + 2)
    return _call(first, rest) if method is None else _call(method, [first, *rest])


def _probe_unpacking_call(frame: FrameType, has_keywords: int) -> Accesses:
    function, arguments, *_ = top_of_stack(frame, 2 + has_keywords)
    reads, writes = _call(function, list(arguments) if isinstance(arguments, (list, tuple)) else [arguments])
    return [*reads, *_contents([arguments], False)], writes


def _probe_change(frame: FrameType, count: int, target: int) -> Accesses:
    operands = top_of_stack(frame, count)
    return _contents(operands, False), _changed(operands[target])


def probe_for(instruction: dis.Instruction, assigned_names: set[str]) -> Probe | None:
    """None where the instruction cannot matter to another thread. A name that nothing assigns to never changes."""
    name, argument = instruction.argval, instruction.arg
    match instruction.opname:
        case 'LOAD_GLOBAL' | 'LOAD_NAME' if name in assigned_names:
            read = [('global', name)], []
            return lambda frame: read
        case 'STORE_GLOBAL' | 'DELETE_GLOBAL' | 'STORE_NAME' | 'DELETE_NAME':
            write = [], [('global', name)]
            return lambda frame: write
        case 'LOAD_DEREF' | 'LOAD_CLASSDEREF':
            return lambda frame: ([_location(slot(frame, argument))], [])
        case 'STORE_DEREF' | 'DELETE_DEREF':
            return lambda frame: ([], [_location(slot(frame, argument))])
        case 'LOAD_ATTR' | 'LOAD_METHOD' if name in assigned_names:
            return lambda frame: _read_attribute(top_of_stack(frame, 1)[0], name)
        case 'STORE_ATTR' | 'DELETE_ATTR':
            return lambda frame: _write_attribute(top_of_stack(frame, 1)[0], name)
        case 'STORE_SUBSCR':
            return lambda frame: _probe_change(frame, 3, 1)
        case 'DELETE_SUBSCR':
            return lambda frame: _probe_change(frame, 2, 0)
        case 'BINARY_OP' if argument >= _FIRST_IN_PLACE_OPERATOR:
            return lambda frame: _probe_change(frame, 2, 0)
        case 'BINARY_OP':
            return lambda frame: (_contents(top_of_stack(frame, 2), instruction.argrepr == '%'), [])
        case 'FORMAT_VALUE':
            has_format = name[1]
            return lambda frame: (_contents(top_of_stack(frame, 1 + has_format), True), [])
        case 'FOR_ITER':
            return lambda frame: _advance(top_of_stack(frame, 1)[0])
        case 'CALL':
            return lambda frame: _probe_call(frame, argument)
        case 'CALL_FUNCTION_EX':
            return lambda frame: _probe_unpacking_call(frame, argument & 1)
        case opname if opname in _READERS:
            count, is_deep = _READERS[opname]
            return lambda frame: (_contents(top_of_stack(frame, count), is_deep), [])
    return None


def printed(values: Iterable[object]) -> list[Location]:
    return _contents(values, True)
