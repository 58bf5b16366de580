import pandas as pd

films = pd.DataFrame({"title": ["A", "B", "C", "D"], "genres": ["Drama, Crime", "Comedy", None, "Drama,Comedy, War"], "score": [8.1, 6.4, 5.0, 7.7]})
long = films.assign(genre=films.genres.str.split(r",\s*")).explode("genre")
print(long)
print(long.groupby("genre").score.agg(["mean", "size"]).sort_values(["size", "mean"], ascending=[False, True]))
print(films.set_index("title").genres.str.split(",", expand=True).stack().str.strip().reset_index(level=1, drop=True))
flags = pd.get_dummies(long.genre, prefix="is", dummy_na=True).groupby(level=0).max()
print(films[["title"]].join(flags))
print(flags.astype(int).T.dot(flags.astype(int)))
print(flags.apply(lambda row: row.index[row].tolist(), axis=1))
print(pd.from_dummies(pd.get_dummies(films[["title"]]), sep="_").T)
print(pd.factorize(long.genre))
