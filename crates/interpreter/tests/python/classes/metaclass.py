class Meta(type):
    def __new__(meta, name, bases, namespace, **options):
        namespace['options'] = options
        return super().__new__(meta, name, bases, namespace)
    def __init__(cls, name, bases, namespace, **options):
        super().__init__(name, bases, namespace)
        cls.made = 0
    def __call__(cls, *args):
        cls.made += 1
        return super().__call__(*args)
    def __len__(cls): return cls.made
    def describe(cls): return cls.__name__
class A(metaclass=Meta, size=1):
    def __init__(self, x): self.x = x
class B(A): pass
print(A(1).x, len(A), len(B), A.options, B.describe(), type(B), hasattr(A(1), 'describe'))
