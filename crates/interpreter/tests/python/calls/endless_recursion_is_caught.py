def f(): f()
try:
    f()
except RecursionError as error:
    print(error)
print('still running')
