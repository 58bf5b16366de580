"""What the model does in every framework: it calls a tool, fails, and tries again with what it has kept."""

PRICES = {"A": 3, "B": 4}

FETCH = 'prices = [price("A"), price(sku="B", count=2)]\nprint("fetched", prices)'
FAIL = 'print("adding up")\nsum(prices) / 0'
RETRY = "sum(prices)"
STEPS = [FETCH, FAIL, RETRY]


def price(sku: str, count: int = 1) -> int:
    """The price of some of a product.

    Args:
        sku: Which product.
        count: How many.
    """
    return PRICES[sku] * count


def assert_told(fetched, failed, retried):
    """Takes what the model was told after each step."""
    assert fetched == "fetched [3, 8]\n"
    assert "adding up\nTraceback (most recent call last):\n" in failed
    assert 'File "<script>", line 2' in failed and "ZeroDivisionError: division by zero" in failed
    assert retried == "11"


def assert_described(text):
    assert "def price(sku: str, count: int = 1) -> int:" in text
    assert "The price of some of a product." in text and "sku: Which product." in text
    assert "Only these can be imported" in text


ASSIGNED_X = "(no output: to see a value, print it or end the script with it, as in `x`)\n"
