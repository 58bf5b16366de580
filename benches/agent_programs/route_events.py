def route(event):
    match event:
        case {"type": "order", "items": [first, *rest]}:
            return first + len(rest)
        case {"type": "refund", "amount": int(amount)} if amount > 50:
            return -amount
        case ("ping" | "pong", _):
            return 1
        case _:
            return 0


def event(n):
    return [{"type": "order", "items": [n % 9, 1, 2]}, {"type": "refund", "amount": n % 100}, ("ping", n)][n % 3]


print(sum(route(event(n)) for n in range(60_000)))
