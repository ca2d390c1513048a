import operator as judge_operator

class judge_Word:
    """An unsigned number of 32 bits: whatever is computed from it wraps round."""

    def __init__(self, value):
        self.value = value % 2**32

    def __int__(self):
        return self.value

    def __index__(self):
        return self.value

    def __bool__(self):
        return self.value != 0

    def __invert__(self):
        return judge_Word(~self.value)

    def __neg__(self):
        return judge_Word(-self.value)

    def __pos__(self):
        return self

    def __abs__(self):
        return self

    def __divmod__(self, other):
        return self // other, self % other

def judge_define(name, result):
    apply = getattr(judge_operator, f'{name}_' if name in ('and', 'or') else name)
    setattr(judge_Word, f'__{name}__', lambda word, other: result(apply(int(word), int(other))))
    if result is judge_Word:
        setattr(judge_Word, f'__r{name}__', lambda word, other: result(apply(int(other), int(word))))

def main():
    for name in 'add sub mul floordiv mod lshift rshift and or xor'.split():
        judge_define(name, judge_Word)
    for name in 'eq ne lt le gt ge'.split():
        judge_define(name, bool)
    edges = [0, 1, 6, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1]
    low, high = sorted([sys_choose(edges), sys_choose(edges)])
    assert int(midpoint(judge_Word(low), judge_Word(high))) == (low + high) // 2
    sys_write('right')
