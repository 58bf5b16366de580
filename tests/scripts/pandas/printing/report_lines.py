import pandas as pd

df = pd.DataFrame({"product": ["Widget", "Gadget Pro"], "units": [1200, 35], "price": [2.5, 1299.99], "ok": [True, None]})
print(df.to_string(index=False, justify="left"))
print(df.to_string(header=False, float_format="%.1f"))
print(df.to_string(columns=["product", "price"], col_space=14))
print(df.units.to_string(name=True, dtype=True))
for _, row in df.iterrows():
    print("{product:<12}{units:>6,d}{price:>10.2f}".format(**row))
print("total: %d, mean: %.2f" % (df.units.sum(), df.price.mean()))
print(df.to_csv(index=False, sep="\t"))
print([df.units, df.columns])
print(df.to_latex(index=False, float_format="%.2f"))
