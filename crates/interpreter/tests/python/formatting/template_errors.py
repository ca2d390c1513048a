def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


for template in ('{} {}', '{x}', '{} {0}', '{0} {}', '{', '}', '{0', '{0!x}', '{0.}', '{0:{0:{0}}}', '{0:'):
    attempt(lambda: template.format(1))
