"""A real piper voice dictates, and whisper takes it down. Both come from Hugging Face: run `make test-voice`."""

import os
import re
import wave
from pathlib import Path

import numpy
import pytest
from rapidfuzz.distance import Levenshtein
from scipy.signal import resample_poly
from transformers import pipeline

from tests.driver import run

SENTENCES = Path(__file__).with_name("sentences.txt").read_text().splitlines()


@pytest.fixture(scope="module")
def transcribe():
    listener = pipeline("automatic-speech-recognition", os.environ.get("WHISPER", "openai/whisper-base"), device="cpu")

    def transcribe(path):
        with wave.open(str(path)) as file:
            rate, samples = file.getframerate(), numpy.frombuffer(file.readframes(file.getnframes()), "<i2")
        sound = resample_poly(samples / 32768, 16_000, rate).astype("float32")
        return listener(sound, generate_kwargs={"language": "en", "num_beams": 1})["text"], len(samples) / rate

    return transcribe


def words_of(text):
    return re.findall(r"[a-z']+", text.lower())


def test_whisper_hears_what_was_dictated_at_both_speeds(transcribe, tmp_path, monkeypatch):
    heard = tmp_path / "heard.wav"
    monkeypatch.setenv("LEARN_PLAYER", f"""sh -c 'cp "$0" {heard}'""")
    installing = run("voice", "install", os.environ.get("VOICE", "en"))
    assert installing.code == 0, installing.err
    lengths = []
    for speed in ([], ["--slowly"]):
        errors, seconds = [], 0
        for sentence in SENTENCES:
            heard.unlink(missing_ok=True)
            assert run("say", sentence, *speed).code == 0
            text, length = transcribe(heard)
            errors.append(Levenshtein.distance(words_of(sentence), words_of(text)))
            seconds += length
            if errors[-1]:
                print(f"\n{sentence} -> {text}", end="")
        count = sum(len(words_of(sentence)) for sentence in SENTENCES)
        print(f"\n{speed}: {errors.count(0)} exact, {sum(errors)} of {count} words wrong, {seconds:.0f} s")
        assert len(errors) == 30 and sum(errors) <= 0.05 * count
        lengths.append(seconds)
    assert lengths[1] > 1.2 * lengths[0]
