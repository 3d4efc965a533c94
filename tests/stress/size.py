"""`make stress` runs these tests at full size, and `make test` in a short form."""

import os

IS_FULL = os.environ.get("STRESS") == "full"
SEED = int(os.environ.get("STRESS_SEED", 1))


def sized(short, full):
    return full if IS_FULL else short
