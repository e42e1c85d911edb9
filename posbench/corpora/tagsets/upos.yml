dialects:
  upos:
    description: Universal Dependencies' universal tags, version 2

# The classes are drawn on Penn's tags, where subordinating conjunctions are IN.
classes:
  noun: NOUN PROPN
  verb: AUX VERB
  adjective: ADJ
  adverb: ADV
  pronoun: PRON
  determiner: DET
  preposition: ADP SCONJ
  conjunction: CCONJ
  numeral: NUM
  punctuation: PUNCT SYM
  other: INTJ PART X
