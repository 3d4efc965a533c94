# For a language that has no tasks of a type. They have no model answers, since they fit any language.
language: any
origin: model-written
tasks:
  - id: any-invitation
    type: email
    prompt: {en: Write to a friend and invite them to a meal., zh: 给朋友写信，邀请对方来吃饭。}
    length: 20
    checklist:
      - point: {en: Greets and signs off, zh: 有称呼和结尾}
      - point: {en: Says when and where, zh: 说明时间和地点}
  - id: any-yesterday
    type: personal
    prompt: {en: "What did you do yesterday, and what will you do tomorrow?", zh: 你昨天做了什么？明天要做什么？}
    length: 12
    checklist:
      - point: {en: Speaks of the past, zh: 谈到过去}
      - point: {en: Speaks of the future, zh: 谈到将来}
  - id: any-home
    type: personal
    prompt: {en: "Where do you live, and what do you like about it?", zh: 你住在哪里？你喜欢那里的什么？}
    length: 12
    checklist:
      - point: {en: Names the place, zh: 说出地点}
      - point: {en: Gives a reason, zh: 给出理由}
  - id: any-rain
    type: picture
    prompt: {en: Describe this scene., zh: 描述这个场景。}
    scene: 🌧️ 🚏 👩☂️ 🐕 🚌
    length: 12
    checklist:
      - point: {en: Says who is there, zh: 说出有谁}
      - point: {en: Says what is happening, zh: 说出正在发生什么}
  - id: any-cafe
    type: roleplay
    prompt: {en: "You are in a café. Order something, and ask the price.", zh: 你在咖啡馆。点一样东西，并询问价格。}
    length: 8
    checklist:
      - point: {en: Is polite, zh: 用语礼貌}
      - point: {en: Asks a question, zh: 提出一个问题}
