"""Pushes at the strict stand-ins: what arrives, and what happens when it does not."""

import random
import re

import pytest

from plainlearn.reminders.channels import Channel
from plainlearn.reminders.outbox import Outbox, outbox_path
from plainlearn.reminders.parts import MOST_PARTS, parts_of
from plainlearn.reminders.sending import Sender, probe
from plainlearn.reminders.surroundings import surroundings
from plainlearn.workspace import user
from tests.driver import questions, run
from tests.proxies import own_names, serving_proxy  # noqa: F401
from tests.reminders.lessons import long_lesson, push_daily, take_whole
from tests.reminders.services import KEY, URLS, free_port, mail_fixture, services_fixture  # noqa: F401
from tests.reminders.standins import programs_fixture  # noqa: F401

pytestmark = pytest.mark.usefixtures("own_names")
LONG = "\n\n".join(f"第{n}段。" + "蜂王每天产卵。" * 40 for n in range(8))
AWKWARD = """@everyone @here @all @ann_lee <@123> <@&9> <at user_id="all">all</at> <a href="https://a.test">x</a>
# not a heading
> not a quote, *stars* __init__ ~~gone~~ `code` ||spoiler|| [a](b) a\\_b :smile: &amp; <b>x</b> 1 < 2
    indented  twice, https://example.org/a_b_c ann@example.org 👨‍👩‍👧 𠮷"""


def add(learn, *names, **urls):
    for name, url in ({name: URLS[name] for name in names} | urls).items():
        learn("push", "add", url, "--name", name)


def statuses(learn, channel):
    return [event["status"] for event in learn.events("push") if event.get("channel") == channel]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_lesson_a_reminder_and_a_report_arrive_whole_everywhere(learn, services, mail, monkeypatch, language):
    lesson = long_lesson(learn, language)
    assert len(lesson) > 5000
    learn.deck(questions(2))
    push_daily(monkeypatch, lesson, alone=False)
    add(learn, *URLS, email=mail)
    learn.at("2026-03-08T20:00:00+08:00")
    pushes = learn.json("tick")
    assert [push["kind"] for push in pushes] == ["lesson", "reminder", "lesson", "report"]
    for name in (*URLS, "email"):
        parts, *_others = [take_whole(services.shown[name], push["text"]) for push in pushes]
        assert (services.shown[name], statuses(learn, name)) == ([], ["sent"] * 4)
        assert all(re.search(rf"{re.escape(body[-12:])}(\n|$)|[.。]$", lesson) for _title, body in parts)
    assert services.attachments == []


def test_text_stays_text_and_fits_after_escaping(learn, services, mail, monkeypatch):
    text = "\n".join([AWKWARD] * 4 + ["*_<&" * 600, "😀" * 2100])
    push_daily(monkeypatch, text, title="*Bees* <b> @everyone " + "长" * 300)
    add(learn, *URLS, email=mail)
    assert learn("tick", code=None).err == ""
    for name in (*URLS, "email"):
        assert "*Bees* <b> @everyone 长" in take_whole(services.shown[name], text)[0][0].replace("\u200b", ""), name
    assert services.pinged == services.attachments == []


def test_parts_end_where_a_reader_would_stop():
    def bodies(text, most):
        return [part.body for part in parts_of("", text, lambda part: len(part.body) <= most)]

    assert bodies("One two.\n\nThree. Four\nfive six", 24) == ["One two.", "Three. Four\nfive six"]
    assert bodies("It is so. See 3. 5 more words", 22) == ["It is so.", "See 3. 5 more words"]
    assert bodies("他说：“好。”然后，走了很远", 12) == ["他说：“好。”", "然后，走了很远"]
    assert bodies("def f():\n    return 1", 14) == ["def f():", "    return 1"]
    assert bodies("abcde👨‍👩‍👧", 8) == ["abcde", "👨‍👩‍👧"]
    endless = bodies("word " * 5000, 100)
    assert len(endless) == MOST_PARTS and endless[-1].endswith("word\n… The rest is in: learn inbox")


