# Reads a function's docstring.
def area(radius):
    """The area of a circle."""
print(area.__doc__, area.__name__)

# Has its own help.
def help():
    return "usage"
print(help())
