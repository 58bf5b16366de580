import io

import pandas as pd

content = "Città;Población;Área (km²)\nMünchen;1488202;310,7\nSão Paulo;12325232;1521,11\n".encode("latin-1")
for encoding in ("utf-8", "latin1"):
    try:
        df = pd.read_csv(io.BytesIO(content), encoding=encoding, sep=None, engine="python", decimal=",")
        break
    except UnicodeDecodeError:
        print(encoding, "failed")
df["density"] = df.iloc[:, 1] / df.iloc[:, 2]
print(df)
df.columns = df.columns.str.normalize("NFKD").str.encode("ascii", errors="ignore").str.decode("ascii").str.lower().str.replace(r"\W+", "_", regex=True).str.strip("_")
print(df.columns)
marked = pd.read_csv(io.BytesIO("名前,点数\n太郎,80\n花子,95\n".encode("utf-8-sig")))
print(marked, marked.columns[0] == "名前")
print(pd.read_csv(io.BytesIO("a\tb\r\n1\tx\r\n".encode("utf-16")), sep="\t", encoding="utf-16"))
