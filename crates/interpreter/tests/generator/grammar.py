"""The forms that programs are made of. `<kind>` stands for one of that kind, and `<block>` for indented statements."""

# Forms that need no further depth.
LEAVES = {
    'int': ['a', 'b', 'c', 'a', 'b', 'c', '0', '1', '2', '-1', '-3', '7', 'True', 'v.n', 'v.p', '255', '2 ** 64', '-2 ** 63'],
    'float': ['0.5', '-2.25', '1e16', '0.1', '-0.0', '1e-07', '3.0'],
    'str': ['s', 's', "''", "'a'", "' b a '", "'é中😀'", "'Ab,c'", "'12'"],
    'list': ['xs', 'ys', 'xs', '[]', '[1, 1, 0]'],
    'dict': ['d', 'd', '{}'],
    'set': ['set()', '{1, 2}', 'frozenset(xs)'],
    'object': ['v', 'V(2)'],
    'items': ['xs', 'range(3)', 'd', 'v', '(2, 0)', "b'ab'"],
    'bool': ['a', 'xs', 'True', 'v', 's', 'False'],
    'any': ['None', 'a', 's', 'v', '()'],
    'name': ['a', 'b', 'c'],
    'target': ['a', 'b', 'c', 'v.p', 'v.n'],
    'index': ['0', '-1', '1', '2'],
    'slice': [':', '1:', ':-1', '::-1', '::2'],
    'error': ['Oops', 'KeyError', 'ValueError', 'LookupError', 'ZeroDivisionError', 'Exception', 'StopIteration'],
    'pattern': ['0', '1', "'a'", 'None', 'True', '[]', 'int()', 'str()', '-1 | 2', 'int(a)', 'V(int(b))', '[*_]'],
    'key': ['abs', 't', 'str', 'None', 'lambda c: -c'],
    'spec': ['', '5', '<4', '*^7', '+', '06', ',', '.2f', '8.3e', 'g', '.0%', '#x', '_b'],
    'order': ['<', '<=', '==', '!=', '>', '>='],
    'operator': ['+', '-', '*', '//', '%', '&', '|', '^'],
}

BRANCHES = {
    'int': [
        '(<int> <operator> <int>)', '(<int> <operator> <int>)', 't(<int>)', 't(<int>)', '(-<int>)', '(~<int>)', 'abs(<int>)',
        '(<int> << <int> % 70)', '(<int> >> <int> % 70)', '(<int>) ** (<int> % 3)', '(<int> if <bool> else <int>)',
        '(<int> and <int>)', '(<int> or <int>)', '(<name> := <int> % 1000)', 'len(<list>)', 'len(<str>)', 'sum(<items>)',
        '<list>[<index>]', '<dict>[<index>]', '<dict>.get(<int>, <int>)', 'xs.pop()', 'd.setdefault(<index>, <int> % 99)',
        'max(<items>, default=<int>)', 'min(<int>, <int>, key=<key>)', 'max(<items>, key=V)',
        '<str>.find(<str>)', '<str>.count(<str>)',
        '<list>.index(<int>)', 'int(<float>)', 'round(<float>)', 'int(<str>)', 'next(iter(<items>), <int>)', '<object>.p',
        '(lambda a, c=<int>: <int>)(<int>)', 'divmod(<int>, <int>)[<index>]', '<call>', '<call>', '<yield>',
    ],
    'float': ['(<int> / <int>)', '(<float> + <int>)', '(<float> * <float>)', '(<float> % <float>)', '(<float> // <int>)',
              'round(<float>, <index>)', 'float(<int>)'],
    'str': [
        '(<str> + <str>)', '(<str> * <index>)', '<str>[<slice>]', '<str>[<index>]', 'str(<any>)', 'repr(<any>)', 't(<str>)',
        'format(<int>, "<spec>")', 'format(<float>, "<spec>")', "f'{<name>:<spec>}|{s!r:>{<name> % 9}}'",
        "('%s %5d' % (<any>, <int>))", "'{1}{0!r}'.format(<any>, <any>)", '<str>.join(map(str, <items>))', '<str>.upper()',
        '<str>.strip()', '<str>.replace(<str>, <str>)', '<str>.split(<str>)[<index>]', '<str>.partition(<str>)[<index>]',
    ],
    'list': [
        '[<int>, <int>]', '[<int>, *<items>]', 'list(<items>)', '(<list> + <list>)', '(<list> * <index>)', '<list>[<slice>]',
        'sorted(<items>, key=<key>, reverse=bool(<bool>))', 'sorted(<set>)',
        'sorted(list(<items>)[:63], key=V)', '[<int> for <name> in <items>]', 't(<list>)',
        '[<int> for a in <items> if <bool> for b in range(a % 3)]', '[f() for f in [lambda: <int> for <name> in <items>]]',
    ],
    'dict': ['{<int>: <int>, <int>: <int>}', '{**<dict>, <int>: <int>}', '{<int>: <int> for <name> in <items>}',
             'dict(zip(<items>, <items>))', 'dict(enumerate(<items>))', '(<dict> | <dict>)'],
    'set': ['set(<items>)', '{<int>, <int>}', '(<set> & <set>)', '(<set> ^ <set>)', '(<dict>.keys() - <set>)',
            '{<int> for <name> in <items>}'],
    'object': ['V(<int>)', '(<object> + <int>)', '(<int> + <object>)', 'max(<object>, <object>)'],
    'items': [
        '<list>', '<list>', '<object>', 'range(<int> % 5, <index>, -1)', 'reversed(<list>)', '<dict>.values()', '(<int>, <int>)',
        '(<int> for <name> in <items>)', 'map(t, <items>)', 'filter(lambda b: <bool>, <items>)', '<generator>', '<generator>',
    ],
    'bool': [
        '(<int> <order> <int>)', '(<int> <order> <int> <order> <int>)', '(<str> <order> <str>)', '(<list> <order> <list>)',
        '(<float> <order> <int>)', '(<set> <order> <set>)', '(<any> == <any>)', '(<object> <order> <object>)', '(not <any>)',
        '(<int> in <items>)', '(<object> not in [<any>, <object>])', '(<int> > 0 and <bool>)', '(<int> > 0 or <bool>)',
        'any(<items>)', 'all(<items>)', '(<any> is None)', 'isinstance(<any>, (int, V))',
    ],
    'any': ['<int>', '<int>', '<float>', '<str>', '<list>', '<dict>', '<bool>', '<object>', '(<any>, <any>)', '[<any>]'],
    'target': ['<name>', '<name>', 'xs[<index>]', 'd[<int>]', 't(v).p'],
    'index': ['(<int> % 3)', 't(<index>)'],
    'slice': ['<index>:<index>', '<index>::<index>', ':<object>'],
    'pattern': ['[<pattern>, <pattern>]', '[<pattern>, *_]', '(*_, <pattern>)', '{1: <pattern>}', 'V(n=<pattern>)',
                '(<pattern>) | (<pattern>)', '(int() as c)'],
}

