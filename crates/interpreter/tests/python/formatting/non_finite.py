inf = float('inf')
print(f'{inf:f} {-inf:8.2f} {inf:F} {inf:+} {inf - inf:g} {inf:06} {inf:%}')
