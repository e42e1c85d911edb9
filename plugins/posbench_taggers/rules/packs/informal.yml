description: What chat and social media share. Both of those packs bring it with them.
tagset: penn
tuned_on: [nps-chat:dev, ritter:dev, ark, tweebank:train, tweebank:dev]

words:
  Interjection: >-
    lol lmao lmfao rofl roflmao omg omfg smh brb bbl bbs bbiab afk wb ty tyvm thx thanx yw np gm gn
    hb jk j/k w/b ttyl gtg g2g cya hiya heya howdy hi hello hey hola yo sup wassup bye goodbye
    goodnight byebye yeah yea yah yep yup yeppers yepper nope nah naw yes yay woohoo woot whoa wow
    wowsa ugh urgh argh yikes oops ouch eek whew phew sheesh geez geeze jeez gosh gee huh hmph meh
    duh doh pfft psh tsk yum yuck amen kk aloha cheers congrats xoxo xx xxx ha hah heh
  Address: man dude bro hun hon honey baby babe girl darlin sweetie
  Reaction: >-
    cool kool nice great sweet damn dang crap hell right true sure really seriously sorry good
    alright boo night nite morning evening welcome hugs thanks ok okay k o.k. o.k well no wtf
  Subjects: im i'm ive imma ima hes shes youre theyre u yu yall ya'll y'all

shapes:
  Emoticon: >-
    (?x) >?[:;=][-o^']?[()\[\]DPpOoSs/\\|*@$3]+|[(]+-?[:;=]|(:\))+|<+3+|\^[_.-]*\^|-[_.]+-
    |[oO0][_.][oO0]|>[_.]+<|[xX]-?D+|:[a-z]+:|8-?\)
  Laughter: >-
    (?ix) [abm]?(wa|ua)?(h+[aeio]+){2,}h*|l+(o+l+)+[zs]?|(lo)+l+|lmf?a+o+|ro+t?fl\w*|he{2,}h*
    |teehee+
  Noise: >-
    (?ix) a+w+|a+h+|o+h+|o{2,}h*|u+h+|u+m+|h+m+|m{2,}|m+h+m+|e+w+|o+w{2,}|gr{2,}|u+g+h+|a+r+g+h+
    |y+a+y+[ay]*|w+o{2,}(h+o+|t)?|wh?e{3,}|o+p{1,}s+|he+y+|hi+|hel+o+|bye+|ye+s+|ye+a+h*|no{2,}
    |wo+w+|gee+sh+|erm+|o+k{2,}|sh{2,}|z{3,}|omg+
  Stretched: '(?i).*(aaa|eee|iii|ooo|uuu|yyy|sss|lll|mmm|nnn|rrr|ttt|www|hhh|ddd|kkk|ppp|ggg|fff).*'
  DroppedG: "(?i)[a-z]{2,}in'?"
  Ellipsis: '\.{2,}|(\. )+\.'

