class A:
    def m(self): return 'A'
class B(A):
    def m(self):
        me = lambda: self
        return super().m(), me() is self, [super(B, self).m() for _ in range(2)]
Original, B2 = B, None
print(Original().m())
