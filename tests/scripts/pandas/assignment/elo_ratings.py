import pandas as pd

games = pd.DataFrame({"winner": ["a", "b", "a", "c"], "loser": ["b", "c", "c", "a"]})
rating = pd.Series(1500.0, index=sorted(set(games.winner) | set(games.loser)), name="elo")
history = []
for i, (winner, loser) in games.iterrows():
    gain = 32 / (1 + 10 ** ((rating[winner] - rating[loser]) / 400))
    rating[winner] += gain
    rating.loc[loser] -= gain
    games.loc[i, "gain"] = round(gain, 1)
    history.append(rating.copy())
print(games)
print(pd.DataFrame(history).round(1))
print(pd.concat(history, axis=1, keys=range(4)).T.iloc[-1].rank(ascending=False))
