print(True + True, -True, ~False, True * 2.5, True & False, True | False, True ^ True, True & 3, abs(True), round(True))
print(isinstance(True, int), int(True), [10, 20][True], True.real, sum([True, False, True]))