def test_any_text_is_cut_into_parts_that_fit_and_lose_nothing():
    chance = random.Random(22)
    for _ in range(200):
        text = "x" + "".join(chance.choices(["a", "中", "😀", " ", "\n", "\n\n", ". ", "。", "e\u0301"], k=300))
        most = chance.randint(120, 900)
        parts = parts_of(
            "题" * chance.randint(0, 99), text, lambda part, most=most: len("".join(part).encode()) <= most
        )
        assert max(len("".join(part).encode()) for part in parts) <= most
        take_whole([(f" {title}", body) for title, body in parts], text)


def test_more_than_twenty_parts_keep_to_wecoms_pace(learn, services, monkeypatch):
    push_daily(monkeypatch, LONG * 6)
    add(learn, "wecom")
    learn("tick")
    assert len(take_whole(services.shown["wecom"], LONG * 6)) == len(services.asked["wecom"]) > 20


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("wecom", "code 93000 (invalid webhook url); copy the URL"),
        ("feishu", "code 19001 (param invalid: incoming webhook access token invalid); copy the URL"),
        ("dingtalk", "code 300001 (token is not exist); copy the URL"),
        ("pushover", "status 400 (application token is invalid); copy the URL"),
        ("discord", "status 401 (Invalid Webhook Token); check the key"),
        ("telegram", "status 401 (Unauthorized); check the key"),
        ("ntfy", "status 403 (forbidden); check the key"),
    ],
)
def test_a_refusal_gives_its_reason_and_is_held_until_the_url_changes(learn, services, monkeypatch, name, words):
    push_daily(monkeypatch, "Day 1")
    add(learn, **{name: URLS[name].replace(KEY, KEY[::-1])})
    told = learn("tick", "--quiet", code=1).err
    assert told.startswith(f"long to {name}: the service answered with {words}") and f"push test {name}`" in told
    learn.wait(hours=14)
    assert learn("tick", "--quiet") == (0, "", "")
    assert learn("tick", code=1).err == learn("inbox").err == learn("push", "list").err == told
    assert told in learn().out
    assert (len(services.asked[name]), statuses(learn, name)) == (1, ["failed"])
    add(learn, name)
    assert learn("tick") == (0, "", "") and learn("inbox").err == ""
    assert [body for _title, body in services.shown[name]] == ["Day 1"]


def test_a_refusal_is_told_to_the_other_channels_and_a_test_that_passes_releases_it(learn, services, monkeypatch):
    push_daily(monkeypatch, "Day 1")
    add(learn, "feishu", "ntfy")
    services.keyword = "告警"
    learn("tick", code=1)
    learn("tick", code=1)
    (_push, (title, notice)) = services.shown["ntfy"]
    assert title == "A push did not arrive" and "(Key Words Not Found); give the bot the keyword 'plainlearn'" in notice
    learn("push", "test", "feishu", code=1)
    services.keyword = "plainlearn"
    learn("push", "test", "feishu")
    learn("tick")
    assert services.shown["feishu"][-1] == ("plainlearn · Bees", "Day 1")
    last = Outbox(learn.root).runs["long"]
    assert (last.ran, last.failed.channel, last.failed.is_held) == (last.failed.at, "feishu", True)


def test_the_next_days_push_is_tried_once_and_told_again(learn, services, monkeypatch):
    push_daily(monkeypatch, "Day 1")
    add(learn, "telegram")
    services.blocked.add(1001)
    for _day in range(2):
        assert "send the bot a message" in learn("tick", "--quiet", code=1).err
        assert learn("tick", "--quiet").err == ""
        learn.wait(days=1)
    assert len(services.asked["telegram"]) == 2


def test_a_failure_that_may_pass_backs_off_and_is_told_again_after_an_hour(learn, services, monkeypatch):
    push_daily(monkeypatch, "Day 1")
    add(learn, "wecom")
    services.script["wecom"] = [(200, {"errcode": -1, "errmsg": "system busy"})] * 9
    tried, told = [], []
    for minute in (0, 1, 2, 3, 4, 5, 9, 10, 24, 25, 54, 55, 114, 115, 174, 175):
        learn.at(f"2026-03-02T{9 + minute // 60:02}:{minute % 60:02}:00+08:00")
        before = len(services.asked["wecom"])
        told += [minute] * bool(run("-C", learn.root, "tick", "--quiet").err)
        tried += [minute] * (len(services.asked["wecom"]) - before)
    assert (tried, told) == ([0, 1, 2, 3, 5, 10, 25, 55, 115, 175], [0, 55])
    assert statuses(learn, "wecom") == ["failed", "sent"]


