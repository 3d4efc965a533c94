"""What a learner may type in a lesson in place of an explanation."""

import re
from typing import NamedTuple

from plainlearn.activity.words import folded
from plainlearn.documents.tokens import word_count
from plainlearn.plans.path_file import CODE, CONCISE, DIAGRAMS
from plainlearn.plans.progress import CORE_ONLY, EXTENDED, NO_FEYNMAN, SIMPLIFIED, SKIPPED

MARK, AGAIN, ORIGINAL = "mark", "again", "original"
# Longer than this, what was typed is an explanation.
_LONGEST = 12
_MARKING = re.compile(r"(?is)\s*(?:mark|标记)\s*(?:[:：](.*))?")
_NOT_GET = (
    r"(?:.*\bi |sorry,? )?(?:still |really )?(?:did|do)(?: no|n'?)t (?:really |quite )?(?:get|understand|follow)\b"
)
_NO_TERM = r"(?!(?:it|this|that|any|a word|the (?:lesson|text)|much|at all)\b)"
_WISHES = {
    NO_FEYNMAN: ".*(?:skip (?:the )?feynman|跳过费曼).*",
    SKIPPED: "(?:ok,? |i'm |i am |let's |please )?(?:done|skip(?: it| this)?|move on)(?:,? please)?"
    "|完成了?|跳过吧?|下一个",
    SIMPLIFIED: rf"(?:{_NOT_GET}|what(?: is| are|'s)) {_NO_TERM}(?:an? |the )?([^,.?]{{1,40}})\??|{_NOT_GET}.*"
    "|(?:.* )?(?:simpler|too hard)(?:,? please)?"
    "|(?:什么是|我?(?:没太?看?懂|不太?(?:懂|明白))) ?(?![这那啊呀])([^,?]{2,20})\\??"
    "|([^,?]{2,20}?) ?是什么(?:意思)?\\??"
    "|.{0,6}(?:没(?:太|有)?[看听]?(?:懂|明白)|不太?(?:懂|明白)|太难).{0,6}",
    CORE_ONLY: r"(?:.*\b(?:i|only|just) )?(?:have |got )?(\d\d?) ?min(?:ute)?s?(?: today| left)?|15|short(?:er)?"
    r"|.*short on time.*|(?:.{0,4}只有)? ?(?:(\d\d?)|十五?) ?分钟|.{0,4}(?:时间不够|没时间).{0,4}",
    EXTENDED: "(?:i )?(?:want |'d like |give me |tell me )?(?:to learn )?more(?:,? please)?|更多|.{0,3}多学一?[点些]?",
    DIAGRAMS: "more diagrams|多一?点图",
    CODE: "more code|多一?点代码",
    CONCISE: "(?:more )?concise|简洁一?点?",
}


class Wish(NamedTuple):
    name: str
    # The minutes that they have, the term that they did not get, or the words that they mark.
    detail: str = ""


def bare(typed: str) -> str:
    return folded(typed).replace("’", "'").strip(' .!。"「」')


def wish_in(typed: str) -> Wish | None:
    if marking := _MARKING.fullmatch(typed):
        return Wish(MARK, (marking[1] or "").strip())
    typed = bare(typed)
    for name, words in _WISHES.items() if word_count(typed) <= _LONGEST and len(typed) < 100 else ():
        if found := re.fullmatch(words, typed):
            return Wish(name, next(filter(None, found.groups()), "").strip(' "“”`'))
    return None
