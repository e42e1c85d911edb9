# Names, common nouns and adjectives.
corrections:
  - name: country-us
    reason: US in capitals is the country after a determiner or before a noun.
    match:
      - Determiner <Country&PRP>
      - <Country&PRP> Noun|Adjective|CD|$|-
      - IN&in <Country&PRP>
      - Start <Country&PRP>
    then: NNP
    examples: the/DT US/PRP>NNP
  - name: lower-case-name
    reason: Days, months and well-known names are proper nouns without their capital too.
    match: Weekday|Month|PlainName|KnownName&Plain|Verb|Adverb|FW
    then: NNP
    examples: on/IN friday/NN>NNP
  - name: opening-common-noun
    reason: The capital on a sentence's first word does not make a name of a common noun.
    match: First&TitleCase&NNP&usually=NN|NNS&!GivenName
    unless:
      - <Any> Capitalised|CD|POS|"&"
      - <Any> CC|of|- Capitalised
      - <Any> tag=,|:|End
      - <Any> VBD&Reporting|Do
    then: {usually=NN: NN, Any: NNS}
    examples: Service/NNP>NN was/VBD slow/JJ
  - name: opening-adjective
    reason: The capital on a sentence's first word does not make a name of an adjective.
    match: First&TitleCase&NNP&usually=JJ&!Nationality
    unless:
      - <Any> Proper&!usually=NN|NNS
      - <Any> Proper ... Finite
      - <Any> POS|Finite
      - <new|young>
    then: JJ
    examples: Great/NNP>JJ service/NN
  - name: heading-noun
    reason: In a short heading with no verb, capitals do not make names of common words.
    match:
      - 'Start Adjective|DT|Common{1,3} <Proper&usually=NN|NNS> Common|Proper&usually=NN|NNS{0,2} Stop|tag=:'
      - 'Start <Proper&usually=NN|NNS> Proper|Common&usually=NN|NNS{1,2} Stop|tag=:'
    unless: <GivenName|UpperCase>
    then: {usually=NN: NN, Any: NNS}
    examples: Great/JJ Service/NNP>NN !/.
  - name: common-abbreviation
    reason: These capitals abbreviate common nouns.
    match: CommonAbbreviation&UpperCase&NNP
    unless: Proper <Any> Proper
    then: NN
    examples: the/DT CEO/NNP>NN
  - name: contact-label
    reason: The label beside a number is a common noun.
    match: <fax|phone|tel|cell|email|e-mail|date|time&NNP> tag=:|-RRB-|CD|End
    then: NN
    examples: 'Fax/NNP>NN :/: 555/CD'
  - name: nationality-before-noun
    reason: A nationality before a common noun is an adjective.
    match: <Nationality&NNP|NN> Adjective? Common&LowerCase
    unless: Proper <Any>
    then: JJ
    examples: the/DT Indian/NNP>JJ army/NN
  - name: language-name
    reason: A language is a name when it is spoken or learnt.
    match: in|speak|speaks|speaking|learn|learning|into <Nationality&JJ> Pause|IN
    then: NNP
    examples: written/VBN in/IN French/JJ>NNP ./.
  - name: peoples
    reason: The capitalised plural of a name or a nationality is a proper plural.
    match: Capitalised&NNS|NNP&*ans|*is|*ites|*ists&stem=NNP|JJ&!usually=NNP|NNS
    unless: First&!stem=NNP
    then: NNPS
    examples: the/DT Iraqis/NNS>NNPS
    assume: {iraqi: JJ}
  - name: acronym-plural
    reason: A small s after capitals makes a plural.
    match: AcronymPlural&NNP|NN|JJ
    then: NNS
    examples: two/CD DVDs/NNP>NNS
  - name: irregular-plural
    reason: These nouns are plural without an s.
    match: PluralNoun&NN|JJ
    unless:
      - <Any> Noun
      - <people> 's
    then: NNS
    examples: the/DT police/NN>NNS came/VBD
  - name: singular-in-s
    reason: The s of these nouns is no plural ending.
    match: SingularInS|*itis|*osis|*ysis|*esis|*ness|*virus&NNS|JJ&!Capitalised
    then: NN
    examples: the/DT virus/NNS>NN
  - name: one-as-noun
    reason: 'The "one" of "no one" is a noun, when no other noun follows.'
    match: no <one&CD> !Noun|Adjective|CD|-|TO
    then: NN
    examples: no/DT one/CD>NN came/VBD
  - name: quantifier-adjective
    reason: Many and few are adjectives, with or without a noun.
    match: many|few|several|latter&Noun|Verb|Adverb|DT
    unless: <Capitalised&!First>
    then: JJ
    examples: many/NN>JJ of/IN them/PRP
  - name: much-of
    reason: Much is an adjective before "of" or a noun.
    match:
      - <much&NN|RB> of
      - <much&NN> Noun
    then: JJ
    examples: much/NN>JJ of/IN it/PRP
  - name: each-other
    reason: Other is an adjective, in "each other" too.
    match: other&NN
    then: JJ
    examples: each/DT other/NN>JJ
  - name: hyphenated-noun
    reason: A verb and particle joined by a hyphen after a determiner are a noun.
    match: Determiner Adjective? Any - <up|out|off|in&IN|RP>
    then: NN
    examples: 'a/DT pull/NN -/: up/IN>NN'
  - name: praised-noun
    reason: What is called good or bad is a common noun, capital or not.
    match: Praise&Adjective <NNP&usually=NN> !Proper
    then: NN
    examples: great/JJ Service/NNP>NN here/RB
  - name: indefinite-noun
    reason: '"A" does not introduce a name that is a common noun.'
    match: a|an&LowerCase JJ? <NNP&usually=NN> !Proper|Common|CD
    then: NN
    examples: a/DT Joke/NNP>NN ./.
  - name: possessed-noun
    reason: What belongs to "my" or "our" is a common noun, unless it serves as a name, as Dad does.
    match: my|our|your Adjective? <NNP&usually=NN> !Proper
    unless: <Kin>
    then: NN
    examples:
      - our/PRP$ Website/NNP>NN is/VBZ new/JJ
      - ask/VB my/PRP$ Dad/NNP
    assume: {dad: NN}
  - name: salutation
    reason: '"Dear" at the head of a letter is an adjective.'
    match: Start <dear&NNP|UH|NN> Any
    then: JJ
    examples: Dear/NNP>JJ Ann/NNP
  - name: name-particle
    reason: A particle between the parts of a name belongs to the name.
    match:
      - Proper <de|al|el|van|von|bin|du|la|da|del|der&FW|NN|IN|JJ> Proper
      - <al&!NNP> -? Proper
    then: NNP
    examples: Charles/NNP de/FW>NNP Gaulle/NNP
  - name: day-as-noun
    reason: Today and tonight are nouns, wherever they stand.
    match: NearDay&RB|JJ|Verb
    then: NN
    examples: see/VB you/PRP tonight/RB>NN
  - name: per-cent
    reason: 'The "per" of "per cent" and the # before a number stand for nouns.'
    match: <tag=#> CD
    unless:
      - <Any> CD CD
      - <Any> CD&!ListNumber
    then: NN
    examples: 'the/DT #/#>NN 1/CD choice/NN'
  - name: noun-as-modifier
    reason: These words are adjectives before a noun.
    match: <OftenAdjective&NN> Adjective? Common
    then: JJ
    examples: for/IN future/NN>JJ use/NN
  - name: adjective-with-to
    reason: These words are adjectives before their "to".
    match:
      - Copula|tag=, Middle? <subject&NN> TO
      - '!Verb <prior&RB> TO'
      - Copula Adverb? <close&RB|NN> TO
    then: JJ
    examples: is/VBZ subject/NN>JJ to/TO tax/NN
  - name: only-an-adverb
    reason: Training has this word only as an adverb.
    match: Plain|Verb|NNP&usually=RB&!can=NN*|VB*|JJ&Alphabetic&!Letter
    unless:
      - <Capitalised&!First>
      - Determiner <Any> !Adjective|Adverb
      - Copula Intensifier|Negation{0,2} <Any>
      - <NearDay>
      - <prior> TO
      - MD|TO|please Middle? <forward|back>
      - <Any> Noun|of
    then: RB
    examples: it/PRP is/VBZ here/RB already/JJ>RB
  - name: adjective-ending
    reason: An unknown word with an adjective's ending is one.
    match: AdjectiveEnding&NN|NNS|VB|VBP&Unknown
    unless:
      - <*able|*ish> !Noun
      - Determiner <Any> !Noun|Adjective
    then: JJ
    examples: a/DT vacuous/NN>JJ remark/NN
    assume: {vacuous: []}
  - name: adverb-ending
    reason: An adjective plus -ly is an adverb.
    match: AdverbEnding&Noun|JJ|Verb&!can=NN*|JJ|VB*
    unless: <Capitalised&!First>
    then: RB
    examples: it/PRP rose/VBD transiently/NN>RB
  - name: state-participle
    reason: These participles describe a state, and are adjectives.
    match:
      - StateParticiple&VBN
      - Copula|Get|Linking Adverb{0,2} <StateParticiple&VBD>
    unless:
      - Perfect Middle? <Any>
      - <Any> by|ObjectStart
      - <concerned|depressed|confused|worried> with|that|more
    then: JJ
    examples: I/PRP am/VBP pleased/VBN>JJ
  - name: quality-participle
    reason: Before a noun, these participles name a quality.
    match: '!Perfect|Noun|PRP <QualityParticiple&VBN|VBD> Plain'
    unless:
      - Be|PRP|DT&all <Any>
      - <alleged|organized|determined>
    then: JJ
    examples: a/DT detailed/VBN>JJ plan/NN
  - name: graded-participle
    reason: A participle that takes "very" is an adjective, unless it keeps a verb's complement.
    match: very|extremely|quite|pretty|too|fairly&RB <VBN|VBG|VBD>
    unless:
      - <Any> ObjectStart
      - <VBN> IN|TO
      - Perfect Adverb{0,2} <Any>
      - <Auxiliary|appreciated>
    then: JJ
    examples: very/RB organized/VBN>JJ
  - name: quality-gerund
    reason: These -ing words are adjectives unless they have an object.
    match: QualityGerund&VBG|NN
    unless:
      - <Any> ObjectStart|PRP|DT|TO|RP|Proper
      - <caring> for|about
      - IN <Any>
    then: JJ
    examples: staff/NN are/VBP welcoming/VBG>JJ
  - name: gerund-as-noun
    reason: An -ing word between a determiner and "of", or the end of the phrase, is a noun.
    match: Article|Possessive Adjective? <VBG> of|Stop|Finite
    unless: <following>
    then: NN
    examples: the/DT looting/VBG>NN of/IN shops/NNS
  - name: noun-before-of
    reason: Few verbs take "of", and a word that is usually a noun is not one of them.
    match: '!PRP|MD|WDT|WP|Adverb <VB|VBP|VBZ&usually=NN|NNS> of'
    then: {VBZ: NNS, Any: NN}
    examples: all/DT uses/VBZ>NNS of/IN it/PRP
