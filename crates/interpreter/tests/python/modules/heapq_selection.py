import heapq
print(heapq.nsmallest(2, [3, 1, 2]), heapq.nlargest(2, ['a', 'ccc', 'bb'], key=len), heapq.nlargest(0, [1]))
print(list(heapq.merge([1, 4], [1.0, 2], [])), list(heapq.merge([3, 1], [2], reverse=True)))
