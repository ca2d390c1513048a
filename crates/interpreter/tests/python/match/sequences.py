for value in ([], (1,), [1, 2], range(4), 'ab', {1: 2}, iter([1]), [[1, 2], 3, 4]):
    match value:
        case []: print('empty')
        case [x]: print('one', x)
        case (x, y): print('two', x, y)
        case [[a, *_], *_, z]: print('nested', a, z)
        case first, *middle, last: print(first, middle, last)
        case _: print('no sequence')
