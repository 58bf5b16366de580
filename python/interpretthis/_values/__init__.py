"""Values that cross to or from the sandbox, and are not built-in scalars or containers.

Classes of other packages are recognised by name, so that none is imported only to find that a value is not of its kind.
"""
