import heapq

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

heap = [n * 7 % 11 for n in range(14)]
heapq.heapify(heap)
print(heap)
for n in (3, -1, 20):
    heapq.heappush(heap, n)
    print(heapq.heappop(heap), heapq.heapreplace(heap, n + 1), heapq.heappushpop(heap, n), heap)
attempt(lambda: heapq.heappop([]))
attempt(lambda: heapq.heappush((), 1))
