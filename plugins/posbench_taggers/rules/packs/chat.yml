description: Chat rooms, tagged as the NPS Chat Corpus is. Use it after english.
tagset: nps
tuned_on: [nps-chat:dev]
needs: informal

shapes:
  UserName: '[0-9]{2}-[0-9]{2}-\w+User[0-9]+|U[0-9]{1,3}'
  Arrow: '<+[-~=]*|[-~=]{2,}>'
  Hug: '\({2,}|\){2,}|\*[a-zA-Z]+\*'

define:
  Break: [Start, UH, Punctuation]

before:
  - name: chat-user
    kind: convention
    reason: The corpus's stand-in for a user's name is a proper noun.
    match: UserName
    then: NNP
    read_as: John
    examples: hi 10-19-20sUser7>NNP
  - name: arrow
    kind: convention
    reason: An arrow that opens a post points at its writer, and means "I".
    match: Start <Arrow> Any
    then: PRP
    examples: <-->PRP is tired
  - name: hug
    kind: convention
    reason: Brackets around a name, and a word between stars, are gestures.
    match: Hug
    then: UH
    examples: (((>UH Ann )))>UH

corrections:
  - name: slash-as-or
    kind: convention
    reason: A slash between words means "or".
    match: Any </&!CC> Any
    then: CC
    examples: m/NN //SYM>CC f/NN
  - name: opening-filler
    reason: A post's first word is an interjection if it is one of these, with no noun to go with.
    match: Break <no|well|ok|okay|nite|night|welcome|hugs|boo|damn|dang|k&!UH> !NN|NNS|JJ
    unless: <welcome> TO
    then: UH
    examples: nite/NN>UH all/DT
  - name: opening-so
    kind: convention
    reason: '"So" that opens a post is a filler.'
    match: Start|UH <so&RB|IN> !JJ|RB
    then: UH
    examples: so/RB>UH who/WP is/VBZ here/RB
  - name: sign
    reason: Signs that are no punctuation are symbols.
    match: '"="|"*"&!SYM'
    then: SYM
    examples: a/NN =/:>SYM b/NN
  - name: thank-as-base
    kind: convention
    reason: This corpus tags the verb of "thank you" as a base form.
    match: thank&VBP
    then: VB
    examples: thank/VBP>VB you/PRP
