class Tags(set):
    def add(self, tag): super().add(abs(tag))
tags = Tags([1])
tags.add(-2)
tags |= {3}
print(tags, Tags(), tags & {1}, {0} | tags, len(tags), Tags([1]) in {frozenset([1])})
