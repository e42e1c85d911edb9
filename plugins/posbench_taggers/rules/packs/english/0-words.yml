description: General English. Safe on news, and made for the genres that news does not teach.
tagset: penn
tuned_on: [wsj-sample:train, switchboard, ewt:train, ewt:dev, genia:dev, nps-chat:dev, ritter:dev]

words:
  Reflexive: myself yourself himself herself itself ourselves yourselves themselves oneself
  OnlyObject: me us him them
  OnlySubject: i we he she they
  Possessive: my your our their its
  Indefinite: >-
    something anything nothing everything someone anyone everyone somebody anybody nobody everybody
  Get: get gets got gotten getting
  Causative: let lets letting make makes made making help helps helped helping
  Linking: >-
    seem seems seemed look looks looked feel feels felt sound sounds sounded become becomes became
    remain remains remained
  Subordinator: if because although unless whether while when whenever until
  Intensifier: very so too extremely quite pretty fairly really rather incredibly super
  Weekday: monday tuesday wednesday thursday friday saturday sunday
  NearDay: today tonight tomorrow yesterday
  Kin: mom mum dad mother father grandma grandpa grandmother grandfather
  Month: january february april june july august september october november december
  Motion: >-
    go goes went gone going come comes came coming get gets got getting return returns returned
    returning walk walks walked walking drive drives drove driving head heads headed heading stay
    stays stayed staying fly flew flying arrive arrived arriving move moves moved moving
  Travel: >-
    go goes went gone going come comes came coming walk walks walked walking get gets got getting
    move moves moved moving stay stays stayed staying
  Reporting: >-
    say says said saying think thinks thought believe believes believed know knows knew show shows
    showed shown showing suggest suggests suggested suggesting indicate indicates indicated
    indicating demonstrate demonstrates demonstrated demonstrating reveal reveals revealed find
    finds found conclude concluded argue argues argued claim claims claimed note notes noted report
    reports reported confirm confirms confirmed ensure ensures assume assumes agree agreed realize
    realized hypothesized propose imply implies implying
  Demanding: >-
    suggest suggested ask asking asked request requested recommend recommended insist demand
  ClauseNoun: >-
    fact idea evidence belief possibility hope view claim notion sense news impression feeling
    assumption conclusion hypothesis chance sign signs indication indications concern concerns fear
    fears doubt argument
  # Verbs whose "up", "out" or "off" is nearly always a particle.
  PhrasalVerb: >-
    pick picks picked picking set sets setting give gives gave given giving make makes made making
    take takes took taken taking put puts putting end ends ended ending show shows showed showing
    find finds found finding figure figures figured figuring check checks checked checking turn
    turns turned turning carry carries carried carrying point points pointed pointing work works
    worked working sign signs signed signing grow grows grew grown growing wake wakes woke waking
    clean cleans cleaned cleaning build builds built building break breaks broke broken breaking cut
    cuts cutting fill fills filled filling hang hangs hung hanging open opens opened opening catch
    caught catching blow blew blown blowing throw threw thrown throwing try tried trying pay pays
    paid paying shut shuts lay laid hold holds held holding keep keeps kept keeping bring brings
    brought bringing look looked looking follow followed following wipe wiped rule ruled sort sorted
    drop dropped pull pulled pulling mess messed screw screwed wrap wrapped
  # Everyday verbs that news uses seldom, or mostly as nouns.
  EverydayVerb: >-
    click check contact print book visit note search dial mark type roll mind love list head pet
    walk cross drink test place call look need work show sign use measure trust sound mean support
    pay smile attach email mail text phone fax brush wash rinse stir mix pour boil bake cook chop
    slice heat cool dry fold wrap tape glue paint spray press tap scroll copy paste download upload
    post comment review rate order ship pack park plant water trim clip comb bathe dress shop dance
    sing swim ride relax rest sleep dream wish hope thank guess wonder bet hate miss like taste
    smell touch kiss hug laugh cry shout talk chat practice study research picture name label store
    clean wipe scrub soak drain whisk sprinkle rub stretch breathe lift twist pin sew knit tie plug
    record schedule update edit delete select drag save share care worry matter hurt answer reply
    question count cover fill fix focus form guide handle hunt jump kick knock lock match object
    pick plan point pop promise pull push reach request respect return risk rush score seal signal
    sort spot start step stick stop switch target track train travel treat turn view vote wait watch
    wave
  # Participles that name a state of mind or a quality far more often than an event.
  StateParticiple: >-
    pleased surprised impressed excited worried disappointed shocked scared confused complicated
    relaxed satisfied delighted frustrated annoyed obsessed bored tired interested amazed thrilled
    embarrassed ashamed terrified depressed overpriced crowded talented skilled sophisticated
    exhausted devastated disgusted dehydrated civilized
  QualityParticiple: >-
    detailed advanced experienced qualified armed organized prolonged pronounced marked dedicated
    determined endangered alleged aged devoted distinguished
  QualityGerund: >-
    amazing interesting exciting boring annoying confusing disappointing surprising charming
    stunning fascinating outstanding disgusting embarrassing frustrating comforting inspiring
    relaxing refreshing welcoming caring loving devastating troubling insulting soothing
    overwhelming intriguing appealing promising convincing
  Interjection: >-
    oh ah aw aww wow hi hello hey yeah yep yup nope um uh umm uhh hmm hm mm mhm huh oops ouch ugh
    whoa woah yay bye goodbye gosh geez gee alas haha hahaha lol lmao omg ooh eh er yes
  Nationality: >-
    american african asian european indian chinese japanese korean french german italian spanish
    british english irish scottish welsh russian canadian mexican australian brazilian egyptian
    iraqi iranian syrian israeli palestinian pakistani afghan arab turkish greek dutch swedish
    norwegian danish swiss polish thai vietnamese cuban lebanese saudi jewish muslim moslem islamic
    christian catholic hindu buddhist sunni shiite roman persian portuguese belgian austrian
  # Names that are no common word, however they are typed.
  PlainName: >-
    america africa asia europe australia canada mexico france germany italy spain england britain
    ireland scotland russia india japan korea vietnam iraq iran israel egypt brazil argentina london
    paris rome tokyo berlin chicago boston houston dallas seattle toronto miami atlanta denver vegas
    california texas florida ohio michigan georgia virginia oregon alaska hawaii google facebook
    youtube twitter instagram microsoft ebay paypal sony nikon ipod iphone ipad xbox playstation
    walmart christmas xmas halloween jesus usa uk nyc john james david michael george paul peter
    steve mike chris jeff joe jim tom dave mary sarah susan lisa jennifer justin
  GivenName: mark bill sue will rob pat art bob ray rod dawn grace hope rose jack frank chuck carol
  # Capitals that abbreviate a common noun.
  CommonAbbreviation: ceo cfo gdp dna rna pc tv dvd cd hr id cv uv pdf faq atm suv gps usb iq phd
  PluralNoun: >-
    police cattle clergy people teeth feet mice geese children men women criteria phenomena bacteria
  SingularInS: >-
    news anthrax herpes virus bonus campus status focus census chaos canvas lens bias atlas pancreas
  Particle: up out off
  Praise: great good best excellent bad worst terrible horrible nice awesome
  OftenAdjective: future fellow alternative mass minor major initial novel adult junior senior
  SameInPast: put cut set let hit read cost hurt quit bid shut beat spread
  Feeling: thank hope love need wish guess like hate want miss appreciate look think know wonder
  TakesName: called named given considered dubbed termed designated
  TakesClause: that if because as while after before since until like
  TakesDown: >-
    shut shuts shutting break broke broken breaking slow slowed slowing calm settle settled turn
    turned cut tear tore torn write wrote written track tracked crack cracked step stepped sit sat
    put knocked narrow
  TakesOn: go goes going went come hold hang move moved carry carried
  TakesAbout: >-
    talk talks talking talked think thinking thought worry worried care know ask asked complain hear
    heard
  PlaceOrTime: now away here there after before next back outside behind across into off in on at
  FlatAdverb: hard early late long fast first right deep overseas online daily
  FlatAdjective: close fast long enough alone right late early hard ok okay alright real kind
  Stative: know think want have like care mean understand see remember