before:
  - name: stretched-word
    reason: A word with a letter held down is the word itself.
    match: Stretched
    respell: unstretched
    examples: that is soooo>so good
    assume: {so: RB}
  - name: short-spelling
    reason: These are common words, spelt as they sound.
    match: Any
    unless:
      - <UpperCase>
      - <Capitalised&!First&!u>
    read_as: {
      u: you, r: are, n: and, ur: your, yer: your, da: the, teh: the, dat: that, wat: what,
      wut: what, cuz: because, coz: because, bc: because, b4: before, til: until, thru: through,
      tho: though, luv: love, ppl: people, pls: please, plz: please, prolly: probably, em: them,
      wit: with, abt: about, jus: just, bout: about, i: I, tonite: tonight
    }
    examples: r>are u>you there
  - name: emoticon
    kind: convention
    reason: An emoticon is an interjection.
    match: Emoticon
    then: UH
    examples: fine :-)>UH
  - name: laughter
    reason: Laughter and noises are interjections, however long.
    match: Laughter|Noise
    unless: <ops|ho|mm>
    then: UH
    examples: hahaha>UH ohhh>UH
  - name: chat-word
    kind: convention
    reason: Greetings and the abbreviations of chat are interjections.
    match: Interjection
    unless: <Capitalised&!First&np|gm|hb>
    then: UH
    examples: brb>UH all
  - name: joined-pronoun
    kind: convention
    reason: A pronoun joined to its verb is tagged as the pronoun.
    match: Subjects|urself
    then: PRP
    examples: im>PRP here
  - name: joined-negative
    kind: convention
    reason: An auxiliary joined to its "not" is tagged as the auxiliary.
    match: dont|aint|havent|arent|doesnt|isnt|hasnt|didnt|wasnt|werent|cant|wont|wouldnt|couldnt|shouldnt
    then: {dont|aint|havent|arent: VBP, doesnt|isnt|hasnt: VBZ, didnt|wasnt|werent: VBD, Any: MD}
    examples: i dont>VBP know
  - name: joined-verb
    kind: convention
    reason: A word joined to "is", "us" or "to" is tagged as its first part.
    match: thats|whats|wats|whos|hows|wheres|whys|theres|lets|wanna|wana|gonna|gunna|outta
    then: {
      thats: DT, whats|wats|whos: WP, hows|wheres|whys: WRB, theres: EX, lets|wanna|wana: VBP,
      gonna|gunna: VBG, outta: IN
    }
    examples: thats>DT fine

corrections:
  - name: ellipsis
    kind: convention
    reason: A row of dots is tagged as a colon is, at the end too.
    match: Ellipsis
    then: ':'
    examples: 'well/UH .../.>:'
  - name: plain-quote
    kind: convention
    reason: These corpora have one tag for both quotation marks.
    match: tag=``
    then: "''"
    examples: '"/``>'''' hi/UH'
  - name: its-as-it-is
    reason: '"Its" with no noun to own is "it is".'
    match:
      - <its&PRP$> !Noun|Adjective
      - <its&PRP$> Adjective !Noun|Adjective
      - Start|UH|Punctuation|CC <its&!PRP>
    then: PRP
    examples: its/PRP$>PRP not/RB fair/JJ
  - name: ya-as-you
    reason: '"Ya" after a verb or a preposition is "you", and alone it is "yes".'
    match: ya
    then: {Start|UH|Punctuation <Any> End|Punctuation|UH|PRP: UH, Any: PRP}
    examples: see/VB ya/NN>PRP
  - name: dropped-g
    reason: A word in -in that is no known word has dropped its g.
    match: DroppedG&Unknown&!VBG&LowerCase
    unless:
      - <somethin|nothin|anythin|everythin|mornin|evenin|darlin|nuthin|nuttin>
      - Article <Any>
    then: VBG
    examples: just/RB lookin/NN>VBG
    assume: {lookin: []}
  - name: reaction
    reason: A word of reaction that stands alone is an interjection.
    match: Start|UH|Punctuation <Reaction&!UH> End|UH|Punctuation|NNP
    unless: <really|true|nice|sure>
    then: UH
    examples: cool/JJ>UH !/.
  - name: form-of-address
    reason: A form of address that stands apart from the sentence is an interjection.
    match: UH|Start|Punctuation|NNP <Address&!UH> End|UH|Punctuation|PRP|NNP
    then: UH
    examples: thanks/UH man/NN>UH
  - name: thanks
    kind: convention
    reason: Thanks is an interjection.
    match: thanks&!UH
    unless: Determiner|Adjective|Verb <Any>
    then: UH
    examples: thanks/NNS>UH Ann/NNP
  - name: please-as-verb
    kind: convention
    reason: These corpora tag "please" as a verb.
    match: please&UH
    then: VB
    examples: please/UH>VB stop/VB
  - name: wanna-then-base
    reason: Wanna, gonna and gotta take the base form.
    match: wanna|gonna|gotta|dont|didnt|doesnt|cant|wont|lets|imma RB? <VBP|NN|JJ|IN&can=VB|VBP>
    then: VB
    examples: wanna/VBP chat/NN>VB
