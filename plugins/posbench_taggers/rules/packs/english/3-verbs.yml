# Verbs: finding them, and choosing their form.
corrections:
  - name: verb-after-modal
    reason: A modal takes the base form of a verb.
    match:
      - MD Middle{0,2} <VBP|NN|JJ|IN|RB|VBD|VBN|NNP&MayBeVerb&!can=RB>
      - MD Middle{0,2} <VBP>
    unless:
      - <Any> VB
      - <Capitalised&NNP>
      - ClauseOpener MD <Noun>
      - <Any> Finite
    then: VB
    examples: you/PRP will/MD not/RB need/NN>VB it/PRP
  - name: verb-after-do-not
    reason: '"Do not" takes the base form of a verb.'
    match: Do Negation Middle{0,2} <VBP|NN|JJ|IN&MayBeVerb>
    then: VB
    examples: I/PRP do/VBP n't/RB mind/NN>VB
  - name: verb-in-question
    reason: After an inverted auxiliary and its subject comes the base form.
    match: MD|DoSupport Negation? PersonalSubject Middle{0,2} please? <VBP|NN|IN&MayBeVerb>
    unless: PersonalSubject Middle? Do Negation? PRP Middle{0,2} <Any>
    then: VB
    examples: Can/MD you/PRP help/VBP>VB ?/.
  - name: verb-in-long-question
    reason: A question that opens with an auxiliary has a base form after its subject.
    match: Opening|WRB|WP MD|DoSupport Negation? ShortPhrase Middle? <VBP&InQuestion>
    then: VB
    examples: Do/VBP cats/NNS swim/VBP>VB ?/.
  - name: missing-verb-in-question
    reason: A question that opens with an auxiliary needs a verb after its subject.
    match: Opening|WRB|WP MD|DoSupport Negation? ShortPhrase Middle? <NN&MayBeVerb&InQuestion> !Verb{0,} End
    then: VB
    examples: Does/VBZ this/DT work/NN>VB ?/.
  - name: infinitive-with-object
    reason: Between "to" and an object stands a verb.
    match: TO Middle? <NN|JJ|NNP|VBP|IN|RB&MayBeVerb> ObjectStart|it|you
    unless: <back|like|right|even|well>
    then: VB
    examples: to/TO book/NN>VB a/DT room/NN
  - name: verb-after-let
    reason: Let, make and help take an object and a base form.
    match:
      - Causative OnlyObject|you|her|it|'s Middle? <VBP|NN&MayBeVerb&!usually=NN|JJ>
      - Causative OnlyObject|you|it|'s Middle? <VBP>
      - let OnlyObject|you|it|'s <NN&MayBeVerb>
    then: VB
    examples: let/VB you/PRP know/VBP>VB
  - name: verb-after-let-phrase
    reason: Let takes a base form after a longer object too.
    match: let|lets|letting Determiner? Adjective? Noun{1,2} <VBP>
    then: VB
    examples: let/VB the/DT dogs/NNS run/VBP>VB
  - name: verb-after-please
    reason: Please is followed by an imperative.
    match: please Middle? <VBP|NN|NNP|JJ|RB|VBD|IN&MayBeVerb|forward>
    then: VB
    examples: please/UH check/NN>VB it/PRP
  - name: negative-imperative-clause
    reason: After a conditional clause or an adverb, "do not" with no subject is an imperative.
    match:
      - First&if|when ... tag=, Middle? <do&VBP> Negation Middle? VB
      - tag=,|CC just|so <do&VBP> Negation VB
      - tag=, <do&VBP> Negation VB
    unless:
      - Noun tag=, WP|WDT|VBG|VBN ... <Any>
      - <Any> Any Stative
    then: VB
    examples: If/IN so/RB ,/, do/VBP>VB not/RB go/VB
  - name: imperative-with-object
    reason: A sentence that opens with a possible verb and an object is an imperative.
    match: Opening|LS Middle? <NN|NNP|JJ|VBP&MayBeVerb&!Auxiliary> ObjectStart|it|this|these
    unless:
      - <thank|hope|love|need|wish|guess|like|hate|want|miss|appreciate>
      - <Any> Any Modifier{0,} Finite
    then: VB
    examples: Check/NN>VB the/DT oil/NN
  - name: imperative-with-particle
    reason: A sentence that opens with a possible verb and a particle is an imperative.
    match:
      - Opening Middle? <NN|NNP&MayBeVerb> Particle|here|sure
      - Opening <click|tap|look|focus|stay|talk|listen&NN|NNP> IN|TO
    then: VB
    examples: Check/NN>VB out/RP this/DT
  - name: imperative-have
    reason: '"Have" opens a wish for something good.'
    match:
      - Opening <have&VBP> a|an Praise|wonderful|lovely|pleasant|happy|safe
      - Opening <have&VBP> fun
    unless: InQuestion
    then: VB
    examples:
      - Have/VBP>VB a/DT good/JJ day/NN
      - Have/VBP a/DT cold/NN again/RB
  - name: imperative-after-adverb
    reason: With no subject before it, a verb after an opening adverb is an imperative.
    match: Opening|tag=, just|also|then|never|always|simply|now <VBP&!Auxiliary&!want|need|thank|hope|love|wish>
    unless: NNS|PRP ... <Any>
    then: VB
    examples: Just/RB remember/VBP>VB that/DT
  - name: dropped-subject
    reason: '"Thank you" and "hope you" have lost their "I", and are in the present tense.'
    match:
      - '!TO|MD|Middle|CC|PRP <thank&VB|NN|NNP> you|u'
      - Opening <hope&VB|NN|NNP> PRP|this|that|all|TO|Determiner
      - Opening <look&VB> forward
    then: VBP
    examples: Thank/VB>VBP you/PRP
  - name: present-after-subject
    reason: A subject pronoun that opens a clause is followed by a finite verb.
    match: ClauseOpener|Noun i|we|they|you&PRP Middle{0,2} <VB&!be>
    unless:
      - MD|Do Negation? PRP ... <Any>
      - Noun you Middle{0,2} <Any>
      - Demanding that? PRP Middle{0,2} <Any>
    then: VBP
    examples: I/PRP highly/RB recommend/VB>VBP it/PRP
  - name: verb-after-subject
    reason: What follows I, we or they, and can be a verb, is one.
    match: i|we|they&PRP Middle{0,2} <NN|JJ|IN&MayBeVerb> !Finite
    unless:
      - Auxiliary Negation? PRP Middle{0,2} <Any>
      - Noun i <Any>
    then: VBP
    examples: we/PRP book/NN>VBP rooms/NNS
  - name: past-after-he
    reason: He and she take no plain present, so a verb like "put" is in the past.
    match: ClauseOpener he|she|it Middle? <VBP|VB&SameInPast>
    then: VBD
    examples: he/PRP put/VBP>VBD it/PRP down/RP
  - name: past-after-subject
    reason: A participle cannot follow its subject without an auxiliary.
    match:
      - OnlySubject Middle{0,2} <VBN|JJ&MayBePast>
      - ClauseOpener it|you Middle{0,2} <VBN&MayBePast>
      - who Middle{0,2} <VBN&MayBePast>
    unless: Be|Have|'s|Get Negation? PRP Middle{0,2} <Any>
    then: VBD
    examples: I/PRP finally/RB called/VBN>VBD
  - name: past-with-object
    reason: With no auxiliary, a verb between a noun and an object is in the past.
    match:
      - Noun|WDT Middle? <VBN&MayBePast> ObjectStart|it
      - Noun Middle? <VBN&MayBePast&NoFiniteBefore> that
    unless:
      - <TakesName>
      - Be|Have|Get ShortPhrase Middle? <Any>
    then: VBD
    examples: troops/NNS killed/VBN>VBD a/DT man/NN
  - name: only-verb-is-past
    reason: A sentence needs a finite verb, so its only verb, right after the subject, is one.
    match:
      - Start Determiner|PRP Modifier{0,} Middle? <VBN&MayBePast&Verbless> !by ... tag=.
      - Noun Middle? <VBN&can=VBD&Verbless> Determiner|Adjective|Noun|CD ... .
    unless:
      - <named|called|termed|designated>
      - Have ... <Any>
      - Article|Possessive|of|with|for|TO Middle? <Any>
    then: VBD
    examples: The/DT talks/NNS ended/VBN>VBD in/IN May/NNP ./.
  - name: only-verb-in-s
    reason: A sentence needs a finite verb, so a word in -s between subject and object is one.
    match:
      - NN|NNP Middle? <NNS&can=VBZ&Verbless> Determiner|that|PRP
      - Start Determiner Modifier{0,} NN <NNS&can=VBZ&Verbless> IN|TO|Adjective|Adverb ... .
    then: VBZ
    examples: The/DT plan/NN costs/NNS>VBZ a/DT lot/NN
  - name: only-verb-after-plural
    reason: A sentence needs a finite verb, so a possible one after a plural subject is it.
    match: NNS|NNPS Middle? <NN|VB&MayBeVerb&Verbless&NoVerbBefore> Determiner|that|IN|TO|PRP|Adjective ... .
    then: VBP
    examples: Prices/NNS jump/NN>VBP in/IN May/NNP ./.
  - name: verb-after-singular
    reason: '"A" or "this" cannot introduce a plural, so the word in -s is a verb.'
    match: a|an|this|each|every&DT JJ&!few|couple|many{0,2} NN&!couple|dozen|lot|bit{1,2} <NNS&can=VBZ> !Noun|POS|Finite
    then: VBZ
    examples: this/DT method/NN works/NNS>VBZ well/RB
  - name: present-after-plural
    reason: With no auxiliary or "to" before it, the verb of a plural subject is finite.
    match: NNS|NNPS|WDT|WP Middle? <VB&NoVerbBefore&!be>
    unless: Causative ... <Any>
    then: VBP
    examples: The/DT animals/NNS eventually/RB die/VB>VBP
  - name: present-after-relative
    reason: The verb right after a relative pronoun is finite.
    match:
      - Noun tag=,? who|which|WDT Middle? <VB&!be>
      - NNS who|which|WDT Middle? <NN&can=VBP>
    then: VBP
    examples: people/NNS who/WP work/VB>VBP
  - name: joined-present
    reason: A verb joined to a present tense, with no infinitive between, is in the present too.
    match: VBP&!Do !VB|MD|TO|VBD|VBZ|Do{0,12} CC Middle? <VB&!be>
    unless:
      - if|when|please ... <Any>
      - MD|VB ... <Any>
    then: VBP
    examples: they/PRP eat/VBP and/CC sleep/VB>VBP
  - name: joined-base
    reason: A verb joined to a base form, with no finite verb between, is a base form too.
    match: VB !Finite|PRP|WDT|WP{0,8} CC Middle? <VBP&!Auxiliary>
    unless: VBP ... <Any>
    then: VB
    examples: lift/VB it/PRP$ and/CC say/VBP>VB so/RB
  - name: joined-verb-with-object
    reason: A possible verb between "and" and an object continues an earlier base form.
    match: VB !Finite{0,10} CC|then <NN&MayBeVerb> ObjectStart|it|RP
    unless: <Any> Any Modifier{0,} Finite
    then: VB
    examples: sit/VB and/CC book/NN>VB a/DT room/NN
  - name: joined-past
    reason: A verb with an object, joined to a past tense, is in the past too.
    match: VBD&!Be|Have !Verb{0,10} CC Middle? <VBN&MayBePast> !by
    unless: Be|Have ... <Any>
    then: VBD
    examples: I/PRP called/VBD and/CC fixed/VBN>VBD it/PRP
  - name: joined-participle
    reason: A verb joined right to a participle is a participle too.
    match: Be|Have Middle? VBN RP? CC Middle? <VBD&MayBeParticiple&!Auxiliary>
    then: VBN
    examples: was/VBD washed/VBN and/CC dried/VBD>VBN
  - name: participle-after-have
    reason: The auxiliary "have" takes a past participle.
    match:
      - Perfect|'s&Verb Middle{0,2} <VBD|VB|VBP&MayBeParticiple>
      - Perfect Middle{0,2} <NN|JJ&usually=VBN|VBD&can=VBN> !Noun|Adjective
    unless: <was|were|did>
    then: VBN
    examples: should/MD have/VB said/VBD>VBN it/PRP
  - name: participle-after-be
    reason: After "be" or "get", a past form is a participle.
    match:
      - Copula|Get Middle{0,2} <VBD&MayBeParticiple&!Auxiliary>
      - Copula Middle{0,2} <VB|VBP|NN&can=VBN&put|set|cut|run|read|hit|let|spread|split|shut>
    then: VBN
    examples: it/PRP is/VBZ often/RB said/VBD>VBN
  - name: participle-in-question
    reason: After an inverted "have" or "be" and its subject comes a participle.
    match: Opening|WRB|WP|CC Have|Be Negation? PRP|Indefinite Middle{0,2} <VBD&MayBeParticiple>
    then: VBN
    examples: Have/VBP you/PRP sent/VBD>VBN it/PRP ?/.
  - name: verb-after-make
    reason: Make and help take a base form after a longer object too.
    match: Causative&Verb Determiner? JJ&!sure|certain|clear? Noun{1,2} <VBP&!Auxiliary>
    unless:
      - WP|WDT|that ... <Any>
      - Start !Finite{0,} VBG ... <Any>
    then: VB
    examples: it/PRP makes/VBZ people/NNS feel/VBP>VB good/JJ
  - name: subjunctive
    reason: A clause after "suggest that" or "ask that" has the base form.
    match: Demanding that? PersonalSubject Middle? <VBP&!Auxiliary>
    then: VB
    examples: I/PRP suggest/VBP that/IN you/PRP call/VBP>VB
  - name: present-without-subject
    reason: A present tense cannot open a sentence, so the verb is an imperative.
    match: Opening|LS <VBP&can=VB&!Auxiliary&!Feeling>
    unless: InQuestion
    then: VB
    examples: Look/VB ./. Take/VBP>VB care/NN
  - name: past-after-name
    reason: With no auxiliary in sight, a verb between a subject and a noun phrase is in the past.
    match: Noun Middle? <VBN&MayBePast&NoFiniteAfter&!TakesName|dated|ended|based> Proper|Adjective|Common|CD
    unless:
      - Finite ... <Any>
      - Get|keep|keeps|keeping|find <Any>
    then: VBD
    examples: Bombs/NNS killed/VBN>VBD many/JJ people/NNS
  - name: participle-after-hyphen
    reason: The second half of a compound like "well-known" is a participle.
    match: Alphabetic - <VBD&MayBeParticiple>
    unless: Noun - <Any> ObjectStart
    then: VBN
    examples: 'Texas/NNP -/: based/VBD>VBN firm/NN'
  - name: had-contracted
    reason: Before a participle, 'd is "had".
    match: <'d&MD> Middle? VBN|VBD|better
    then: VBD
    examples: I/PRP 'd/MD>VBD gone/VBN
  - name: participle-after-object
    reason: Get, keep and find take an object and a participle.
    match:
      - Get|keep|keeps|keeping|find OnlyObject|it|Indefinite|this? <VBD&MayBeParticiple>
      - Get Determiner Noun{1,2} <VBD&MayBeParticiple&!Auxiliary>
    then: VBN
    examples: get/VB it/PRP fixed/VBD>VBN
  - name: participle-before-noun
    reason: A past form between a determiner or a preposition and a noun modifies the noun.
    match: Article|Possessive|of|with|for|TO Middle? <VBD&MayBeParticiple> Plain
    then: VBN
    examples: their/PRP$ recommended/VBD>VBN vendors/NNS
  - name: participle-in-subject
    reason: A past form with no object, inside the subject of a later verb, is a participle.
    match: Noun <VBD&MayBeParticiple&NoFiniteBefore&!Reporting&!Auxiliary> IN&!TakesClause Determiner? Modifier{1,4} is|are|was|were|has|have|MD
    unless: WDT|WP|WRB|Subordinator|as|after|before|that ... <Any>
    then: VBN
    examples: the/DT goods/NNS sold/VBD>VBN in/IN May/NNP are/VBP new/JJ
  - name: progressive
    reason: After "be", an -ing word with a verb's stem is a verb.
    match:
      - PRP Copula Middle{0,2} <NN&*ing&can=VBG|stem=VB>
      - MD be <NN&*ing&can=VBG|stem=VB>
      - keep|keeps|kept|start|started|stop|stopped|begin|began&Verb <NN&*ing&can=VBG>
    unless:
      - <Indefinite>
      - it Any <Any>
    then: VBG
    examples: I/PRP will/MD be/VB meeting/NN>VBG them/PRP
  - name: gerund-with-object
    reason: An -ing word with an object is a verb.
    match: '!Determiner|Adjective|POS|Noun <NN|JJ|NNP&*ing&can=VBG|stem=VB> ObjectStart|it'
    unless: <Indefinite|morning|evening>
    then: VBG
    examples: after/IN meeting/NN>VBG the/DT team/NN
  - name: is-after-pronoun
    reason: After a pronoun, 's is a verb and no possessive.
    match:
      - PRP|EX|WP|WRB|that|here&!let <'s&POS>
      - Noun <'s&POS> Article|Negation|been|got|going|PRP$
    then: VBZ
    examples: that/DT 's/POS>VBZ fine/JJ
  - name: forward-as-verb
    reason: Forward is a verb after a modal or "to".
    match: MD|TO Middle? <forward|back&RB> ObjectStart|it|this|that|TO
    unless: <back> TO
    then: VB
    examples: I/PRP will/MD forward/RB>VB it/PRP
