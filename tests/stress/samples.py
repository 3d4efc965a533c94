"""A sound input for each parser. `§` marks where a long run is tried."""

DECK = "---\nname: d\n---\n# T§\n\nQ: one §\nA: yes\n\n§\nC: It [boils] §at {{c1::100}}.\n\nQ: two\nA: ```\nx\n```\n"
YAML_DECK = 'name: d\ncards:\n  - q: "one §"\n    a: yes §\n  - c: It [boils].\n§'
SHARD = '{"harbor": {"word": "harbor", "definitions": [{"pos": "n.", "meaning": "港口§"}], "mastery": 5, "x": [§]}}\n'
EVENT = '{"id":"a1","at":"2026-03-01T09:00:00+08:00","seq":1,"day":"2026-03-01","type":"%s","card":"c",%s}\n'
HISTORY = "".join(
    EVENT.replace("a1", f"a{number}") % line
    for number, line in enumerate(
        [
            ("rating", '"rating":"good","flow":"study","ms":5,"front":"§"'),
            ("keep", '"front":"f","back":"b","kind":"pattern","key":"k","deck":"practice"'),
            ("exercise", '"session":"s","skill":"writing","score":4,"pattern":"k","given":"a","expected":"b§"'),
            ("sitting", '"flow":"practice","session":"s","cards":1,"payload":{"skill_scores":{"a":{"correct":1}}}'),
            ("baseline", '"name":"mistakes_db","data":{"error_patterns":{"k":{"frequency":2,"examples":[§]}}}'),
            ("push", '"job":"reminder","slot":"2026-03-01T08:00","status":"sent","channel":"inbox","text":"t"'),
        ]
    )
)
PACK = """\
language: en
patterns:
  - id: third
    name: Third person §
    level: A1
    exercises:
      - {type: completion, prompt: "He ___ §here.", answers: ["(still )works §"], difficulty: easy}
      - {type: correction, prompt: "He work §", answers: ["He works"]}
§"""
PAYLOAD = """{"session_id": "s", "date": "2026-03-01", "skill_scores": {"writing": {"exercises": 5, "correct": 4}},
"errors": [{"pattern_id": "verb_t", "your_answer": "werk§", "correct_answer": "werkt", "severity": "minor"}],
"new_vocabulary": [{"item_id": "huis", "content": "huis", "answer": "house§"}],
"review_results": [{"item_id": "huis", "quality": 4}], "notes": [§]}"""
PROSE = "# Tides §\n\nA **tide** is the rise of the sea.§ The `moon` pulls: $x^2§$.\n\n"
PROSE += "- one: two §\n\n| a | b |\n|-|-|\n| § | 2 |\n"
CSV_EXPORT = """front,back,kind,state,due,reps,stability,source
one§,two,basic,review,2026-03-04§,1,2.5,
[...] b,a,cloze,suspended,,0,,"{""text"": ""{{c1::a}} b§""}"
harbor,港口§,word,new,,0,,"{""name"": ""harbor"", ""fields"": {""mastery"": 5}}"
"""
JSON_EXPORT = """{"plainlearn": 1, "settings": {"retention": 0.8, "curve": [1, 3]}, "decks": {"d": {"curve": "quick"}},
"cards": [{"front": "one§", "back": "two", "deck": "d", "due": "2026-03-04", "stability": 2.5, "tags": ["a§"]},
{"front": "a", "back": "b§", "kind": "explain", "id": "c", "version": "c", "source": {"points": ["p"]}},
{"front": "f", "back": "b", "kind": "pattern", "source": {"key": "k"}},
{"front": "ha", "back": "", "kind": "word", "source": {"name": "ha", "fields": {"definition": "哈"}}}],
"history": [%s]}""" % (EVENT % ("rating", '"rating":"good"'))
PAGE = (
    "<title>T§</title><main><h1 id='§'>Tides</h1><p>The <b>sea§</b> rises.</p>§<pre>x §</pre><ul><li>a</li></ul></main>"
)
ARTICLE = "A spring tide is a tide of large range. It happens when the sun and the moon stand in one line.\n"
PATH = """{"topic": "Tides §", "status": "active", "current_day": 1, "daily_time_min": 5, "preferred_time": "08:00",
"timezone": "auto-detect", "created_at": "2026-03-01", "recorded": {"status": "active", "completed": [§]},
"sources": [{"title": "t", "file": "sources/t.md"}], "days": [{"day": 1, "title": "Force §", "keywords": ["yes"],
"concepts": [{"name": "Force", "source": "sources/t.md"}], "completed": false}, {"day": 2, "title": "Range"}]}"""
LESSON = "# T\n\n## II. Key Points\n\n- One §→ [s](../s.md#a)\n§\n"
LESSON += '## IV. Diagram\n\n```mermaid\ngraph TD\nA["a§"] --> B§\n```\n'
