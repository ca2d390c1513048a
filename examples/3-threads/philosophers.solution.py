def forks_in_order(left, right):
    return min(left, right), max(left, right)
