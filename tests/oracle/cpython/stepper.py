"""Traces a script by bytecode, and takes a step before each instruction that touches something shared."""
import dis
from collections.abc import Callable, Iterator
from types import CodeType, FrameType, FunctionType

from . import spinning
from .accesses import Probe, probe_for
from .library import threading
from .operation import Operation
from .scheduler import scheduler

Tracer = Callable[[FrameType, str, object], 'Tracer | None']
Action = Callable[[FrameType], None]

# The library's locks order all else that it touches. These fields it also reads without them.
_UNGUARDED_FIELDS = {threading.Event: {'_flag'}, threading.Barrier: {'_state', '_count'}}


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _instructions(code: CodeType) -> Iterator[tuple[int, dis.Instruction]]:
    """With the offset at which each is traced, which is that of its first prefix."""
    prefix = None
    for instruction in dis.get_instructions(code):
        offset = instruction.offset if prefix is None else prefix
        prefix = offset if instruction.opname == 'EXTENDED_ARG' else None
        if prefix is None:
            yield offset, instruction


def _stepping(probe: Probe, line: int | None = None, is_on_one_item: bool = False) -> Action:
    def take_step(frame: FrameType) -> None:
        reads, writes = probe(frame)
        if reads or writes:
            operation = Operation(reads, writes, None, line)
            operation.is_on_one_item, operation.look_again = is_on_one_item, lambda: probe(frame)
            scheduler.step(operation)

    return take_step


def _tracer(actions: dict[int, list[Action]]) -> Tracer:
    def on_event(frame: FrameType, event: str, argument: object) -> Tracer:
        if frame.f_lasti in actions and event == 'opcode':
            for action in actions[frame.f_lasti]:
                action(frame)
        return on_event

    return on_event


def _assigned(script: CodeType) -> set[str]:
    """The names that may change. A string may be one, by way of `setattr`."""
    return {
        instruction.argval for code in _nested(script) for instruction in dis.get_instructions(code)
        if instruction.opname in ('STORE_ATTR', 'STORE_NAME', 'STORE_GLOBAL', 'LOAD_CONST')
        and isinstance(instruction.argval, str)
    }


def _script_actions(code: CodeType, assigned: set[str]) -> dict[int, list[Action]]:
    actions, previous = {}, ''
    for offset, instruction in _instructions(code):
        found, opname = [], instruction.opname
        if opname == 'FOR_ITER':
            found.append(lambda frame: spinning.note_progress())
        elif 'JUMP_BACKWARD' in opname:
            lines = {line for start, end, line in code.co_lines() if end > instruction.argval and start <= offset}
            found.append(lambda frame, lines=lines - {None}: spinning.complete_lap(frame, lines))
        if probe := probe_for(instruction, assigned):
            is_on_one_item = 'SUBSCR' in opname and previous != 'BUILD_SLICE'
            found.append(_stepping(probe, instruction.positions.lineno, is_on_one_item))
        if found:
            actions[offset] = found
        previous = opname
    return actions


def _library_tracers() -> Iterator[tuple[int, Tracer]]:
    for owner, fields in _UNGUARDED_FIELDS.items():
        for member in vars(owner).values():
            function = member.fget if isinstance(member, property) else member
            if isinstance(function, FunctionType) and function.__name__ != '__init__':
                actions = {
                    offset: [_stepping(probe_for(instruction, fields))]
                    for offset, instruction in _instructions(function.__code__)
                    if instruction.opname.endswith('_ATTR') and instruction.argval in fields
                }
                if actions:
                    yield id(function.__code__), _tracer(actions)


_LIBRARY_TRACERS = dict(_library_tracers())


def tracer_for(script: CodeType) -> Tracer:
    """The argument for `sys.settrace`."""
    assigned = _assigned(script)
    tracers = _LIBRARY_TRACERS | {id(code): _tracer(_script_actions(code, assigned)) for code in _nested(script)}

    def on_call(frame: FrameType, event: str, argument: object) -> Tracer | None:
        tracer = tracers.get(id(frame.f_code))
        if tracer:
            frame.f_trace_lines, frame.f_trace_opcodes = False, True
        return tracer

    return on_call