shapes:
  Number: '[+-]?[0-9]+([,.:/-][0-9]+)*'
  ListNumber: '[0-9]{1,2}'
  Roman: 'II|III|IV|VI|VII|VIII|IX|XI|XII|XIII|XIV|XV|XVI'
  FileName: '\S*\.(?i:doc|docx|xls|xlsx|pdf|txt|ppt|htm|html|jpg|gif|zip)'
  Exclamation: '[.]*[!?][!?.]*'
  Typographic: '.*[’—–…].*'
  Letter: '\p{L}'
  Country: 'US'
  AdjectiveEnding: '\p{Ll}{3,}(ous|ful|less|ical|able|ible|ional|ular|ish)'
  AdverbEnding: '(?i)[a-z]{2,}(ous|ful|less|al|ive|ent|ant|ing|ed|ab|ib|ate|ite)ly'
  AcronymPlural: '\p{Lu}{2,}s'

define:
  # An adverb that can stand between a subject or an auxiliary and its verb.
  Middle: RB&!so|as|there|here|back|ago|about|away|too|very|once|down|up|out
  Opening: [Start, 'tag=.|``']
  Stop: [End, tag=.]
  Pause: [End, 'tag=.|,|-RRB-']
  MayBeVerb: can=VB|VBP|EverydayVerb
  MayBePast: can=VBD|word=*ed
  MayBeParticiple: can=VBN|word=*ed
  Common: NN|NNS
  Proper: NNP|NNPS
  Plain: NN|NNS|JJ
  PersonalSubject: PRP&Subject
  ObjectStart: Article|Possessive|OnlyObject|Reflexive|his
  ClauseOpener: [Opening, Subordinator, 'tag=,|:', CC, WRB, IN&that, so]
  Copula: [Be&Verb, "'s&VBZ"]
  Perfect: Have&Verb
  Auxiliary: Be|Have|Do|MD
  DoSupport: Do&Finite
  ShortPhrase:
    - PRP|EX
    - DT&this|that|these|those
    - Determiner? Adjective{0,2} Noun{1,3}
  NoVerbBefore: Start !Verb|MD{0,} <Any>
  NoFiniteBefore: Start !Finite{0,} <Any>
  NoFiniteAfter: <Any> !Finite{0,} End
  # A word in capitals that names seldom have, and one that could be a common word.
  Shouted: UpperCase&usually=PRP|PRP$|VB*|MD|RB*|DT
  CommonInCapitals: UpperCase&!Unknown&!can=NNP|NNPS&!Country
  InQuestion: <Any> ... "?"
