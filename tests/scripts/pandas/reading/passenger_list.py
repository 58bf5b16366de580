import io

import pandas as pd

raw = """PassengerId,Survived,Pclass,Name,Sex,Age,Ticket,Fare,Cabin,Embarked
1,0,3,"Brand, Mr. Owen",male,22,A/5 21171,7.25,,S
2,1,1,"Cole, Mrs. John (Flo ""Bee"" Thayer)",female,38,PC 17599,71.2833,C85,C
3,1,3,"Heik, Miss. Lana",female,26,STON/O2. 3101282,7.925,,S
4,1,1,"Fut, Mrs. Jacques",female,35,113803,53.1,C123,S
5,0,3,"Allen, Mr. Will",male,,373450,8.05,,
6,0,2,"Pals, Master. Gus",male,2,349909,21.075,,Q
"""
df = pd.read_csv(io.StringIO(raw), index_col=0)
print(df.head())
print(df.isnull().sum()[lambda s: s > 0])
df["Title"] = df.Name.str.extract(r" ([A-Za-z]+)\.", expand=False)
df["Age"] = df["Age"].fillna(df.groupby("Title")["Age"].transform("median"))
df["Embarked"] = df["Embarked"].fillna(df["Embarked"].mode()[0])
df["Deck"] = df["Cabin"].str[0].fillna("U")
print(df.groupby(["Pclass", "Sex"])[["Survived", "Fare"]].mean().round(2))
print(df.describe(include="all").T)
print(f"@corr[{df['Fare'].corr(df['Pclass']):.2f}] @skew[{df['Fare'].skew():.3f}] @kurt[{df['Fare'].kurtosis():.3f}]")
