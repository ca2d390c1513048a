from itertools import chain, zip_longest, pairwise, starmap, accumulate
print(list(chain('ab', [1], ())), list(chain.from_iterable([[1], [2, 3]])), list(zip_longest('abc', [1], fillvalue='-')), list(zip_longest()))
print(list(pairwise('abc')), list(pairwise('a')), list(starmap(pow, [(2, 3)])), list(accumulate([1, 2, 3])), list(accumulate([1, 3, 2], max, initial=2)))
