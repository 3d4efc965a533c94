language: ja
origin: model-written
greetings: {morning: おはようございます, afternoon: こんにちは, evening: こんばんは, goodbye: また明日}
patterns:
  - id: particles
    name: {en: Particles, zh: 助词}
    level: A1
    why:
      en: A particle follows a noun and gives its role. Learn each verb with the particle that it takes.
      zh: 助词跟在名词后面，表明它的作用。请把动词和它要求的助词一起记。
