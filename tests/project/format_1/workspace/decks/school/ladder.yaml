name: Ladder
scheduler: ladder
curve: quick
cards:
  - q: no
    a: 12:30
  - c: "[Ich] bin müde."
