class Count(int):
    def __add__(self, other): return Count(super().__add__(other))
class Ratio(float):
    def __new__(cls, top, bottom): return super().__new__(cls, top / bottom)
n = Count('12') + 1
print(n, type(n).__name__, type(n - 1).__name__, n.bit_length(), f'{n:03}', {13: 'found'}[n], type(Count.from_bytes(b'1')).__name__)
print(Ratio(1, 4), Ratio(1, 4) * 2, round(Ratio(2, 3), 2))
