# The exercises of these patterns are all made from sentences, by rules.toml.
language: en
origin: model-written
patterns:
  - id: comparatives
    name: {en: Comparing, zh: 比较级和最高级}
    level: A2
    why:
      en: A short adjective takes -er before than, and -est after the. Mind the spelling, as in bigger and easier.
      zh: 短形容词在 than 前加 -er，在 the 后加 -est。注意拼写变化，如 bigger、easier。
    use: {en: Compare two things., zh: 比较两样事物。}
  - id: verb-forms
    name: {en: "To do, doing or do", zh: 不定式、动名词和动词原形}
    level: B1
    why:
      en: The word before a verb decides its form, as in want to go, enjoy going, can go and without going.
      zh: 动词用什么形式，由它前面的词决定，如 want to go、enjoy going、can go、without going。
    use: {en: Say what you enjoy doing and what you hope to do., zh: 说说你喜欢做什么、希望做什么。}
  - id: collocations
    name: {en: Words that go together, zh: 词语搭配}
    level: B1
    why:
      en: Some words go together by habit, as in make a mistake and heavy rain. Learn the pair as one word.
      zh: 有些词习惯上搭配使用，如 make a mistake、heavy rain。请把整个搭配当作一个词来记。
  - id: word-order
    name: {en: Word order, zh: 语序}
    level: A2
    why:
      en: The usual order is subject, verb, object, and then place and time. A question puts its helping verb first.
      zh: 通常的语序是主语、动词、宾语，然后是地点和时间。疑问句把助动词放在主语前面。
