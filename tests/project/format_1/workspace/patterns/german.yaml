language: de
patterns:
  - id: verb_t
    name: The third person
    level: A1
    exercises:
      - {type: completion, prompt: "Er ___ hier. (wohnen)", answers: [wohnt]}
      - {type: correction, prompt: "Sie spielen gern, und er spielen auch.", answers: ["Sie spielen gern, und er spielt auch."]}
texts:
  - id: hafen
    level: A1
    text: Das Schiff liegt im Hafen. Es ist blau.
    statements:
      - {statement: Das Schiff ist blau., answer: true}
words:
  - {word: Schiff, meaning: 船, level: A1}
