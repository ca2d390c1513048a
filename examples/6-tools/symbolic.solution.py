def midpoint(low, high):
    return add(low, (high - low) // 2)
