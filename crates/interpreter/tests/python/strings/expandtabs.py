print(['a\tbc\td'.expandtabs(), 'a\tb\n\tc'.expandtabs(4), 'a\tb'.expandtabs(tabsize=0)])
