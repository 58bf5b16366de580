"""Index documents, and rank them for some queries."""
import heapq
import math
import re
from collections import Counter, defaultdict

WORDS = "invoice refund late shipping damaged account password reset billing address cancel order upgrade plan".split()
documents = [" ".join(WORDS[(n * k * k + k) % len(WORDS)] + "s" * (k % 2) for k in range(25)) + "." for n in range(900)]
index = defaultdict(dict)
for number, text in enumerate(documents):
    terms = Counter(word.rstrip("s") for word in re.findall(r"[a-z]+", text.lower()))
    for term, count in terms.items():
        index[term][number] = count / terms.total()
best = []
for first, second in zip(WORDS * 5, WORDS[3:] * 7):
    terms = [term for term in (first, second) if term in index]
    both = set.intersection(*(set(index[term]) for term in terms)) if terms else set()
    scores = {d: sum(index[t][d] * math.log(1 + len(documents) / len(index[t])) for t in terms) for d in sorted(both)}
    best.append(heapq.nlargest(3, scores, key=scores.get))
print(best[:4])
