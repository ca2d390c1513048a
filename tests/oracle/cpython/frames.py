"""Reads the operands of a traced frame, which Python does not expose. The offsets are those of 64-bit CPython 3.11."""
import ctypes
import sys
from types import FrameType

assert sys.version_info[:2] == (3, 11) and ctypes.sizeof(ctypes.c_void_p) == 8

_INTERPRETER_FRAME = 24  # PyFrameObject.f_frame
_STACK_TOP = 64  # _PyInterpreterFrame.stacktop
_SLOTS = 72  # _PyInterpreterFrame.localsplus: variables, cells, and then the stack

_address_at, _int_at, _object_at = (kind.from_address for kind in (ctypes.c_size_t, ctypes.c_int, ctypes.py_object))


def _value_at(address: int) -> object:
    holder = _object_at(address)
    return holder.value if holder else None


def slot(frame: FrameType, index: int) -> object:
    return _value_at(_address_at(id(frame) + _INTERPRETER_FRAME).value + _SLOTS + 8 * index)


def top_of_stack(frame: FrameType, count: int | None = None) -> list[object]:
    """The topmost last, with None for an empty slot. With no count, the whole stack and the variables below it."""
    base = _address_at(id(frame) + _INTERPRETER_FRAME).value
    top = _int_at(base + _STACK_TOP).value
    return [_value_at(base + _SLOTS + 8 * index) for index in range(0 if count is None else top - count, top)]
