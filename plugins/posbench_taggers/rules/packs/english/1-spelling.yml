# Spellings that news has too few of to learn from.
before:
  - name: typography
    reason: Typographic apostrophes, dashes and dots are the plain ones that news has.
    match: Typographic
    read_as: {
      n't: n't, "'s": "'s", "'m": "'m", "'re": "'re", "'ve": "'ve", "'ll": "'ll", "'d": "'d",
      "'": "'", —: --, –: --, …: ...
    }
    examples: I do n’t>n't know
  - name: lost-apostrophe
    reason: After a pronoun or an auxiliary, these are contractions without their apostrophe.
    match:
      - it|that|there|he|she|what|here|who|let <s>
      - i <m|ve|ll|d>
      - you|we|they <re|ve|ll|d>
      - Be|Have|Do|ca|wo|could|would|should <nt>
    read_as: {s: "'s", m: "'m", ve: "'ve", ll: "'ll", d: "'d", re: "'re", nt: n't}
    examples: it s>'s late and I do nt>n't care
  - name: shouted-word
    reason: A run of capitals with a verb, adverb, pronoun or determiner in it is emphasis, not a name.
    match:
      - Shouted UpperCase{0,} <CommonInCapitals>
      - <CommonInCapitals> UpperCase{0,} Shouted
      - UpperCase <CommonInCapitals&Shouted>
      - <CommonInCapitals&Shouted> UpperCase
    respell: lower
    examples:
      - DO>do NOT>not GO>go
      - at RED LION today
    assume: {do: VB, not: RB, go: VB, red: JJ, lion: NN}
  - name: stressed-word
    reason: A verb, adverb or adjective in capitals is stressed, not a name.
    match: UpperCase&usually=VB*|RB*|JJ*|MD|DT|IN|CC|WRB|WP|PRP$&!can=NNP&!am|ca
    respell: lower
    examples: it is VERY>very good
    assume: {very: RB}

corrections:
  - name: exclamation-marks
    reason: Any run of ! and ? ends a sentence as one of them does.
    match: Exclamation&!tag=.|NFP
    then: .
    examples: Great/JJ !!!/NN>.
  - name: curly-quotes
    reason: A typographic quotation mark shows whether it opens or closes.
    match: “|‘|”
    then: {”: "''", Any: '``'}
    examples: “/NN>`` Yes/UH ”/NN>''
  - name: brackets
    reason: Square and angle brackets are tagged as round ones are.
    match:
      - '[|]|"{"|"}"|"<<"|">>"'
      - <"<"> Any{1,3} ">"
      - '"<" Any{1,3} <">">'
    then: {'[|"{"|"<<"|"<"': -LRB-, Any: -RRB-}
    examples: '[/NN>-LRB- sic/RB ]/NN>-RRB-'
  - name: closing-quote
    reason: The second of two quotation marks closes the first.
    match: Start !""""{0,} """"&tag=`` !""""{1,} <""""&tag=``> !""""{0,} End
    then: "''"
    examples: a/DT "/`` deal/NN "/``>'' today/NN
  - name: opening-quote
    reason: A quotation mark that starts a sentence, or the first of two after a word, opens.
    match:
      - Start <""""&tag=''> Any
      - Start !""""{0,} !""""&!Punctuation <""""&tag=''> !""""{1,} """" !""""{0,} End
    then: '``'
    examples: a/DT "/''>`` deal/NN "/'' today/NN
  - name: digits-are-numbers
    reason: Digits alone are a number.
    match: Number&Plain|Verb|Adverb|IN|FW|PRP|DT
    unless: Month <Any>
    then: CD
    examples: about/RB 5/NN>CD days/NNS
  - name: list-number
    reason: A number that opens a sentence before a full stop or a bracket marks an item.
    match: Start <ListNumber&CD> .|) Alphabetic
    then: LS
    examples: 1/CD>LS ./. Wash/VB it/PRP
  - name: time-of-day
    reason: After a time, am and pm are nouns.
    match: Number <am|pm&!NN&!RB>
    then: NN
    examples: at/IN 8/CD am/VBP>NN
  - name: scale-letter
    reason: A letter for thousand or million belongs to the number.
    match: $ CD <k|m|b|mm|bn&Noun>
    then: CD
    examples: $/$ 5/CD m/NN>CD
  - name: roman-numeral
    reason: A Roman numeral after a common noun is a number.
    match: Common&LowerCase|type|class <Roman&!CD>
    then: CD
    examples: class/NN II/NNP>CD
  - name: file-name
    kind: convention
    reason: A file's name is a common noun.
    match: FileName&NNP|NNS|JJ|CD
    then: NN
    examples: see/VB notes.doc/NNP>NN
  - name: closing-apostrophe
    reason: An apostrophe after a word that does not end in s closes a quotation.
    match: "!*s|*z|*x <'&POS>"
    then: "''"
    examples: "'/`` fine/JJ '/POS>''"
  - name: plus-sign
    reason: A plus or equals sign is a symbol.
    match: +|"="&Noun|Adjective|Verb
    then: SYM
    examples: a/NN +/NN>SYM b/NN
  - name: possessive-s
    reason: A lone s between a name and a noun is a possessive.
    match: Noun <s&LowerCase&Noun|Adjective|PRP> Noun|Adjective
    then: POS
    examples: Mary/NNP s/NN>POS car/NN
  - name: gonna
    reason: The halves of gonna, wanna and gotta are a verb and "to".
    match:
      - gon|wan|got <na|ta>
      - <gon> na
      - <wan&!Verb> na
    then: {gon: VBG, wan: VBP, Any: TO}
    examples: gon/NN>VBG na/NN>TO go/VB
  - name: interjection
    reason: These words are only ever interjections.
    match: Interjection&Noun|Verb|Adjective|Adverb|FW|IN|DT
    unless:
      - Number|Determiner <Any>
      - <UpperCase&er|eh|mm|hi|um|ah>
      - Proper <Capitalised>
      - <mm|er>
    then: UH
    examples: wow/NN>UH ,/, nice/JJ
  - name: please
    reason: Please is an interjection unless it is the verb after "to" or a modal.
    match: please&!UH
    unless: TO|MD <Any> !Verb
    then: UH
    examples:
      - Please/VB>UH call/VB
      - hard/JJ to/TO please/VB
  - name: latin-abbreviation
    reason: These abbreviate Latin.
    match: e.g.|i.e.|e.g|i.e&!FW
    then: FW
    examples: fruit/NN ,/, e.g./RB>FW apples/NNS
