for text in ('hello wORLD', "it's 2b", 'Straße', 'ΟΔΟΣ ΣΑ', 'ǆa', '中文'):
    print(text.lower(), text.upper(), text.title(), text.capitalize(), text.swapcase(), text.casefold())
