NETWORK = [(0, 1), (2, 3), (0, 2), (1, 3)]

def main():
    assert len(NETWORK) <= 5, 'too long'
    bits = [sys_read() for _ in range(4)]
    for i, j in NETWORK:
        if bits[i] > bits[j]:
            bits[i], bits[j] = bits[j], bits[i]
    assert bits == sorted(bits), bits
