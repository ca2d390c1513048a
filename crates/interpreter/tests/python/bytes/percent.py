print(b'%d %s %x %c %r' % (1, b'\xff', 255, 65, 'é'), b'%(k)5s' % {b'k': b'v'})
