class Logged:
    def __setattr__(self, name, value):
        print('set', name, value)
        super().__setattr__(name, value)
    def __delattr__(self, name):
        print('del', name)
        object.__delattr__(self, name)
x = Logged()
x.a = 1
x.a += 1
x.__dict__['b'] = 3
del x.a
print(vars(x))
