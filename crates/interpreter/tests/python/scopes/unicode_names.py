def 加(甲, 乙=2): return 甲 + 乙
计数 = 加(1, 乙=5)
print(计数, 加.__name__, f'{计数=}')
