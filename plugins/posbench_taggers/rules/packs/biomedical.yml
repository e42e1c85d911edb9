description: Biomedical abstracts, tagged as GENIA is. Use it after english.
tagset: penn
tuned_on: [genia:dev]

words:
  Latin: vitro vivo situ novo utero silico
  Greek: alpha beta gamma delta epsilon zeta eta theta kappa lambda mu sigma tau
  Enumerated: >-
    type types class classes group groups phase stage grade factor complex polymerase topoisomerase
  Adjectival: >-
    novel murine bovine porcine canine equine feline simian endocrine autocrine paracrine reverse
    adult accessory transmembrane wild-type pituitary lymphoid myeloid erythroid representative
    characteristic multiple distinct antisense acute terminal basal autoimmune exocrine human
    variant upstream downstream

shapes:
  Symbol: '.*\p{L}.*[0-9].*|.*[0-9].*\p{Lu}.*|.+\p{Lu}.*|\p{Lu}|[cv]-\p{L}{3,4}'
  Marked: '.*[\p{L}0-9)][+-]|.*\([+-]\)'
  AdjectiveLike: >-
    (?ix) .*(al|ar|ed|ing|[ae]nt|ble|ory|oid|ate|fold|ile|like|less|an|ful|ly|ic|type)|(un|non
    |anti).*
  Marker: '(CD|TCR|HLA).*[+-]|.*[+-]/[+-]'
  Hyphenated: '.+-.+'
  Ion: '\p{Lu}\p{Ll}?\(?[23]?\+\)?'
  Described: >-
    (?ix) .+-(\p{L}+(ed|ing|ive|ic|al|ble|ent|ant|ar|ous|ory)|like|free|rich|poor|bound|driven|fold
    |type|term|linked|high|low|old|null|treated)|(anti|non|pre|post|pro)-.+
  Participial: >-
    (?x) .*-\p{Ll}+ed|.*-(bound|driven|dependent|independent|specific|like|positive|negative
    |responsive|inducible|deficient|sensitive|resistant|related|rich|free|containing|producing
    |expressing|stimulating|inducing|activating|binding)|.+-to-.+
  Measure: '[0-9.,]+-(fold|bp|kb|kDa|kD|kd|base|amino|h|day|year|min)'
  SubstanceEnding: >-
    (?x) \p{L}[\p{L}-]{2,}(ase|cyte|kine|phil|blast|phage|virus|oma|emia|osis|itis|mycin|sterone
    |corticoid|steroid|gen|phorbol|some|ide|erol|ol|ectin|orin|ulin|ein)
  TechnicalAdjective: >-
    (?x) \p{L}[\p{L}-]{2,}(ic|ical|ional|ular|ous|ary|ive|oidal|inal|omal|ial|sal|nal|tal|ral)
  SymbolPlural: '.*[\p{Lu}0-9]s|.*-cells'
  Roman: 'I|II|III|IV'
  Quantity: '[0-9.,]+|[0-9.,]+-|.*[0-9]\([-0-9]+\)'
  SmallPlural: '\p{Lu}\p{Ll}+[^siu]s'

before:
  - name: latin-phrase
    kind: convention
    reason: Both words of a phrase like "in vitro" are foreign.
    match:
      - <in|ex|de> Latin
      - in|ex|de <Latin>
    then: FW
    examples: grown in>FW vitro>FW
  - name: plus-or-minus
    kind: convention
    reason: The sign +/- joins two numbers.
    match: +/-
    then: CC
    examples: 5 +/->CC 2
  - name: described-by-suffix
    reason: A compound that ends in a participle or an adjective is an adjective.
    match: Participial|Measure
    unless: up-*|down-*|co-*|cross-*|re-*|over-*|trans-*|pre-*&*ed
    then: JJ
    examples: an IL-2-dependent>JJ line
  - name: gene-symbol
    kind: convention
    reason: The symbol of a gene, a protein or a cell line is a common noun.
    match: Symbol&!Described&!Marked&!Roman&!Quantity
    unless:
      - Start <a|i>
      - <UpperCase&!Unknown&!usually=NN*&First>
    then: NN
    examples: the IL-2>NN gene
  - name: strand-end
    kind: convention
    reason: The ends of a strand describe what lies there.
    match: 5'|3'|epstein-barr
    then: JJ
    examples: the 5'>JJ region
  - name: marker-before-noun
    kind: convention
    reason: A marker with its plus or minus describes the cells after it.
    match: Marker
    unless: +/-
    then: JJ
    examples: the CD4+>JJ cells
  - name: symbol-plural
    kind: convention
    reason: A symbol with a small s, or a heading in the plural, is a plural noun.
    match:
      - Symbol&SymbolPlural&!as|is|us|c-fos|*-fos
      - results|methods|conclusions|patients|findings|objectives&UpperCase
    then: NNS
    examples: two mRNAs>NNS
  - name: greek-letter
    kind: convention
    reason: The name of a Greek letter is a noun.
    match: Greek
    then: NN
    examples: NF-kappa B and I kappa>NN B

