description: Business news, tagged as the Penn Treebank's Wall Street Journal is. Use it after english.
tagset: penn
tuned_on: [wsj-sample:train]

words:
  CompanyPlural: >-
    securities savings resources machines industries systems brothers investors instruments services
    technologies communications holdings laboratories enterprises products associates partners
    motors airlines stores properties
  Figure: profit profits income earnings loss losses margin margins expenses costs
  Period: year years quarter month months week weeks period half

corrections:
  - name: capital-is-name
    kind: convention
    reason: Inside a sentence, the treebank takes a capitalised noun for a name.
    match: NN&TitleCase&!First
    unless:
      - Verbless
      - tag=:|`` <Any>
    then: NNP
    examples: under/IN Section/NN>NNP 8/CD it/PRP fell/VBD
  - name: company-plural
    kind: convention
    reason: A plural inside a company's name is a proper plural.
    match: NNP <CompanyPlural&NNP|NNS&Capitalised>
    then: NNPS
    examples: Acme/NNP Industries/NNP>NNPS Inc./NNP
  - name: both-as-determiner
    kind: convention
    reason: The treebank mostly leaves "both" and "neither" as determiners.
    match: both|neither|either&CC
    then: DT
    examples: both/CC>DT cats/NNS and/CC dogs/NNS
  - name: state-as-participle
    kind: convention
    reason: The treebank keeps a participle of feeling a participle after "be".
    match: Be|Adverb <worried|pleased|disappointed|surprised|concerned|excited|alarmed|obsessed|satisfied&JJ>
    then: VBN
    examples: they/PRP are/VBP worried/JJ>VBN
  - name: up-from
    reason: The "up" of a comparison of figures is an adverb.
    match: tag=, RB? <up|down&IN|RP> CD|from|$|RB
    then: RB
    examples: ',/, up/IN>RB 5/CD %/NN'
  - name: year-earlier
    kind: convention
    reason: In "a year earlier", the treebank has an adjective.
    match: Period <earlier&RBR>
    then: JJR
    examples: a/DT year/NN earlier/RBR>JJR
  - name: operating-figure
    reason: '"Operating" before a figure of the accounts is a noun.'
    match: <operating&VBG> Figure
    then: NN
    examples: operating/VBG>NN profit/NN
  - name: chief-executive
    kind: convention
    reason: The words of "chief executive" are nouns.
    match:
      - <chief&JJ> executive
      - chief <executive&JJ>
    then: NN
    examples: chief/JJ>NN executive/JJ>NN officer/NN
  - name: period-ended
    kind: convention
    reason: The "ended" of a reporting period is in the past tense.
    match: Period <ended&VBN> NNP
    then: VBD
    examples: quarter/NN ended/VBN>VBD June/NNP 30/CD
  - name: adjective-as-head
    reason: A determiner's phrase ends in a noun, if its last word can be one.
    match:
      - a|an|Determiner&!the JJ|CD? <JJ&can=NN&!can=RB> of|TO|Finite|tag=.
      - $ CD{1,2} <JJ&can=NN> !Noun|Adjective
    unless: <few|little|other|many>
    then: NN
    examples: a/DT fine/JJ>NN of/IN $/$ 5/CD
