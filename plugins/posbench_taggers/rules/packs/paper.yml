description: The four worked examples in Figure 2 of Jatav et al. (2017), with VBZ where it has VB.
tagset: penn
lexicon:
  posts: NNS VBZ
concepts: [new home sales, existing home sales]

corrections:
  - name: paper-verb-between-phrases
    reason: The head of a phrase that holds a name, right before another phrase, is its verb.
    match: Entity&InPhrase&!Head InPhrase&!Head{0,} <Head&can=VBZ> NounPhrase
    then: VBZ
    examples:
      - Wall/NNP Street/NNP posts/NNS>VBZ sharp/JJ gains/NNS
      - Wall/NNP Street/NNP posts/NNS in/IN London/NNP
  - name: paper-gerund-after-determiner
    reason: Between a determiner and a noun phrase, an -ing form is an adjective.
    match: DT <VBG> NounPhrase
    then: JJ
    examples: An/DT accompanying/VBG>JJ record/NN of/IN paralanguage/NN factors/NNS
  - name: paper-concept-is-compound
    reason: The modifiers inside a concept of the domain are parts of a compound noun.
    match: <JJ|VBG&Concept> Concept
    then: NN
    examples:
      - New/JJ>NN home/NN sales/NNS jumps/VBZ
      - exceeds/VBZ existing/VBG>NN home/NN sales/NNS
      - new/JJ car/NN sales/NNS
  - name: paper-contraction-before-preposition
    reason: Nothing is possessed before a preposition, so this is a short form of "is".
    match: <'s&POS> IN
    then: VBZ
    examples: One/CD thing/NN 's/POS>VBZ for/IN sure/JJ