corrections:
  - name: numbered-type
    reason: A Roman numeral after a noun like "type" is a number.
    match:
      - Enumerated <Roman&!CD>
      - Roman&!i&!CD
    then: CD
    examples: type/NN I/PRP>CD
  - name: inhibitor-i
    kind: convention
    reason: The I of "I kappa B" is part of a protein's name.
    match: i&PRP|NNP
    unless: Enumerated <Any>
    then: NN
    examples: of/IN I/PRP>NN kappa/NN B/NN
  - name: opening-word
    reason: The capital on the first word of an abstract's sentence makes no name.
    match: First&NNP&TitleCase
    then: {usually=JJ|TechnicalAdjective: JJ, usually=NNS|SmallPlural: NNS, Any: NN}
    examples: Nuclear/NNP>JJ factors/NNS
  - name: names-are-nouns
    kind: convention
    reason: Names of genes, cells and diseases are common nouns.
    match: NNP|NNPS
    unless: <Any> Any? et al.|al
    then: {NNPS: NNS, usually=JJ: JJ, Any: NN}
    examples: in/IN Jurkat/NNP>NN cells/NNS
  - name: substance-ending
    reason: These endings name enzymes, cells, drugs and diseases.
    match: SubstanceEnding&!NN&!can=VB*|JJ|RB|IN|DT&!Described
    then: NN
    examples: a/DT cytokine/JJ>NN gene/NN
    assume: {cytokine: []}
  - name: technical-adjective
    reason: An unknown word with a Latin or Greek adjective's ending is one.
    match: TechnicalAdjective&NN|VB|VBP|VBD&Unknown&!Symbol
    unless: <Any> !Noun|Adjective|CC
    then: JJ
    examples: a/DT dendritic/NN>JJ cell/NN
    assume: {dendritic: []}
  - name: biological-adjective
    reason: In biology these words are adjectives.
    match: <Adjectival&NN|VB|VBP> Noun|Adjective
    then: JJ
    examples: a/DT novel/NN>JJ protein/NN
  - name: complex-as-noun
    reason: A "complex" with no noun after it is a noun.
    match:
      - Noun|Adjective|DT <complex|potential&JJ> !Noun|Adjective
      - Noun <complex&JJ>
    then: NN
    examples: the/DT protein/NN complex/JJ>NN binds/VBZ
  - name: unknown-modifier
    reason: An unknown word with no adjective's ending is a noun in a compound.
    match: JJ&Unknown&!Symbol|Symbolic|TechnicalAdjective|Adjectival|AdjectiveLike
    unless:
      - <Hyphenated>
      - Be|RB <Any>
    then: NN
    examples: the/DT germline/JJ>NN gene/NN
    assume: {germline: []}
  - name: signaling
    reason: In these abstracts, signaling and binding before a noun are nouns.
    match: '!Be|by <signaling|signalling|aging|coding|labeling|staining&VBG> !Determiner'
    then: NN
    examples: the/DT signaling/VBG>NN pathway/NN
  - name: laboratory-verb
    reason: These participles name what was done in the laboratory.
    match: '*transfected|cultured|conserved|*-regulated|*phosphorylated|amplified&JJ'
    then: VBN
    examples: in/IN cultured/JJ>VBN cells/NNS
  - name: substance-in-in
    reason: An unknown word in -in names a protein or a drug.
    match: '*in&Unknown&LowerCase&Verb|NNS|JJ|IN|RB'
    then: NN
    examples: of/IN prolactin/VBG>NN
    assume: {prolactin: []}
  - name: plural-subject
    reason: With no infinitive or modal before it, a verb after a plural subject is finite.
    match: NNS|WDT|-RRB- RB? <VB&!be>
    unless: TO|MD|do|does|did !Finite{0,} <Any>
    then: VBP
    examples: cells/NNS contain/VB>VBP it/PRP
  - name: effect-in-s
    reason: A word in -s between a singular subject and its object is the verb.
    match:
      - NN|-RRB- RB? <NNS&Verbless&can=VBZ|stem=VB&!cells> Noun|Adjective|Determiner|in|as|with ... .
      - NN <results&NNS> in
    then: VBZ
    examples: IL-4/NN blocks/NNS>VBZ growth/NN ./.
  - name: effect-verb
    reason: In a sentence with no finite verb, an effect after its subject is in the past.
    match: Noun|-RRB- RB? <VBN&Verbless> Noun|Adjective|Determiner|CD ... .
    unless: <termed|called|designated|named>
    then: VBD
    examples: IL-4/NN induced/VBN>VBD growth/NN ./.
  - name: reported-clause
    reason: After a verb of showing, "that" opens a clause.
    match: Verb&!Be RB? <that&DT> Noun|Adjective|VBG
    then: IN
    examples: we/PRP observed/VBD that/DT>IN IL-2/NN rose/VBD
  - name: times-sign
    reason: The x between two numbers joins them.
    match: CD <x&!CC> CD
    then: CC
    examples: 2/CD x/NN>CC 10/CD
  - name: comparison-sign
    reason: Signs of comparison are read as the adjectives that they stand for.
    match: '"&lt;"|"&gt;"|"="&!JJ*'
    then: {'"="': JJ, Any: JJR}
    examples: p/NN =/SYM>JJ 0.05/CD
  - name: construct
    reason: A construct is a thing, unless it follows "to" or a modal.
    match: Noun|Adjective|Determiner <construct|control&VB|VBP>
    unless: NNS <Any>
    then: NN
    examples: a/DT reporter/NN construct/VB>NN
  - name: stative-participle
    reason: In these abstracts, these participles are adjectives.
    match: located|related|restricted|impaired|sustained|combined|aged&VBN
    unless:
      - Have <Any>
      - <Any> by|with
    then: JJ
    examples: is/VBZ located/VBN>JJ here/RB
  - name: ion
    reason: An ion is a noun.
    match: Ion&!NN
    then: NN
    examples: free/JJ Ca2+/JJ>NN levels/NNS
  - name: blot
    reason: Blots named after compass points are nouns, as Southern's is.
    match: <northern|western|southern&JJ> blot*|analysis|analyses
    then: NN
    examples: by/IN Western/JJ>NN blot/NN
