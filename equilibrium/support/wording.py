"""Counts in words, for messages and reports."""


def counted(number: int, noun: str) -> str:
    """`1 miss`, `2 misses` or `1,200 words`."""
    if number == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"
