tags: >-
  CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH
  VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB # $ . , : `` '' -LRB- -RRB- ( )

dialects:
  penn:
    description: Penn Treebank
  ontonotes:
    description: Penn as in OntoNotes and the English Web Treebank
    adds: ADD AFX GW HYPH NFP XX
  switchboard:
    description: Penn for speech, where ^ in front of a tag marks a typo
    adds: BES GW HVS XX
  nps:
    description: Switchboard's tags for chat, with X
    adds: BES GW HVS X XX
  ritter:
    description: Penn for tweets, with user names, hashtags, URLs and retweet marks
    adds: HT RT URL USR
  treetagger:
    description: TreeTagger's spelling of Penn, with separate tags for be, have and other verbs
    adds: NP NPS PP PP$ SENT IN/that VH VHD VHG VHN VHP VHZ VV VVD VVG VVN VVP VVZ ' "
    lacks: NNP NNPS PRP PRP$ . -LRB- -RRB-

# One list for every dialect, so that scoring never depends on which taggers take part.
normalisation:
  dropped_prefix: ^
  spellings:
    (: -LRB-
    ): -RRB-
    -LSB-: -LRB-
    -RSB-: -RRB-
    -LCB-: -LRB-
    -RCB-: -RRB-
    BES: VBZ
    HVS: VBZ
    HYPH: ":"
    # TreeTagger
    NP: NNP
    NPS: NNPS
    PP: PRP
    PP$: PRP$
    SENT: .
    IN/that: IN
    "'": "''"
    '"': "''"
    VH: VB
    VHD: VBD
    VHG: VBG
    VHN: VBN
    VHP: VBP
    VHZ: VBZ
    VV: VB
    VVD: VBD
    VVG: VBG
    VVN: VBN
    VVP: VBP
    VVZ: VBZ
  word_tags:
    to: {IN: TO}
  word_spellings:
    -LRB-: (
    -RRB-: )
    -LSB-: "["
    -RSB-: "]"
    -LCB-: "{"
    -RCB-: "}"
    "``": '"'
    "''": '"'
    "`": "'"
  word_escapes:
    \/: /
    \*: "*"

# After DKPro Core 1.8, with common and proper nouns as one class.
classes:
  noun: NN NNS NNP NNPS
  verb: MD VB VBD VBG VBN VBP VBZ
  adjective: JJ JJR JJS
  adverb: RB RBR RBS WRB
  pronoun: PRP PRP$ WP WP$
  determiner: DT EX PDT WDT
  preposition: IN RP TO
  conjunction: CC
  numeral: CD
  punctuation: ". , : `` '' -LRB- -RRB- # SYM NFP"
