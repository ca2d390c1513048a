import bisect
xs = [1, 2, 2, 4]
print(bisect.bisect_left(xs, 2), bisect.bisect(xs, 2), bisect.bisect(xs, 9, hi=2), bisect.bisect_left(xs, 4, key=lambda x: x * 2))
bisect.insort(xs, 2.0); bisect.insort_left(xs, 1.0)
print(xs)
