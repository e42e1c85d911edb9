description: Tweets and other social media, tagged as Ritter et al. (2011) do. Use it after english.
tagset: ritter
tuned_on: [ritter:dev]
needs: informal

shapes:
  UserName: '@\w+:?'
  Hashtag: '#\w*\p{L}\w*'
  Address: '(?i)(https?://|www\.)\S*|[a-z0-9.-]+\.(com|net|org|ly|me|tv|fm|co\.uk)(/\S*)?'

before:
  - name: user-name
    kind: convention
    reason: A user name has a tag of its own, and stands where a name does.
    match: UserName
    then: USR
    read_as: John
    examples: thanks @ann_b>USR
  - name: hashtag
    kind: convention
    reason: A hashtag has a tag of its own.
    match: Hashtag
    then: HT
    examples: 'so tired #monday>HT'
  - name: web-address
    kind: convention
    reason: A web address has a tag of its own.
    match: Address
    then: URL
    examples: see http://example.org/a>URL
  - name: retweet
    kind: convention
    reason: The mark of a retweet has a tag of its own.
    match: rt
    then: RT
    examples: 'RT>RT @ann : hello'
  - name: heart
    kind: convention
    reason: The two halves of a heart are an emoticon.
    match:
      - <"&lt;"> 3|33|333
      - '"&lt;" <3|33|333>'
    then: UH
    examples: love it &lt;>UH 3>UH

corrections:
  - name: gotta
    kind: convention
    reason: In tweets, "gotta" is in the present tense.
    match: gotta
    then: VBP
    examples: I/PRP gotta/MD>VBP go/VB
