x = 'global'
def outer():
    x = 'local'
    def middle():
        global x
        return x, (lambda: x)()
    return middle(), x
print(outer())
