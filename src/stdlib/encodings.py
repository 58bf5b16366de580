"""For packages. The codecs themselves are built in."""

__all__ = ["normalize_encoding"]


def normalize_encoding(encoding: str | bytes) -> str:
    name = encoding.decode("ascii") if isinstance(encoding, bytes) else encoding
    return "_".join("".join([each if each.isalnum() or each == "." else " " for each in name]).split())
