# Sequences that English does not allow. They change nothing: what they find is counted.
grammar:
  - name: article-then-finite
    reason: An article is not followed by a finite verb.
    match: Article&DT <Finite>
    unless: a&Capitalised <Any>
    examples: the/DT <is/VBZ>
  - name: article-then-base
    reason: An article is not followed by a base verb.
    match: Article&DT <VB>
    unless: <Any> -
    examples: a/DT <walk/VB>
  - name: two-articles
    reason: Two articles do not stand side by side, unless a speaker repeats one.
    match: Article&DT <Article&DT>
    unless:
      - the <the>
      - a|an <a|an>
    examples: the/DT <A/DT> team/NN
  - name: article-with-adverb-only
    reason: An article and an adverb are no phrase.
    match: Article&DT <RB> Stop|Finite
    examples: in/IN the/DT <back/RB> ./.
  - name: singular-with-plural
    reason: '"A" does not introduce a plural head.'
    match: a|an&DT NN? <NNS> Stop|Finite
    unless: a lot|couple|dozen <Any>
    examples: a/DT <virus/NNS> spreads/VBZ
  - name: plural-with-singular
    reason: '"These" does not introduce a singular subject.'
    match: these|those&DT JJ? <NN> Finite
    examples: these/DT <police/NN> are/VBP
  - name: possessive-then-verb
    reason: A possessive pronoun is not followed by a verb in the present or the base form.
    match: PRP$ <VB|VBP|VBZ|MD>
    examples: my/PRP$ <work/VB>
  - name: possessive-then-determiner
    reason: A possessive pronoun is not followed by an article.
    match: <PRP$> Article&DT
    examples: gave/VBD <her/PRP$> a/DT book/NN
  - name: possessive-then-preposition
    reason: A possessive pronoun is not followed by a preposition.
    match: <PRP$> IN|TO !-
    examples: met/VBD <her/PRP$> in/IN May/NNP
  - name: genitive-after-verb
    reason: A possessive ending does not follow a finite verb.
    match: Finite <POS>
    examples: says/VBZ <'/POS>
  - name: modal-then-finite
    reason: A modal is not followed by a finite verb.
    match: MD Negation? <VBP|VBZ|VBD>
    examples: will/MD <goes/VBZ>
  - name: two-modals
    reason: Two modals do not stand side by side.
    match: MD <MD>
    examples: will/MD <can/MD> fruit/NN
  - name: modal-without-verb
    reason: A subject and a modal are not followed by a noun with an object or a complement.
    match: PRP MD Negation? <Common> ObjectStart|it|you|RP|TO
    examples: I/PRP will/MD <book/NN> it/PRP
  - name: to-then-finite
    reason: '"To" is not followed by a present tense other than an auxiliary''s.'
    match: TO <VBP|VBZ&!Auxiliary>
    examples: want/VBP to/TO <go/VBP>
  - name: do-not-then-finite
    reason: '"Do not" is not followed by a finite verb.'
    match: Do Negation <VBP|VBZ|VBD>
    examples: do/VBP n't/RB <know/VBP>
  - name: have-then-past
    reason: '"Have" takes a participle, not a past tense.'
    match: Have&Verb Negation? <VBD&!Be>
    examples: has/VBZ <said/VBD>
  - name: be-then-past
    reason: '"Be" takes a participle, not a past tense.'
    match: Be&Verb Negation? <VBD&!Be>
    examples: was/VBD <told/VBD>
  - name: be-then-present
    reason: '"Be" or "been" is not followed by a present tense.'
    match: be|been|being <VBP>
    examples: be/VB <put/VBP>
  - name: subject-then-noun
    reason: I, he, she and they are not followed by a singular noun.
    match: i|he|she|they&PRP <NN>
    unless: Be PRP <Any>
    examples: they/PRP <book/NN> rooms/NNS
  - name: third-person-agreement
    reason: He and she do not take a plural verb.
    match: Start he|she|it&PRP <VBP>
    examples: He/PRP <put/VBP> it/PRP
  - name: plural-agreement
    reason: I, we and they do not take a verb in -s.
    match: i|we|they&PRP <VBZ>
    examples: we/PRP <needs/VBZ>
  - name: object-as-subject
    reason: An object pronoun that opens a sentence is not a subject.
    match: Start <OnlyObject&PRP> Finite
    examples: <US/PRP> exports/VBZ
  - name: preposition-then-base
    reason: '"Of" is not followed by a base verb.'
    match: of|from|with|at&IN <VB>
    examples: of/IN <work/VB>
  - name: preposition-then-present
    reason: '"Of" is not followed by a present tense other than an auxiliary''s.'
    match: of|from|with|at&IN <VBP|VBZ&!Auxiliary>
    examples: pack/NN of/IN <lies/VBZ>
  - name: particle-without-verb
    reason: A particle has a verb before it.
    match: RP&NoVerbBefore
    unless: '- <Any>'
    examples: the/DT way/NN <out/RP>
  - name: predeterminer-alone
    reason: A predeterminer stands before a determiner.
    match: <PDT> Stop|Finite|Common
    examples: <all/PDT> dogs/NNS
  - name: superlative-adverb-then-noun
    reason: '"Most" as an adverb does not modify a noun or take "of".'
    match: <RBS> Common|of
    examples: <most/RBS> people/NNS
  - name: comparative-adverb-then-noun
    reason: '"More" as an adverb does not modify a plural noun.'
    match: <RBR> NNS
    examples: <more/RBR> cars/NNS
  - name: very-then-noun
    reason: '"Very" does not modify a noun that ends its clause.'
    match: very|extremely&RB <Common> Pause
    examples: very/RB <patient/NN> ./.
  - name: very-then-verb
    reason: '"Very" does not modify a finite or base verb.'
    match: very|extremely&RB <Finite|VB>
    examples: very/RB <close/VB>
  - name: adjective-then-base
    reason: '"A" and an adjective are not followed by a base verb.'
    match: a|an JJ <VB>
    examples: a/DT long/JJ <walk/VB>
  - name: no-finite-verb
    reason: A long statement that opens with a subject has a finite verb.
    match: Start <Determiner|PersonalSubject&Verbless> !VB|tag=:{12,} . End
    examples: <The/DT> old/JJ plan/NN for/IN the/DT new/JJ port/NN costs/NNS a/DT lot/NN of/IN public/JJ money/NN ./.
  - name: word-as-punctuation
    reason: A word is not punctuation.
    match: Alphabetic&Punctuation
    examples: <xx/-RRB->
