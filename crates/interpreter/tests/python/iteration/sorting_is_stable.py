words = ['bb', 'a', 'cc', 'd', 'aa']
print(sorted(words, key=len), sorted(words, key=len, reverse=True), sorted('cab', reverse=True), sorted({2: 0, 1: 0}), words)
print(words.sort(key=lambda w: (-len(w), w)), words)
