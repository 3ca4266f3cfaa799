"""Many doubles as `as.character` writes them: each alone, to 15 digits, less its trailing zeros."""

import numpy as np

from rlike.printing.numbers import number_text

_FEW = 80
_BLOCK = 2**14
_DIGITS = 15
# Between these, fixed notation is the narrower, unless the number ends in five zeros.
_LEAST, _MOST = 1e-3, 1e14
_POWERS = 10 ** np.arange(18)


def number_texts(values: np.ndarray) -> list[str]:
    """`number_text` of each value, a digit at a time for all. It is left only the doubtful ones."""
    if len(values) < _FEW:
        return list(map(number_text, values.tolist()))
    texts: list[str] = []
    for start in range(0, len(values), _BLOCK):
        written, is_sure = _in_fixed_notation(block := values[start : start + _BLOCK])
        for at in np.flatnonzero(~is_sure).tolist():
            written[at] = number_text(block.item(at))
        texts += written
    return texts


def _in_fixed_notation(values: np.ndarray) -> tuple[list[str], np.ndarray]:
    """The texts, and which of them are sure to be R's."""
    is_sure = ((sizes := np.abs(values)) >= _LEAST) & (sizes < _MOST)
    sizes = np.where(is_sure, sizes, 1)
    decimals = _DIGITS - 1 - np.floor(np.log10(sizes)).astype(np.intp).clip(-3)
    scales = _POWERS[decimals]
    digits, distance = _nearest_to_product(sizes, scales.astype(float))
    is_sure &= (distance < 0.499) & (digits > _POWERS[_DIGITS - 1]) & (digits < _POWERS[_DIGITS])
    wholes, fractions = np.divmod(digits, scales)
    is_sure &= (fractions > 0) | (wholes % 100_000 > 0)
    most = int(decimals.max())
    # A row for each place in the text. A zero byte stands where a text has no character.
    places = [
        (values < 0) * np.uint8(ord("-")),
        *_whole_places(wholes),
        (fractions > 0) * np.uint8(ord(".")),
        *_decimal_places(fractions * _POWERS[most - decimals], most),
        np.full(len(values), ord(","), np.uint8),
    ]
    return np.array(places).T.tobytes().translate(None, b"\0").decode().split(",")[:-1], is_sure


def _nearest_to_product(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The whole number nearest to the exact product, and its distance, by Dekker's splitting."""
    product, (a, b), (c, d) = first * second, _halves(first), _halves(second)
    rest = product - np.rint(product) + (a * c - product + a * d + b * c + b * d)
    return (np.rint(product) + np.rint(rest)).astype(np.int64), np.abs(rest - np.rint(rest))


def _halves(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    spread = numbers * (2.0**27 + 1)
    upper = spread - (spread - numbers)
    return upper, numbers - upper


def _whole_places(left: np.ndarray) -> list[np.ndarray]:
    places: list[np.ndarray] = []
    while not places or left.any():
        tens = left // 10
        characters = (left - 10 * tens).astype(np.uint8) + ord("0")
        places.append(characters * (left > 0) if places else characters)
        left = tens
    return places[::-1]


def _decimal_places(left: np.ndarray, count: int) -> list[np.ndarray]:
    for zeros in (8, 4, 2):  # Rounded numbers all end in zeros, which need no places.
        if count >= zeros and ((shorter := left // 10**zeros) * 10**zeros == left).all():
            left, count = shorter, count - zeros
    places, is_needed = [], np.zeros(len(left), bool)
    for _ in range(count):
        tens = left // 10
        digit = (left - 10 * tens).astype(np.uint8)
        is_needed |= digit > 0
        places.append((digit + ord("0")) * is_needed)
        left = tens
    return places[::-1]
