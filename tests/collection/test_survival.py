import random
import resource
import signal
import subprocess
import threading

from tests.driver import COMMAND, questions


def test_a_kill_in_mid_review_loses_no_acknowledged_rating(learn):
    learn.deck(questions(400))
    learn.write("learn.yaml", "new_per_day: unlimited\ndaily_target: 400\n")
    chance, acknowledged = random.Random(3), 0
    for kills in range(1, 7):
        with subprocess.Popen(
            [*COMMAND, "-C", learn.root, "study"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as study:
            study.stdin.write("\n3\n" * 60)
            study.stdin.flush()
            killer = threading.Timer(chance.uniform(0, 0.05), study.send_signal, [signal.SIGKILL])
            for line in study.stdout:
                if line.startswith("Good:"):
                    acknowledged += 1
                    if killer.ident is None:
                        killer.start()
        assert study.returncode == -signal.SIGKILL
        cards = learn.cards()
        assert acknowledged <= sum(card["reps"] for card in cards) <= acknowledged + kills
    learn.drop_index()
    assert (learn.cards(), learn.problems()) == (cards, [])


def test_parallel_writers_lose_nothing(learn):
    learn.deck(questions(1))
    card = learn.card("q0")["id"]
    learn.drop_index()
    command = [*COMMAND, "-C", learn.root, "grade", card, "good"]
    writers = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(12)]
    assert [writer.wait() for writer in writers] == [0] * 12
    assert learn.card("q0")["reps"] == 12
    assert [event["seq"] for event in learn.events()] == list(range(1, 14))


def test_a_write_that_does_not_fit_is_refused_whole(learn):
    learn.deck(questions(1))
    card = learn.grade("q0", "good")
    history = learn.read("history/2026-03.laptop.jsonl")

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(history) + 20,) * 2)

    result = learn.process("grade", card["id"], "again", preexec_fn=little_room)
    assert result.code == 1 and "free some space" in result.err
    assert learn.read("history/2026-03.laptop.jsonl") == history
    assert learn.card("q0")["reps"] == 1
