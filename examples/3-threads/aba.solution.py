def replace_top(seen, node):
    return swap_if(seen, (node, seen[1] + 1))
