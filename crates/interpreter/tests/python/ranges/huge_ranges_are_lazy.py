numbers = range(10 ** 15)
print(len(numbers), numbers[-1], 10 ** 14 in numbers, numbers[10 ** 12::10 ** 13], numbers.index(10 ** 13), next(iter(numbers)))
