dialects:
  coarse:
    description: Eleven word classes that every other tagset maps to

classes:
  noun: noun
  verb: verb
  adjective: adjective
  adverb: adverb
  pronoun: pronoun
  determiner: determiner
  preposition: preposition
  conjunction: conjunction
  numeral: numeral
  punctuation: punctuation
  other: other
