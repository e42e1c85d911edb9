# Names that every pack can use, or define anew. Those about tags are for Penn's.
words:
  Be: be am is are was were been being 'm 're
  Have: have has had having 've
  Do: do does did
  Negation: not n't nt never
  Article: a an the
  Subject: i we you he she it they
  Object: me us you him it them
shapes:
  Capitalised: '\p{Lu}.*'
  TitleCase: '\p{Lu}\p{Ll}.*'
  UpperCase: '\p{Lu}\P{Ll}*\p{Lu}\P{Ll}*'
  LowerCase: '\p{Ll}\P{Lu}*'
  Alphabetic: '\p{L}+'
  Symbolic: '[^\p{L}\p{N}]+'
define:
  Noun: NN*
  Verb: VB*
  Finite: VBD|VBP|VBZ|MD
  Adjective: JJ*
  Adverb: RB*
  Determiner: DT|PRP$
  Punctuation: tag=.|,|:|``|''|-LRB-|-RRB-
  # Sentences
  First: Start Symbolic{0,} <!Symbolic>
  Last: <!Symbolic> Symbolic{0,} End
  Verbless:
    - Start !Finite{0,} <!Finite> !Finite{0,} End
  # Noun phrases: determiners and modifiers, up to the last of a run of nouns, or a pronoun.
  Modifier: Adjective|Noun|CD|POS
  NounHead: <Noun> !Noun|POS
  Head: NounHead|PRP
  InPhrase:
    - Head
    - <Modifier|Determiner> Modifier{0,} NounHead
    - <PDT> Determiner Modifier{0,} NounHead
  PhraseStart:
    - Head <InPhrase>
    - '!InPhrase <InPhrase>'
  NounPhrase:
    - PhraseStart&Head
    - PhraseStart&!Head InPhrase&!Head{0,} Head
  # Named entities: proper nouns, listed names, and capitals inside a sentence.
  Entity: [NNP*|KnownName, Capitalised&!First&!i]
