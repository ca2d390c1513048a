import os

reader, writer = os.pipe()
for word in (b'ping', b'pong'):
    if os.fork() == 0:
        os.close(reader)
        os.write(writer, word)
        os._exit(len(word))
os.close(writer)
while chunk := os.read(reader, 6):
    print(chunk)
print(os.waitstatus_to_exitcode(os.wait()[1]), os.wait()[1])
for mistake in (os.wait, lambda: os.close(writer), lambda: os.write(reader, b'x')):
    try:
        mistake()
    except OSError as error:
        print(type(error).__name__, error)
