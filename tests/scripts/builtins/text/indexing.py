def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


show(
    lambda: "aé€🐍"[2],
    lambda: "aé€🐍"[-1],
    lambda: "aé€🐍"[::-1],
    lambda: "aé€🐍"[1::2],
    lambda: "abcdef"[-2:0:-2],
    lambda: "abc"[True],
    lambda: "abc"[5:],
    lambda: "abc"[: 2**70],
    lambda: "abc"[3],
    lambda: "abc"["a"],
    lambda: "abc"[2**64],
    lambda: "abc"[::0],
    lambda: "abc"[1.0:],
)

characters = [chr([97, 0xE9, 0x20AC, 0x1F40D][n * n % 7 % 4] + n % 5) for n in range(330)]
text = "".join(characters)
order = [n * 101 % 330 for n in range(330)]
print(all(text[n] == characters[n] == text[n - 330] for n in order))
print(all(text[n : n + 37] == "".join(characters[n : n + 37]) for n in order[:60]))
print(all(text.find(characters[n], n) == n for n in order))

# Strings that share one growing buffer keep their own ends.
grown, snapshots = "", []
for n, character in enumerate(characters):
    grown += character
    assert grown[-1] == character and grown[n // 2] == characters[n // 2]
    if n % 64 == 63:
        snapshots.append(grown)
del grown
for snapshot in snapshots[::-1]:
    branch = snapshot + "é" * 70 + "!"
    print(len(snapshot), snapshot[-1], branch[-40], branch.index("!"), branch[: len(snapshot)] == snapshot)
    snapshots.pop()