def test_parts_that_arrived_are_not_sent_again_and_the_rest_is_of_the_same_text(learn, services, monkeypatch):
    texts = iter([LONG, "fresher"])
    push_daily(monkeypatch, lambda: next(texts), perishable=True)
    add(learn, "wecom")
    services.script["wecom"] = [None, None, (200, {"errcode": 45009, "errmsg": "api freq out of limit"})]
    assert re.search(r"2 of 4 parts arrived; .*freq out of limit.*next try is at 09:01", learn("tick", code=1).err)
    learn("tick", code=1)
    learn.wait(minutes=1)
    learn.drop_index()
    learn("tick")
    assert len(take_whole(services.shown["wecom"], LONG)) == len(services.asked["wecom"]) - 1 == 4


def test_of_two_chats_only_the_one_that_missed_a_part_gets_it_again(learn, services, monkeypatch):
    push_daily(monkeypatch, LONG * 2)
    add(learn, telegram=URLS["telegram"] + "/1002")
    services.script["telegram"] = [None, (502, b"<html><title>Bad Gateway</title></html>")]
    assert "status 502 (Bad Gateway)" in learn("tick", code=1).err
    learn("tick")
    assert len(services.chats[1001]) == 2 and services.chats[1001] == services.chats[1002]


def test_a_short_wait_is_made_and_a_long_one_holds_every_push(learn, services, monkeypatch):
    learn.deck(questions(1))
    push_daily(monkeypatch, LONG, alone=False)
    add(learn, "discord")
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "4.5"}
    services.script["discord"] = [
        (429, {"message": "You are being rate limited.", "retry_after": 2.5}, {"Retry-After": "3"}),
        (200, {"id": "1"}, spent),
        (429, b"", {"Retry-After": "1800"}),
    ]
    assert "The next try is at 09:30" in learn("tick", code=1).err
    learn.wait(minutes=29)
    learn("tick", code=1)
    assert services.asked["discord"] == [0, 2.5, 7]
    learn.wait(minutes=1)
    learn("tick")
    assert [title for title, _body in services.shown["discord"]] == ["Bees (2/2)", "Time to study"]


def test_a_page_in_place_of_the_service_is_no_delivery(learn, services):
    add(learn, "wecom", "ntfy", "discord")
    for name in ("wecom", "ntfy", "discord"):
        services.script[name] = [(200, b"<html>Log in to the hotel's network</html>")]
        assert "something other than the service answered" in learn("push", "test", name, code=1).err


def test_a_reason_that_quotes_the_url_shows_no_secret(learn, services, monkeypatch):
    push_daily(monkeypatch, "Day 1")
    add(learn, "ntfy", "wecom")
    services.script["ntfy"] = [(400, {"error": f"no topic {KEY}\x1b[2J"})]
    services.script["wecom"] = [(404, f"{URLS['wecom']} is unknown".encode())]
    told = learn("tick", code=1).err
    assert "no topic …" in told and "key=… is unknown" in told and "\x1b" not in told
    files = [outbox_path(learn.root), *(path for path in learn.root.rglob("*") if path.is_file())]
    assert KEY not in told and not any(KEY.encode() in path.read_bytes() for path in files)


def test_a_test_is_as_large_as_a_real_push_where_that_matters(learn, services, mail):
    add(learn, *URLS, email=mail)
    learn("push", "test")
    counts = {name: len(messages) for name, messages in services.shown.items()}
    assert counts == dict.fromkeys(URLS, 2) | {"feishu": 1, "dingtalk": 1, "email": 1}
    assert all("中文 📚 *a* _b_ <c> & [d]" in each[0][1].replace("\u200b", "") for each in services.shown.values())
    assert len(services.shown["pushover"][0][1]) > 900