# Whatever is stored is cut short, so that no value grows without bound.
SIMPLE = [
    'print(<any>)', 'print(<any>, <any>)', 'print(<int>)', 'print(*<items>)', '<target> = <int> % 1000',
    '<target> = <target> = <int> % 1000', '<target> <operator>= <int> % 5', '<target>, <target> = <int> % 9, <int> % 9',
    '<name>, *ys = <list>[:6]', '<name>, <name> = (n % 9 for n in <items>)', 's = <str>[:8]', 's += <str>[:2]', 'xs = <list>[:6]',
    'ys = xs', 'xs += <list>[:2]', 'xs.append(<int> % 99)', 'xs[<slice>] = <list>[:3]', 'xs.sort(key=<key>)', 'del xs[<slice>]',
    'ys.insert(<index>, <int> % 99)', 'd = dict(list(<dict>.items())[:4])', 'del d[<index>]', 'v = V(<int> % 9)',
    'assert <bool>', '<jump>', '<jump>', '<jump>', '<yield>', '<yield>', 'print(<call>)',
]

COMPOUND = [
    'if <bool>:<block>',
    'if <bool>:<block>\nelif <bool>:<block>\nelse:<block>',
    'for <name> in <items>:\n    if not tick(): break<loop>',
    'for <name>, <target> in enumerate(<items>):\n    if not tick(): break<loop>\nelse:<block>',
    'while tick() and <bool>:<loop>\nelse:<block>',
    'try:<block>\nexcept <error>:<block>',
    'try:<block>\nexcept (<error>, <error>) as e:\n    print(kind(e), kind(e.__cause__))<block>\nelse:<block>\nfinally:<block>',
    'try:<block>\nexcept Exception as e:\n    print(kind(e), isinstance(e.__context__, Oops))<block>',
    'try:<block>\nfinally:<block>',
    'with Manager(<int> % 9):<block>',
    'with Manager(<int> % 9) as <target>, Manager(<index>):<block>',
    'match <any>:\n    case <pattern>:<case>\n    case <pattern> if <bool>:<case>\n    case _:<case>',
    '<definition>',
    '<definition>',
    '<class>',
]

RAISES = ['raise <error>', 'raise Oops(<int>) from <error>', 'raise Oops', 'raise', 'del <name>']
PARAMETERS = ['a, b=<int>', 'a=<int>, /, *xs, b=2, **more', 'c, *, a=<int>, b=0', 'b=5, a=6, c=7']
ARGUMENTS = ['<int> % 99', '<int> % 99', '<int> % 99, b=<int> % 99', '*<list>[:2]', "1, **{'b': <int> % 99}"]
