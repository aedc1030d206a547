"""Trigonometry in degrees that gives the same bits on every machine.

The C library's sine differs in its last digit between platforms, which is enough to send a
replay astray. These use only + - * / and sqrt, and are exact at right angles.
"""

from math import fmod, isfinite, sqrt
from typing import Final

RADIANS_PER_DEGREE: Final = 0.017453292519943295
DEGREES_PER_RADIAN: Final = 57.29577951308232


def _series(degrees: float, odd: bool) -> float:
    """The Taylor series of the sine (odd) or the cosine, for at most 45 degrees."""
    x = degrees * RADIANS_PER_DEGREE
    total = 1.0
    n = 19.0 if odd else 18.0
    while n > 1.0:
        total = 1.0 - total * x * x / (n * (n - 1.0))
        n -= 2.0
    return total * x if odd else total


def _sine_after(degrees: float, quarters: int) -> float:
    """The sine of an angle plus some quarter turns."""
    if not isfinite(degrees):
        raise ValueError(f"An angle must be a finite number of degrees, not {degrees}.")
    turn = fmod(degrees, 360.0)
    nearest: int = int((turn + 405.0) / 90.0) - 4
    quadrant = (nearest + quarters + 4) % 4
    value = _series(turn - 90.0 * nearest, quadrant % 2 == 0)
    return value if quadrant < 2 else 0.0 - value


def sin(degrees: float) -> float:
    """The sine of an angle in degrees."""
    return _sine_after(degrees, 0)


def cos(degrees: float) -> float:
    """The cosine of an angle in degrees."""
    return _sine_after(degrees, 1)


def cos_sin(degrees: float) -> tuple[float, float]:
    """Both at once and with no divisions, for bodies that turn. The last bit may differ."""
    turn = fmod(degrees, 360.0)
    nearest: int = int((turn + 405.0) / 90.0) if -360.0 < turn < 360.0 else 4
    x = (turn - 90.0 * (nearest - 4)) * RADIANS_PER_DEGREE
    z = x * x
    sine = 1 / 6227020800 - z * (1 / 1307674368000 - z * (1 / 355687428096000))
    sine = 1 / 120 - z * (1 / 5040 - z * (1 / 362880 - z * (1 / 39916800 - z * sine)))
    sine = x - x * z * (1 / 6 - z * sine)
    cosine = 1 / 479001600 - z * (1 / 87178291200 - z * (1 / 20922789888000))
    cosine = 1 / 24 - z * (1 / 720 - z * (1 / 40320 - z * (1 / 3628800 - z * cosine)))
    cosine = 1.0 - z * (0.5 - z * cosine)
    if nearest & 1:
        cosine, sine = 0.0 - sine, cosine
    return (0.0 - cosine, 0.0 - sine) if nearest & 2 else (cosine, sine)


def turned_by(x: float, y: float, degrees: float) -> tuple[float, float]:
    cosine, sine = cos_sin(degrees)
    return x * cosine - y * sine, x * sine + y * cosine


def tan(degrees: float) -> float:
    """The tangent of an angle in degrees."""
    cosine = cos(degrees)
    if cosine == 0.0:
        raise ValueError(f"tan({degrees:g}) has no value: the line is vertical.")
    return sin(degrees) / cosine


def _arctangent(ratio: float) -> float:
    """Degrees, for a ratio from 0 to 1."""
    if ratio == 1.0:
        return 45.0
    # Halving the angle twice makes the series short.
    x = ratio / (1.0 + sqrt(1.0 + ratio * ratio))
    x = x / (1.0 + sqrt(1.0 + x * x))
    z = x * x
    total = 1 / 13 - z * (1 / 15 - z * (1 / 17 - z * (1 / 19 - z * (1 / 21 - z * (1 / 23)))))
    total = 1.0 - z * (1 / 3 - z * (1 / 5 - z * (1 / 7 - z * (1 / 9 - z * (1 / 11 - z * total)))))
    return 4.0 * x * total * DEGREES_PER_RADIAN


def atan2(y: float, x: float) -> float:
    """The direction of (x, y) in degrees, anticlockwise from +x, from -180 to 180."""
    across, up = abs(x), abs(y)
    if across == 0.0 and up == 0.0:
        return 0.0
    # In this order, NaN on either side gives NaN.
    angle = _arctangent(min(across, up) / max(up, across))
    if up > across:
        angle = 90.0 - angle
    if x < 0.0:
        angle = 180.0 - angle
    return -angle if y < 0.0 else angle


def _other_side(side: float) -> float:
    if not -1.0 <= side <= 1.0:
        raise ValueError(f"A sine or cosine lies between -1 and 1, so no angle has {side}.")
    return sqrt((1.0 - side) * (1.0 + side))


def asin(sine: float) -> float:
    """The angle, from -90 to 90 degrees, that has this sine."""
    return atan2(sine, _other_side(sine))


def acos(cosine: float) -> float:
    """The angle, from 0 to 180 degrees, that has this cosine."""
    return atan2(_other_side(cosine), cosine)