@pytest.mark.parametrize("name", ["feishu", "dingtalk"])
def test_a_bot_that_wants_a_signature_works_once_the_remedy_is_followed(learn, services, name):
    services.signing_secret = "SEC0123abcd"
    add(learn, name)
    assert "as ?secret=SECRET" in learn("push", "test", name, code=1).err
    add(learn, **{name: URLS[name] + "?secret=SEC0123abcd"})
    learn("push", "test", name)


def test_a_forum_at_discord_takes_a_thread_by_either_name(learn, services):
    services.is_forum = True
    add(learn, "discord")
    assert "add ?thread=ID" in learn("push", "test", "discord", code=1).err
    for option in ("thread", "thread_id"):
        add(learn, discord=f"{URLS['discord']}?{option}=5")
        learn("push", "test", "discord")


def test_a_pasted_address_is_named_for_its_service_and_is_the_same_channel_in_any_form(learn, monkeypatch):
    pasted = [*(URLS[name] for name in ("wecom", "discord", "feishu", "dingtalk")), f"https://ntfy.sh/{KEY}"]
    user.update_config("channels", {"https": URLS["wecom"]})
    assert learn.json("push", "add", f"wecombot://{KEY}") == {"name": "https", "service": "wecombot"}
    learn("push", "remove", URLS["wecom"])
    names = [learn.json("push", "add", url)["name"] for url in pasted]
    assert names == ["wecombot", "discord", "feishu", "dingtalk", "ntfys"]
    assert sorted(surroundings({"LEARN_PUSH": " ".join(pasted)}).channels) == sorted(surroundings({}).channels)
    monkeypatch.setenv("LEARN_PUSH", URLS["wecom"])
    assert learn("push", "list").out == "wecombot\n"


@pytest.mark.parametrize(
    ("name", "status", "reply", "remedy"),
    [
        (
            "dingtalk",
            200,
            {"errcode": 660026, "errmsg": "sending too many messages per minute"},
            "likely to be temporary",
        ),
        ("dingtalk", 200, {"errcode": 310000, "errmsg": "invalid timestamp"}, "check the clock"),
        ("dingtalk", 200, {"errcode": 430101, "errmsg": "含有不安全的外链"}, "filter"),
        ("dingtalk", 200, {"errcode": 90030, "errmsg": "webhook over limit"}, "quota"),
        ("feishu", 400, {"code": 9499, "msg": "too many request"}, "likely to be temporary"),
        ("feishu", 200, {"code": 19022, "msg": "Ip Not Allowed"}, "allow this machine's address"),
        ("discord", 400, {"code": 240000, "message": "Message blocked by harmful links filter"}, "learn inbox"),
        ("telegram", 403, {"description": "Forbidden: bot was kicked from the group chat"}, "bot is in the chat"),
        ("telegram", 400, {"description": "Bad Request: group chat was upgraded to a supergroup chat"}, "present id"),
        ("wecom", 200, b"", "check the network"),
    ],
)
def test_the_remedy_fits_the_refusal(services, name, status, reply, remedy):
    services.script[name] = [(status, reply)]
    refusal = Sender(print).send(Channel(name, URLS[name]), "Bees", "Day 1")
    assert remedy in refusal.reason.partition(";")[2]
    assert refusal.is_lasting == (remedy not in ("likely to be temporary", "check the network"))


def test_the_options_of_a_url_still_hold(learn, services, monkeypatch):
    push_daily(monkeypatch, text := f"a_b_c\n{LONG}")
    add(
        learn,
        discord=f"discord://4174216298/{KEY}?thread=5&overflow=split",
        wecom=f"wecombot://{KEY}?overflow=truncate",
    )
    add(learn, ntfy=f"ntfy://{KEY}?verify=no")
    learn("tick")
    take_whole(services.shown["discord"], text)
    assert len(services.shown["wecom"]) == 1
    monkeypatch.delenv("SSL_CERT_FILE")
    learn("push", "test", "ntfy")
    assert "certificate" in learn("push", "test", "wecom", code=1).err


