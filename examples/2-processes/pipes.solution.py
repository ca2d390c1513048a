def read_all(reader, writer):
    os.close(writer)
    data = b''
    while piece := os.read(reader, 9):
        data += piece
    return data
