"""`python -m interpretthis`."""

from . import _cli

if __name__ == "__main__":
    raise SystemExit(_cli.main())
