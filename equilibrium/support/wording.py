"""Counts and chances in words, for messages and reports."""

CERTAIN_WITHIN = 1e-12  # a chance this near to 0 or 1 differs from it only by rounding


def counted(number: int, noun: str) -> str:
    """`1 miss`, `2 misses` or `1,200 words`."""
    if number == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def percentage(chance: float, places: int = 0) -> str:
    """`63%`. A chance is never rounded to a certainty that it is not: 0.999 is `>99%`."""
    step = 10.0 ** -(places + 2)
    if CERTAIN_WITHIN < chance <= step / 2:
        return f"<{step:.{places}%}"
    if 1 - step / 2 <= chance < 1 - CERTAIN_WITHIN:
        return f">{1 - step:.{places}%}"
    return f"{chance:z.{places}%}"
