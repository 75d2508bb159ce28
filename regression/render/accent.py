"""Turns the user's accent colour into one that can be read on light paper, and one for dark."""

from colorsys import hls_to_rgb, rgb_to_hls

Colour = tuple[float, float, float]

# WCAG AA asks for 4.5 to 1. These are against white and black, and leave room for the tinted panels.
_AGAINST_WHITE = 5.8
_AGAINST_BLACK = 8.0
# The hue of --warm in base.css, how near to it an accent may come, and the blue that stands in for it then.
_WARM_HUE, _LEAST_GAP = 22 / 360, 45 / 360
_COOL = "light-dark(#0b5fa5, #7cb8ee)"


def accent_css(accent: str) -> str:
    digits = accent[1:] if len(accent) == 7 else "".join(digit * 2 for digit in accent[1:])
    hue, lightness, saturation = rgb_to_hls(*(channel / 255 for channel in bytes.fromhex(digits)))
    darker = (hls_to_rgb(hue, lightness * (1 - step / 100), saturation) for step in range(101))
    lighter = (hls_to_rgb(hue, lightness + (1 - lightness) * step / 100, saturation) for step in range(101))
    on_light = next(colour for colour in darker if 1.05 / (_luminance(colour) + 0.05) >= _AGAINST_WHITE)
    on_dark = next(colour for colour in lighter if (_luminance(colour) + 0.05) / 0.05 >= _AGAINST_BLACK)
    is_warm = saturation > 0.15 and abs((hue - _WARM_HUE + 0.5) % 1 - 0.5) < _LEAST_GAP
    contrast = f" --warm: {_COOL};" if is_warm else ""
    return f":root {{ --accent: light-dark({_hex(on_light)}, {_hex(on_dark)});{contrast} }}\n"


def _luminance(colour: Colour) -> float:
    """Relative luminance, as WCAG 2 defines it."""
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _hex(colour: Colour) -> str:
    return "#" + bytes(round(part * 255) for part in colour).hex()
