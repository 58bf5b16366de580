"""Summarise survey scores by group."""
import random
import statistics
from collections import defaultdict, namedtuple

Answer = namedtuple("Answer", "team years score")
random.seed(3)
answers = [Answer(random.choice("ABCDEFGH"), random.randint(0, 20), round(random.gauss(7, 1.5), 1)) for _ in range(9000)]
teams = defaultdict(list)
for answer in answers:
    teams[answer.team].append(answer)
for team, own in sorted(teams.items()):
    _, years, scores = zip(*own)
    low, _, high = statistics.quantiles(scores)
    print(f"{team} {statistics.mean(scores):.3f} {statistics.stdev(scores):.3f} {high - low:.2f} {statistics.correlation(years, scores):+.3f}")
