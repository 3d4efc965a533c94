"""DistilRoBERTa, a small language model that says how likely each word is in a gap. It runs on NumPy alone."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Numbers = NDArray[np.float32]
_START, _END, _MASK = 0, 2, 50264
_LAYERS, _HEADS = 6, 12
# Pieces of words on each side of a gap. The time grows with it, and what stands further off says little.
_REACH = 16


class GapModel:
    def __init__(self, folder: Path) -> None:
        self._weights = {
            name.removeprefix("roberta."): w for name, w in load_file(folder / "model.safetensors").items()
        }
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()

    def pieces(self, text: str) -> list[int]:
        """A word in the middle of a sentence is given with the space before it."""
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def fill(self, gaps: Sequence[tuple[Sequence[int], Sequence[int]]]) -> Numbers:
        """For each gap, given as the pieces before and after it: the logarithm of every piece's chance there."""
        if not gaps:
            return np.empty(0, np.float32)
        rows = [[_START, *before[-_REACH:], _MASK, *after[:_REACH], _END] for before, after in gaps]
        scores = self._scores(rows, np.concatenate(rows) == _MASK)
        scores -= scores.max(-1, keepdims=True)
        return np.asarray(scores - np.log(np.exp(scores).sum(-1, keepdims=True)))

    def glance(self, pieces: Sequence[int]) -> Numbers:
        """For each piece, a score for every piece in its place.

        The model sees what is written and prefers it, but less so where it is wrong. That takes one pass for a whole
        sentence, where gaps take one each.
        """
        return self._scores([[_START, *pieces, _END]], np.arange(1, len(pieces) + 1))

    def _scores(self, rows: Sequence[Sequence[int]], wanted: NDArray[Any]) -> Numbers:
        ends = np.cumsum([len(row) for row in rows])
        weights = self._weights
        words, positions = (
            weights["embeddings.word_embeddings.weight"],
            weights["embeddings.position_embeddings.weight"],
        )
        x = words[np.concatenate(rows)] + np.concatenate([positions[2 : 2 + len(row)] for row in rows])
        x = self._normal(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings.LayerNorm")
        for layer in range(_LAYERS):
            name = f"encoder.layer.{layer}."
            parts = (self._dense(x, f"{name}attention.self.{part}") for part in ("query", "key", "value"))
            seen = np.concatenate(list(map(_attended, *(np.split(part, ends[:-1]) for part in parts))))
            if layer == _LAYERS - 1:
                x, seen = x[wanted], seen[wanted]
            x = self._normal(
                x + self._dense(seen, f"{name}attention.output.dense"), f"{name}attention.output.LayerNorm"
            )
            inner = _gelu(self._dense(x, f"{name}intermediate.dense"))
            x = self._normal(x + self._dense(inner, f"{name}output.dense"), f"{name}output.LayerNorm")
        x = self._normal(_gelu(self._dense(x, "lm_head.dense")), "lm_head.layer_norm")
        return np.asarray(x @ words.T + weights["lm_head.bias"])

    def _dense(self, x: Numbers, name: str) -> Numbers:
        return np.asarray(x @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def _normal(self, x: Numbers, name: str) -> Numbers:
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
        return np.asarray(x * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])


def _attended(*parts: Numbers) -> Numbers:
    query, key, value = (part.reshape(len(part), _HEADS, -1).swapaxes(0, 1) for part in parts)
    scores = query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5
    shares = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray((shares / shares.sum(-1, keepdims=True) @ value).swapaxes(0, 1).reshape(parts[0].shape))


def _gelu(x: Numbers) -> Numbers:
    return np.asarray(0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x))))