def test_mail_gives_the_servers_reason(learn, services, mail, monkeypatch):
    push_daily(monkeypatch, "Day 1")
    add(learn, email=mail.replace(KEY, "wr0ng"))
    assert re.search(
        r"status 535 \(5.7.8 Authentication credentials invalid\); turn SMTP on.*held", learn("tick", code=1).err
    )
    add(learn, email=mail)
    services.script["email"] = ["451 4.7.1 Greylisted, try later"]
    assert "status 451 (4.7.1 Greylisted, try later); this is likely to be temporary" in learn("tick", code=1).err
    learn("tick")
    assert services.shown["email"] == [("Bees", "Day 1")]


@pytest.mark.parametrize("mail", ["ssl", "starttls"], indirect=True)
def test_mail_goes_over_tls_and_a_refusal_in_gbk_can_be_read(services, mail):
    services.script["email"] = ["535 Error: 请使用授权码登录".encode("gbk"), "554 DT:SPM"]
    login, spam, none = (Sender(print).send(Channel("email", mail), "Bees", "Day 1") for _try in range(3))
    assert "(Error: 请使用授权码登录); turn SMTP on" in login.reason and "rules on spam" in spam.reason
    assert (none, services.shown["email"]) == (None, [("Bees", "Day 1")])


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_service_goes_through_either_proxy_and_mail_through_socks(learn, services, mail, monkeypatch, scheme):
    hosts = {"ntfy.test", "mail.test"} if scheme == "socks5" else {"ntfy.test"}
    mail = mail.replace("127.0.0.1", "mail.test") if scheme == "socks5" else mail
    add(learn, ntfy=f"ntfy://ntfy.test:{services.server_port}/{KEY}", email=mail)
    with serving_proxy(scheme, ("ann", "p@ss word")) as proxy:
        monkeypatch.setenv("all_proxy", proxy.url)
        learn("push", "test")
        assert {host for host, _port in proxy.asked} == hosts
    assert len(services.shown["ntfy"]) == 2 and len(services.shown["email"]) == 1
    told = learn("push", "test", code=1).err
    assert told.count(f"://{proxy.address}") == len(hosts) and "word" not in told


def test_a_probe_sends_no_message(learn, services, mail, monkeypatch):
    channels = [Channel("a", url) for url in (*URLS.values(), mail)]
    assert not any(map(probe, channels)) and not services.shown
    monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{free_port()}")
    assert all("the proxy" in probe(channel) for channel in channels[:-1])


def test_a_damaged_record_costs_only_a_new_try(learn, services, monkeypatch):
    push_daily(monkeypatch, "Day 1")
    add(learn, "ntfy")
    services.script["ntfy"] = [(400, {})]
    learn("tick", code=1)
    outbox_path(learn.root).write_text('{"attempts": [5')
    learn("tick")
    assert services.shown["ntfy"] == [("Bees", "Day 1")]


def test_the_first_release_sees_only_the_events_and_fields_that_it_knows(learn, services, monkeypatch):
    push_daily(monkeypatch, LONG)
    add(learn, "wecom")
    services.script["wecom"] = [None, (500, b"")]
    learn("tick", code=1)
    learn("tick")
    released = {"id", "at", "seq", "day", "type", "job", "plan", "slot", "status", "channel", "kind", "text"}
    assert statuses(learn, "wecom") == ["failed", "sent"] and all(set(each) <= released for each in learn.events())


def test_a_kill_between_parts_repeats_none(learn, services, monkeypatch):
    push_daily(monkeypatch, LONG)
    add(learn, "wecom")

    def sleep(_seconds):
        if len(services.shown["wecom"]) == 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("plainlearn.reminders.push_service.sleep", sleep)
        learn("tick", code=130)
    learn("tick")
    assert len(take_whole(services.shown["wecom"], LONG)) == len(services.asked["wecom"])


def test_telegram_without_a_chat_finds_whoever_wrote_to_the_bot(learn, services):
    add(learn, telegram=f"tgram://123456789:{KEY}")
    assert "send the bot a message" in learn("push", "test", "telegram", code=1).err
    services.writers.append(77)
    learn("push", "test", "telegram")
    assert len(services.chats["77"]) == 2


def test_a_ping_that_the_url_asks_for_fits_too(learn, services, monkeypatch):
    push_daily(monkeypatch, "字" * 2500)
    add(learn, discord=f"discord://4174216298/{KEY}?ping=@everyone")
    learn("tick")
    assert services.pinged == ["@everyone"] * 2
