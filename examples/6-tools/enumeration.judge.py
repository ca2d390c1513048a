def main():
    assert len(NETWORK) <= 5
    left = [3, 14, 15, 92]
    items = [left.pop(sys_choose(range(len(left)))) for _ in range(4)]
    for i, j in NETWORK:
        if items[i] > items[j]:
            items[i], items[j] = items[j], items[i]
    assert items == [3, 14, 15, 92]
