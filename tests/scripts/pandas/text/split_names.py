import pandas as pd

df = pd.DataFrame({"name": ["Dr. Jane  van Dyke", "SMITH, john", "Cher", " o'neil, Pat Jr."], "email": ["Jane@Ex.COM", "john.smith@mail.co.uk", "n/a", None], "phone": ["(555) 123-4567", "555.987.6543", "12345", 5550001111]})
df["name"] = df.name.str.split().str.join(" ")
print(df.name.str.rsplit(" ", n=1, expand=True))
print(df.name.str.partition(", "))
print(df.name.str.replace(r"^(.*), (.*)$", r"\2 \1", regex=True).str.title())
print(df.email.str.lower().str.split("@").str[1].value_counts(dropna=False))
print(df.email.str.fullmatch(r"[\w.]+@[\w.]+"), df.email.str.find("@"), sep="\n")
print(df.phone.str.replace(r"\D", "", regex=True))
digits = df.phone.astype(str).str.replace(r"\D", "", regex=True).str.zfill(10)
print(digits.str.slice_replace(3, 6, "***").tolist())
print(df.name.str.cat(df.email, sep=" <", na_rep="?").str.wrap(20).tolist())
try:
    digits.astype(int).str.len()
except AttributeError as error:
    print(error)
