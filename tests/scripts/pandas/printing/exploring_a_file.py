import io

import pandas as pd

df = pd.read_csv(io.StringIO("PassengerId,Survived,Pclass,Name,Sex,Age,SibSp,Parch,Ticket,Fare,Cabin,Embarked\n"
    '1,0,3,"Braund, Mr. Owen",male,22,1,0,A/5 21171,7.25,,S\n2,1,1,"Cumings, Mrs. John Bradley (Florence Briggs Thayer)",female,38,1,0,PC 17599,71.2833,C85,C\n'
    '3,1,3,"Heikkinen, Miss. Laina",female,,0,0,STON/O2. 3101282,7.925,,S\n'))
print("Shape:", df.shape)
print("Columns:", df.columns)
print(df.head())
print(df.info())
print(df.describe(include="all"))
for col in df.select_dtypes("str"):
    print(col, df[col].unique()[:2])
