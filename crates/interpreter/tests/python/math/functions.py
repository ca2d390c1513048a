import math
print(math.sqrt(2), math.pow(2, 10), math.log2(4096), math.log10(1000), math.log(8, 2), math.fmod(-7, 3), math.copysign(1, -0.0), math.degrees(math.pi), math.tau)
print([round(f(0.5), 12) for f in (math.exp, math.log, math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.tanh, math.radians)])
print(math.hypot(3, 4), math.hypot(1, 1), math.dist((0, 0, 0), (1, 2, 2)), math.log2(2 ** 2000), round(math.atan2(1, -1), 12))
