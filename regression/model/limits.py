"""Sizes past which a model is refused, before the memory for it is asked for."""

MAX_LEVELS = 1_000
MAX_DEGREE = 25
MAX_COEFFICIENTS = 2_000
MAX_CELLS = 250_000_000  # 2 GB of doubles
