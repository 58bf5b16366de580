import io

import pandas as pd

raw = """Kontoauszug 2024
Erstellt am 03.04.2024

Buchungstag;Verwendungszweck;Betrag;Saldo
02.01.2024;Miete Januar;-1.250,00;3.410,55
15.01.2024;"Gehalt; Januar";3.980,10;7.390,65
03.02.2024;Supermarkt;-84,37;7.306,28
15.02.2024;Gehalt Februar;3.980,10;11.286,38
Summe;;6.625,83;
Ende des Auszugs
"""
df = pd.read_csv(io.StringIO(raw), sep=";", skiprows=3, skipfooter=2, engine="python", decimal=",", thousands=".", dtype={"Buchungstag": str})
df["Buchungstag"] = pd.to_datetime(df["Buchungstag"], dayfirst=True)
print(df)
print(df.dtypes)
print(df.groupby(df["Buchungstag"].dt.to_period("M"))["Betrag"].agg(["sum", "count"]))
print(df.to_csv(sep=";", decimal=",", index=False, date_format="%d.%m.%Y"))
