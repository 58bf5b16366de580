def tokens(text):
    found, at = [], 0
    while at < len(text):
        char = text[at]
        if char.isspace():
            at += 1
        elif char.isdigit() or char.isalpha():
            end = at
            while end < len(text) and text[end].isalnum():
                end += 1
            found.append(("number" if char.isdigit() else "name", text[at:end]))
            at = end
        elif char in "+-*/()":
            found.append(("symbol", char))
            at += 1
        else:
            raise ValueError(char)
    return found


result = tokens("(price * 119 + shipping2) / (count - 1) " * 7000)
print(len(result), len([text for kind, text in result if kind == "name"]))
