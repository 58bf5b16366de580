import io

import pandas as pd

df = pd.DataFrame({"site": ["<b>a</b>", "https://ex.org/?q=1&r=2"], "hits": [1200, 35], "share": [0.9716, 0.0284]}, index=pd.Index([2023, 2024], name="year"))
print(df.to_html(escape=False, justify="center", table_id="t", formatters={"share": "{:.1%}".format}))
print(df[["site"]].to_html(render_links=True, header=False, bold_rows=False))
print(pd.crosstab(df.index, df.hits > 100).to_html(classes=["a", "b"]))
out = io.StringIO()
for number, (_, part) in enumerate(df.groupby("year")):
    part.to_csv(out, header=number == 0, sep=";", lineterminator="\r\n")
print(repr(out.getvalue()))
raw = io.BytesIO()
df.to_csv(raw, encoding="utf-8-sig", index=False, columns=["hits"])
print(raw.getvalue())
