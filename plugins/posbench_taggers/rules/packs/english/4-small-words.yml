# Particles, adverbs, determiners, pronouns and "that".
corrections:
  - name: phrasal-verb
    reason: After these verbs, up, out and off are particles.
    match: PhrasalVerb&Verb <Particle&IN|RB|NN|JJ>
    unless: <Any> of|CD|$
    then: RP
    examples: pick/VB up/IN>RP the/DT order/NN
  - name: split-phrasal-verb
    reason: A particle follows a pronoun object.
    match: Verb&!Be it|them|him|me|you|her|us|this|that|Reflexive <Particle&IN|NN>
    unless: <Any> of
    then: RP
    examples: wake/VB me/PRP up/IN>RP
  - name: particle-after-verb
    reason: Right after a verb of action, "up" and "out" are particles, not prepositions.
    match: Verb&!Copula&!Travel&!Have <up|out&IN>
    unless:
      - <Any> of|CD|$
      - <up> TO CD|$
      - rose|fell|edged|inched|climbed|shot|ran <Any>
    then: RP
    examples: tighten/VB up/IN>RP security/NN
  - name: particle-down
    reason: After these verbs, "down" is a particle.
    match: TakesDown PRP? <down&RB|IN>
    then: RP
    examples: shut/VB down/RB>RP
  - name: go-on
    reason: '"On" with no object is a particle after these verbs.'
    match: TakesOn <on&IN> Pause|IN|TO|here|there|CC
    then: RP
    examples: what/WP is/VBZ going/VBG on/IN>RP ?/.
  - name: state-adverb
    reason: After "be", up, out and over with no object are adverbs.
    match: Copula Middle? <up|out|over|off|down|around&IN|RP> Pause|CC|for
    then: RB
    examples: time/NN is/VBZ up/IN>RB ./.
  - name: stranded-adverb
    reason: At the end of a clause, these words have no object and are adverbs.
    match: <below|above|before|though|inside|outside|around|since|along|underneath|behind&IN> Pause
    then: RB
    examples: see/VB the/DT link/NN below/IN>RB ./.
  - name: about-a-number
    reason: Before a quantity, "about" and "around" mean roughly.
    match:
      - Copula|tag=,|-LRB- <about|around&IN> CD|half
      - IN&!in <about&IN> CD
    then: RB
    examples: for/IN about/IN>RB 5/CD days/NNS
  - name: as-well
    reason: Both words of a closing "as well" are adverbs.
    match: <as&IN> well
    then: RB
    examples: me/PRP as/IN>RB well/RB
  - name: so-that
    reason: '"So" that introduces a purpose is a conjunction.'
    match: '!Opening|CC|Do|Copula|tag=, <so&RB> that'
    unless: <Any> that Finite
    then: IN
    examples: hide/VB it/PRP so/RB>IN that/IN it/PRP lasts/VBZ
  - name: once-as-conjunction
    reason: '"Once" before a subject opens a clause.'
    match: ClauseOpener <once&RB> PersonalSubject|Determiner
    unless: <Any> a|an
    then: IN
    examples: Once/RB>IN we/PRP agree/VBP
  - name: home-as-adverb
    reason: After a verb of motion, "home" is an adverb.
    match:
      - Motion&Verb <home&NN> !Noun
      - back <home&NN> !Noun
      - take|took|bring|brought|taking|bringing PRP <home&NN>
    then: RB
    examples: go/VB home/NN>RB
  - name: right-as-adverb
    reason: '"Right" before a word of place or time is an adverb.'
    match: '!Determiner|Adjective|POS <right&NN|JJ|UH> PlaceOrTime'
    unless: Copula <Any> in|on
    then: RB
    examples: right/NN>RB now/RB
  - name: way-as-adverb
    reason: '"Way" before a degree is an adverb.'
    match: '!Determiner|Adjective|POS <way&NN> too|JJR|RBR|over'
    then: RB
    examples: way/NN>RB too/RB big/JJ
  - name: manner-adverb
    reason: With no noun after them, these adjectives modify the verb before them.
    match: Verb&!Copula&!Linking&!Causative&!Get&!find|found|finds|keep Intensifier? <FlatAdverb&JJ> !Noun|Adjective|CD|-|CC|VBG|VBN
    then: RB
    examples: work/VB hard/JJ>RB ./.
  - name: much-as-adverb
    reason: '"Much" is an adverb before a comparative, or at the end of "very much".'
    match:
      - <much&JJ> JJR|RBR|too|like|VBN
      - very <much&JJ> Pause|for
    then: RB
    examples: much/JJ>RB better/JJR
  - name: adverb-before-verb
    reason: Between a subject or an auxiliary and its verb, these words are adverbs.
    match:
      - MD|PersonalSubject|Perfect|Copula <first|only|likely|still|even|then|further|long|now&JJ> Verb
      - Noun <first|only|likely&JJ> Finite
    then: RB
    examples: we/PRP first/JJ>RB met/VBD
  - name: how-long
    reason: '"How long" asks about time.'
    match: how <long|far|fast&JJ> Auxiliary|PRP
    then: RB
    examples: how/WRB long/JJ>RB does/VBZ it/PRP take/VB
  - name: adverb-as-predicate
    reason: After "be", with nothing to modify, these words are adjectives.
    match: Copula Intensifier|Negation{0,2} <FlatAdjective&RB> Pause|CC|TO
    then: JJ
    examples: service/NN is/VBZ fast/RB>JJ ./.
  - name: back-as-noun
    reason: After a possessive or "the", a closing "back" is a noun.
    match: the|Possessive|his <back&RB|JJ> !Noun|Adjective
    then: NN
    examples: in/IN the/DT back/RB>NN ./.
  - name: kind-as-noun
    reason: After a determiner, "kind of" is a noun and a preposition, unless it hedges a verb.
    match:
      - DT|WDT|WP|JJ <kind|sort&RB> of
      - DT|WDT|WP|JJ kind|sort&NN <of&RB>
    unless:
      - <kind|sort> of Verb
      - <of> Verb
    then: {of: IN, Any: NN}
    examples: this/DT kind/RB>NN of/RB>IN thing/NN
  - name: no-longer
    reason: In "no longer" and "any longer", the second word is a comparative adverb.
    match: no|any <longer&RB|JJR>
    then: RBR
    examples: no/RB longer/RB>RBR
  - name: longer-as-adverb
    reason: '"Longer" and "better" after a verb, with no noun to follow, are comparative adverbs.'
    match:
      - <longer&RB>
      - Verb&!Copula&!Linking&!Get&!Causative PRP? much? <better|faster|harder|longer|earlier&JJR> Pause|IN|CC
    then: RBR
    examples: do/VB better/JJR>RBR ./.
  - name: most-as-quantity
    reason: '"Most" before "of" or a noun is an adjective.'
    match:
      - <most&RBS> of|Common
      - '!the|POS|Possessive|Copula <most&RBS> JJ NNS'
      - at <most|least&RBS>
    then: JJS
    examples: most/RBS>JJS of/IN us/PRP
  - name: most-as-degree
    reason: '"The most" before an adjective is an adverb.'
    match: the|POS|Possessive <most|least&JJS> JJ|RB
    then: RBS
    examples: the/DT most/JJS>RBS useful/JJ
  - name: both-and
    reason: Both, either and neither are conjunctions when their partner follows.
    match:
      - <both&DT|PDT> !CC|Finite|tag=,|of{1,5} and
      - <either&DT|RB> !CC|Finite|of{1,7} or
      - <neither&DT|RB> !CC{1,7} nor
    unless:
      - <both> NNS|Verb
      - <both> !CC{0,} Verb ... and
    then: CC
    examples: both/DT>CC cats/NN and/CC dogs/NNS
  - name: predeterminer
    reason: All, both and half before another determiner are predeterminers.
    match:
      - '!of <all|both&DT> the|Possessive|his|these|those|this'
      - <quite|half&JJ|NN> a|an
      - of <all&DT> the
    unless:
      - PRP <Any>
      - <both> ... CC
    then: PDT
    examples: all/DT>PDT the/DT time/NN
  - name: all-as-adverb
    reason: '"All" before a word of place or degree is an adverb.'
    match:
      - <all&DT> over|along|alone|right|too
      - Copula <all&DT> about
    then: RB
    examples: all/DT>RB over/IN town/NN
  - name: determiner-as-degree
    reason: No and any before a comparative, and "that" before an adverb, give a degree.
    match:
      - <no|any&DT> longer|later|further|better|sooner !Noun|Adjective
      - Negation <that&DT|IN> JJ|RB Pause
    unless: Be Negation <that&InQuestion>
    then: RB
    examples: no/DT>RB longer/RBR here/RB
  - name: no-as-answer
    reason: '"No" alone before a comma is an answer.'
    match: Opening|UH|tag=, <no&DT|RB> tag=,|.
    then: UH
    examples: No/DT>UH ,/, thanks/NNS
  - name: her-as-object
    reason: '"Her" and "his" with no noun after them are personal pronouns.'
    match:
      - <her|his&PRP$> Pause|Determiner|IN|TO|PRP|WRB|RP|Finite
      - <her&PRP$> RB Pause|IN|CC
      - <her&PRP$> CC !his
    then: PRP
    examples: I/PRP told/VBD her/PRP$>PRP ./.
  - name: there-as-place
    reason: '"There" introduces something only beside a verb like "be".'
    match: <there&EX>
    unless:
      # It may open a clause that breaks off, or that has lost its verb.
      - Opening|UH|tag=, <Any>
      - <Any> Article|Indefinite
      - <Any> Adverb{0,2} Be|Have|MD|'s|s|Linking|VBZ|VBD|VBP
      - Be|MD|Have|'s Negation? <Any> !Pause|IN|CC
    then: RB
    examples: we/PRP ate/VBD there/EX>RB ./.
  - name: that-as-relative
    reason: '"That" between a noun and a verb is a relative pronoun.'
    match: Noun|CD <that&IN|DT> Middle? Finite
    then: WDT
    examples: an/DT index/NN that/IN>WDT mimics/VBZ it/PRP
  - name: that-with-gap
    reason: '"That" after a noun is a relative pronoun when its clause lacks an object.'
    match:
      - Noun&!ClauseNoun <that&IN> PersonalSubject Auxiliary|Middle{0,3} Verb&!Auxiliary RP|IN? Pause|is|was|are
      - Indefinite|thing|things|one|ones|stuff <that&IN> PersonalSubject
    then: WDT
    examples: the/DT book/NN that/IN>WDT I/PRP read/VBD ./.
  - name: that-as-subject
    reason: '"That" with no noun to refer back to is a demonstrative.'
    match: Opening|CC|Subordinator|UH|so|Reporting&!Noun Middle? <that&WDT|IN> Middle? Finite
    unless: Noun CC <Any> !'s|is
    then: DT
    examples: but/CC that/WDT>DT is/VBZ fine/JJ
  - name: so-as-conjunction
    reason: '"So that" after a comma still introduces a purpose.'
    match: tag=, <so&RB> that&IN
    then: IN
    examples: hide/VB ,/, so/RB>IN that/IN it/PRP lasts/VBZ
  - name: sentence-adverb
    reason: An adjective plus -ly is an adverb, unless it serves as a reply or a filler.
    match: UH&*ly&stem=JJ
    unless: <actually|exactly|really|absolutely|definitely|certainly|totally>
    then: RB
    examples: Sadly/UH>RB ,/, no/UH
    assume: {sad: JJ}
  - name: come-adverb
    reason: After "come" and "go", up and out give a direction.
    match: come|comes|came|coming|go|goes|went|going|gone|walk|walked <out|in&RP>
    then: RB
    examples: it/PRP came/VBD out/RP>RB
  - name: stranded-preposition
    reason: '"About" after a verb of talking or thinking is a preposition, with or without its object.'
    match: TakesAbout <about&RB>
    then: IN
    examples: what/WP we/PRP talk/VBP about/RB>IN ./.
  - name: yet-as-conjunction
    reason: '"Yet" between two clauses or adjectives is a conjunction.'
    match: tag=,|JJ <yet&RB> PRP|JJ|Determiner
    unless: <Any> another
    then: CC
    examples: small/JJ yet/RB>CC strong/JJ
  - name: whatever
    reason: '"Whatever" with no noun after it is a pronoun.'
    match: <whatever|what&WDT> PRP|Pause|Finite
    then: WP
    examples: do/VB whatever/WDT>WP you/PRP like/VBP
  - name: that-after-comma
    reason: '"That is" after a comma starts a clause of its own.'
    match: "tag=,|: Middle? <that&WDT> 's|is|would|was"
    unless: Noun tag=, <Any> is|was
    then: DT
    examples: fine/JJ ,/, that/WDT>DT is/VBZ all/DT
  - name: that-as-object
    reason: '"That" with no clause after it is a demonstrative.'
    match:
      - Verb|IN|TO <that&IN|WDT> Stop|TO
      - of|for|with|about|on|at|from|like|TO <that&IN|WDT> !WP|PersonalSubject|Determiner|Finite|Possessive|EX|Indefinite
    then: DT
    examples: I/PRP said/VBD that/IN>DT ./.
  - name: that-after-reporting
    reason: After a verb of saying or showing, "that" before a full clause is a conjunction.
    match: Reporting|ClauseNoun <that&DT> Modifier{1,} !tag=,{0,} Finite
    unless: <Any> way
    then: IN
    examples: we/PRP found/VBD that/DT>IN stress/NN matters/VBZ
