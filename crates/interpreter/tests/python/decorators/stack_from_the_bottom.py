def tag(name):
    print('evaluate', name)
    def decorate(f):
        print('apply', name)
        return lambda: f'{name}({f()})'
    return decorate
@tag('outer')
@tag('inner')
def f(x=print('default')): return 'f'
print(f())
