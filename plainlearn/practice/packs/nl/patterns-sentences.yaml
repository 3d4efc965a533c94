# The exercises of this pattern are all made from sentences, by rules.toml.
language: nl
origin: model-written
patterns:
  - id: prepositions
    name: Fixed prepositions
    level: A2
    why: Many verbs and adjectives have a preposition of their own, as in wachten op and bang voor. Learn the two together.
