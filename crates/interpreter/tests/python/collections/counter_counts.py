from collections import Counter
c = Counter('abracadabra')
print(c, c['z'], 'z' in c, c.most_common(2), c.total(), ''.join(c.elements()), Counter(), Counter(a=1, b=2), Counter({'x': 0}))
c.update('aa'); c.subtract({'b': 5}); del c['nothing']
print(c, c.most_common(), c.copy() == c)
