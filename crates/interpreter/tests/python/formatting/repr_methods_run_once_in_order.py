class Loud:
    def __init__(self, n): self.n = n
    def __repr__(self):
        print('repr', self.n)
        return f'L{self.n}'
one = Loud(1)
print([one, (Loud(2), {Loud(3): one}), 4])
print('%r %s' % (one, one), '{!r}{}'.format(one, [one]))
print('%r %r' % ([[one]], one), '%r %r' % ([[one]], [one]))
