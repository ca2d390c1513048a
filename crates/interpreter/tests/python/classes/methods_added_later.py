class C: pass
c = C()
C.hello = lambda self: 'hello'
C.__len__ = lambda self: 3
c.plain = lambda: 'unbound'
c.__len__ = lambda: 9
print(c.hello(), len(c), c.plain())
