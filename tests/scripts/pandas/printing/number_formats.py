import pandas as pd

df = pd.DataFrame({"gdp": [2.1e13, 1.4e12, 3.5e9], "rate": [0.000012, 0.5, 12.25], "tiny": [1e-9, 2e-7, 0.0], "n": [1000000, 25, -3]}, index=["US", "ES", "FJ"])
print(df)
print(df.mean())
print(df.round({"rate": 2}).to_string(formatters={"gdp": "${:,.0f}".format}))
with pd.option_context("display.float_format", "{:,.2f}".format):
    print(df)
    print(df["gdp"])
pd.options.display.precision = 2
print(df)
print(df["rate"].apply(lambda x: f"{x:.1%}"))
