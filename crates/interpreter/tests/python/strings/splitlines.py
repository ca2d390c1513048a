text = 'a\nb\r\nc\rd\u2028\n'
print(text.splitlines(), text.splitlines(keepends=True), ''.splitlines(), 'a'.splitlines())
