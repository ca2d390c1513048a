print(StopIteration().value, StopIteration(1, 2).value, SystemExit().code, SystemExit(3).code, AttributeError('m', name='x').name)
e = ValueError('a')
e.add_note('note')
e.args = ('b',)
e.extra = 1
print(e, e.__notes__, e.extra, e.with_traceback(None) is e)
