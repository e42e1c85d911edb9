dialects:
  ark:
    description: CMU ARK's tags for tweets

# A tag for a contraction (L, M, S, Y, Z) takes the class of its first part.
classes:
  noun: N ^ S Z M
  verb: V
  adjective: A
  adverb: R
  pronoun: O L
  determiner: D X Y
  preposition: P T
  conjunction: "&"
  numeral: $
  punctuation: ","
  other: "! # @ ~ U E G"
