import pandas as pd

moves = pd.DataFrame({"item": list("aabababb"), "qty": [10, -3, 5, -4, -5, 8, 2, -1], "price": [1.0, 1.1, 4.0, 1.2, 4.2, 0.9, 4.1, 4.4]})
by_item = moves.groupby("item")
moves["stock"] = by_item.qty.cumsum()
moves["avg"] = by_item.price.expanding().mean().droplevel(0)
moves["ewm"] = by_item.price.ewm(span=2).mean().reset_index(0, drop=True)
moves["peak"] = by_item["stock"].transform(lambda s: s.rolling(2, min_periods=1).max())
print(moves)
print(by_item[["qty", "price"]].rolling(2).sum())
print(by_item.rolling(3).qty.agg(["mean", "std"]).dropna())
print([window.tolist() for window in moves.qty.rolling(3)][:4])
print(moves.qty.rolling(pd.api.indexers.FixedForwardWindowIndexer(window_size=3), min_periods=1).sum().tolist())
try:
    moves.rolling(2).mean()
except Exception as error:
    print(type(error).__name__, error)
