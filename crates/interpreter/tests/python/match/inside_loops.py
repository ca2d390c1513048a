def f():
    for command in ['skip', 'go 1', 'stop', 'go 2']:
        match command.split():
            case ['skip']: continue
            case ['stop']: break
            case ['go', n]: print('go', n)
    match 1, 2:
        case a, b: return a + b
match = case = 1
print(f(), match, case)
