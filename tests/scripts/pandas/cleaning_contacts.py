import io
import json

import pandas as pd

answer = """[
  {"name": " ada LOVELACE ", "contact": {"email": "ada@example.org"}, "paid": "$1,200", "tags": "vip|new"},
  {"name": "alan turing", "contact": {"email": null}, "paid": "n/a", "tags": "new"},
  {"name": "Grace  Hopper", "contact": {"email": "grace@navy.example.com"}, "paid": "$35.5", "tags": ""}
]"""
people = pd.json_normalize(json.loads(answer), sep="_")
people["name"] = people["name"].str.strip().str.replace(r"\s+", " ", regex=True).str.title()
people[["first", "last"]] = people["name"].str.split(" ", n=1, expand=True)
people["domain"] = people["contact_email"].str.extract(r"@(.+)$")
people["paid"] = pd.to_numeric(people["paid"].str.replace("[$,]", "", regex=True), errors="coerce")
summary = people[["last", "domain", "paid"]]
print(summary)
print(people["tags"].str.get_dummies())
print(people[people["domain"].str.endswith(".org")]["first"].tolist())

text = summary.to_json(orient="records")
print(text)
print(pd.read_json(io.StringIO(text)).dtypes)

book = io.BytesIO()
with pd.ExcelWriter(book) as writer:
    summary.assign(since=pd.date_range("2020-02-28", periods=3)).to_excel(writer, sheet_name="People", index=False)
print(pd.read_excel(book, sheet_name="People"))
