"""Reads the operands of a traced frame, which Python does not expose. The offsets are those of 64-bit CPython 3.11."""
import ctypes
import sys
from types import FrameType

assert sys.version_info[:2] == (3, 11) and ctypes.sizeof(ctypes.c_void_p) == 8

# In words
_INTERPRETER_FRAME = 3  # PyFrameObject.f_frame
_STACK_TOP = 8  # _PyInterpreterFrame.stacktop
_SLOTS = 9  # _PyInterpreterFrame.localsplus: variables, cells, and then the stack

# All of memory as arrays, which is several times as quick as making a pointer for each read
_words, _ints, _objects = ((kind * 2**56).from_address(0) for kind in (ctypes.c_size_t, ctypes.c_int, ctypes.py_object))


def slot(frame: FrameType, index: int) -> object:
    return _objects[_words[id(frame) // 8 + _INTERPRETER_FRAME] // 8 + _SLOTS + index]


def top_of_stack(frame: FrameType, count: int | None = None) -> list[object]:
    """The topmost last, with None for an empty slot. With no count, the whole stack and the variables below it."""
    base = _words[id(frame) // 8 + _INTERPRETER_FRAME] // 8
    end = base + _SLOTS + _ints[2 * (base + _STACK_TOP)]
    start = base + _SLOTS if count is None else end - count
    return [_objects[word] if _words[word] else None for word in range(start, end)]
