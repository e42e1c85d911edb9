# Confusions of Penn tags whose effect stays local: the phrases and the verbs of the sentence
# are found all the same. No pair has a noun on one side and a verb on the other, and none
# changes tense or voice.
relaxations:
  # Function words
  - {between: [TO, IN], reason: "Corpora disagree on the preposition 'to', and the word itself tells."}
  - {between: [WP, WDT], reason: "'What' and 'which' open the same clause under either tag."}
  - {between: [PDT, DT], reason: "'All' and 'both' determine the same noun under either tag."}
  - {between: [PDT, JJ], reason: "'Such' and 'half' modify the same noun before or after an article."}
  - {between: [DT, JJ], reason: "Quantifiers such as 'several' and 'each' fill the same place."}
  - {gold: PDT, predicted: RB, reason: "'Quite a' and 'rather a' read as degree words too."}
  - {gold: CC, predicted: DT, reason: "'Both' and 'either' only announce a conjunction that follows."}
  - {gold: EX, predicted: RB, reason: "'There' keeps its place, and the verb and its noun are intact."}
  - {between: [RP, RB], reason: "A particle and an adverb both attach to the verb."}
  - {between: [RP, IN], reason: "The tests for a particle often disagree, and the verb is intact."}
  - {between: [RB, IN], reason: "'About', 'ago' and 'before' are tagged both ways in the treebank."}
  - {between: [UH, RB], reason: "'Well' and 'now' at the edge of a sentence add nothing to it."}
  # Nouns
  - {between: [NNP, NN], reason: "A name and a common noun head the same phrase."}
  - {between: [NNPS, NNS], reason: "A plural name and a plural noun head the same phrase."}
  - {between: [NNP, NNPS], reason: "Whether 'Industries' in a name is plural is a convention."}
  - {between: [NNP, NNS], reason: "A capitalised plural is a noun either way."}
  - {between: [NN, NNS], reason: "'Data', 'series' and 'people' do not show their number."}
  - {gold: NNPS, predicted: NN, reason: "A plural name taken for a noun still heads its phrase."}
  - {between: [NN, JJ], reason: "A modifier such as 'chief' or 'plastic' has the same place."}
  - {between: [NNP, JJ], reason: "'American' modifies the same noun inside a name or outside it."}
  - {between: [FW, NN], reason: "A loan word used as a noun has no sharp edge with a foreign one."}
  - {between: [FW, NNP], reason: "A foreign word is often part of a name."}
  - {between: [FW, JJ], reason: "'In vitro' and 'ad hoc' modify the same noun."}
  # Adjectives and adverbs
  - {between: [JJ, VBN], reason: "'Surprised' and 'limited' are adjectives or participles by degree."}
  - {between: [JJ, RB], reason: "'Early', 'much' and 'long' modify under either tag."}
  - {between: [JJR, RBR], reason: "'More' and 'earlier' compare under either tag."}
  - {between: [JJS, RBS], reason: "'Most' and 'best' are superlative under either tag."}
  - {between: [JJ, JJR], reason: "Only the degree is missed, which the word still shows."}
  - {between: [JJ, JJS], reason: "A superlative's ending survives the plain tag."}
  - {between: [RB, RBR], reason: "'Later' and 'further' often compare with nothing."}
  - {between: [RB, RBS], reason: "'Most' as an intensifier is a plain adverb in all but form."}
  - {gold: AFX, predicted: JJ, reason: "A detached prefix modifies the word after it."}
  # Verbs
  - {between: [VB, VBP], reason: "The two forms are spelt alike, and the word stays a verb."}
  # Numbers
  - {between: [CD, NNP], reason: "A number inside a name belongs to the same phrase."}
  - {between: [CD, NN], reason: "'One' and 'dozen' count and stand alone alike."}
  - {between: [CD, NNS], reason: "Decades such as '1980s' are tagged both ways."}
  - {between: [CD, JJ], reason: "An ordinal or a range modifies the same noun."}
  - {between: [CD, LS], reason: "A list's marker is outside the sentence's structure."}
  # Marks
  - {between: ["``", "''"], reason: "A straight quotation mark does not show which way it faces."}
  - {between: [",", ":"], reason: "Dashes and semicolons separate under either tag."}
  - {between: [SYM, ":"], reason: "A slash or a dash is a symbol or a separator by convention."}
  - {between: [NFP, ":"], reason: "Decorative punctuation has no part in the sentence."}
  - {between: [NFP, SYM], reason: "An asterisk or an arrow is tagged both ways."}
  - {between: ["$", "#"], reason: "Both mark a currency."}
