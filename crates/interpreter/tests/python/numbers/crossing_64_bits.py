top, bottom = 2 ** 63 - 1, -2 ** 63
print(top + 1, bottom - 1, -bottom, abs(bottom), top * 2, bottom // -1, bottom % -1, ~bottom, ~(top + 1))
print(top + 1 - 1 == top, {top: 'found'}[top + 1 - 1], 1 << 63, -1 << 63, 3 << 62)
