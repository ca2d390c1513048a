print('{} {}'.format(1, 'a'), '{1} {0} {1}'.format('a', 'b'), '{x}{y!r}'.format(x=1, y='b'), '{{{}}}'.format(1), '{:{}.{}f}'.format(2.5, 6, 2))
