def build(depth):
    if depth == 0:
        return [1, "two", 3.0, None]
    return {f"key{n}": build(depth - 1) for n in range(5)}


def flatten(value, prefix=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield from flatten(item, f"{prefix}.{key}" if prefix else key)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from flatten(item, f"{prefix}[{index}]")
    else:
        yield prefix, value


flat = dict(flatten(build(6)))
print(len(flat), sum(len(key) for key, value in flat.items() if value is not None))
