from tests.vocab.dictionaries.fixtures import *  # noqa: F403
