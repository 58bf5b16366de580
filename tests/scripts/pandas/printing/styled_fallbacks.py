import pandas as pd

df = pd.DataFrame({"region": ["North", "South"], "revenue": [1234567.891, 98765.4], "margin": [0.1234, -0.05]})
shown = df.assign(revenue=df.revenue.map("${:,.2f}".format), margin=(df.margin * 100).round(1).astype(str) + "%")
print(shown.to_string(index=False, col_space={"region": 10}))
print("=" * 30)
print(df.rename(columns=str.title).to_string(formatters=[str.upper, "{:.0f}".format, "{:+.1%}".format], header=["R", "Rev", "M"]))
pd.set_option("display.colheader_justify", "center", "display.max_rows", None, "display.expand_frame_repr", False)
print(df)
widths = df.astype(str).map(len).max().combine(pd.Series(df.columns.str.len(), df.columns), max)
print(" | ".join(c.ljust(widths[c]) for c in df))
print(df.set_index("region").revenue.to_string(float_format="{:,.1f}".format, header=False))
