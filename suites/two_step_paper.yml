# Horsmann and Zesch (2016), "Assigning Fine-grained PoS Tags based on High-precision
# Coarse-grained Tagging". docs/two-step.md says where our data differs and which claims hold.
name: two_step_paper
significance: mcnemar
metrics: [token]

corpora:
  news: wsj-sample:paper
  web: gum-2016
  chat: nps-chat
  twitter: ritter
  # These stand in for WSJ sections 0-21, WSJ sections 22-24 and 250,000 tokens of Switchboard.
  wsj: wsj-sample:train
  conll2000: conll2000
  news-test: wsj-sample:test
  switchboard: switchboard:penn

taggers:
  fine: {use: crf, features: paper}
  coarse: {use: crf, features: paper, level: coarse}

  fine-baseline: {use: crf, features: paper, clusters: ark-clusters}
  coarse-model:
    use: crf
    level: coarse
    features: paper
    clusters: ark-clusters
    dictionary: brown
    dictionary_level: coarse
    extra_train: [ark]
  two-step: {use: two-step, first: coarse-model, features: paper, clusters: ark-clusters}

  fine-vbn: {use: crf, features: paper, clusters: ark-clusters, cues: auxiliaries}
  two-step-vbn:
    {use: two-step, first: coarse-model, features: paper, clusters: ark-clusters, target: VBN}

experiments:
  - name: table1
    title: "Table 1: fine and coarse tagging within a corpus, each at its own level"
    kind: cross-validation
    corpora: [news, web, chat, twitter]
    taggers: [fine, coarse]
    # As in the paper, each corpus keeps its own tags: the web corpus has TreeTagger's.
    normalise: false
    published:
      - source: &paper Horsmann and Zesch (2016)
        tagger: fine
        percent: {news: 92.0, web: 88.6, chat: 86.8, twitter: 80.2}
      - source: *paper
        tagger: coarse
        percent: {news: 94.2, web: 92.5, chat: 91.4, twitter: 87.2}

  - name: table2
    title: "Table 2: both taggers scored on coarse classes"
    kind: cross-validation
    corpora: [news, web, chat, twitter]
    taggers: [fine, coarse]
    normalise: false
    score: coarse

  - name: figure2
    title: "Figure 2: learning curves"
    kind: learning-curve
    corpora: [news, twitter]
    taggers: [fine, coarse]
    normalise: false

  - name: table3
    title: "Table 3: fine and coarse tagging across domains, each at its own level"
    kind: cross-domain
    train: &train [wsj, conll2000, switchboard]
    test: [web, chat, twitter]
    taggers: [fine-baseline, coarse-model]
    unknown_tags: correct
    metrics: [token, token-coarse]
    published:
      - {source: *paper, tagger: fine-baseline, percent: {web: 92.3, chat: 73.6, twitter: 80.8}}
      - {source: *paper, tagger: coarse-model, percent: {web: 96.0, chat: 88.9, twitter: 90.6}}

  - name: table4
    title: "Table 4: two steps, with and without an oracle for the first"
    kind: oracle
    train: *train
    test: &test [news-test, web, chat, twitter]
    taggers: [fine-baseline, two-step]
    unknown_tags: correct
    published:
      - source: *paper
        tagger: fine-baseline
        condition: no oracle
        percent: {news-test: 96.4, web: 92.3, chat: 73.6, twitter: 80.8}
      - source: *paper
        tagger: two-step
        condition: oracle 100%
        percent: {news-test: 98.4, web: 95.8, chat: 83.0, twitter: 89.3}
      - source: *paper
        tagger: two-step
        condition: no oracle
        percent: {news-test: 96.1, web: 92.4, chat: 75.8, twitter: 81.9}

  - name: figure3
    title: "Figure 3: fine accuracy against the accuracy of the first step"
    kind: oracle
    train: *train
    test: *test
    accuracies: [0.8, 0.85, 0.9, 0.95, 1.0]
    taggers: [fine-baseline, two-step]
    unknown_tags: correct

  - name: table5
    title: "Table 5: finding past participles (VBN), with and without optimising for them"
    kind: cross-domain
    train: *train
    test: *test
    taggers: [fine-baseline, fine-vbn, two-step, two-step-vbn]
    unknown_tags: correct
    # What the paper calls VBN accuracy is recall.
    metrics: &vbn ["recall:VBN", "precision:VBN", "f1:VBN"]
    published:
      - source: *paper
        tagger: fine-baseline
        metric: recall:VBN
        percent: {news-test: 86.7, web: 81.2, chat: 75.7, twitter: 70.0}
      - source: *paper
        tagger: fine-vbn
        metric: recall:VBN
        percent: {news-test: 87.4, web: 82.4, chat: 77.0, twitter: 76.4}
      - source: *paper
        tagger: two-step
        metric: recall:VBN
        percent: {news-test: 84.6, web: 79.0, chat: 74.0, twitter: 64.3}
      - source: *paper
        tagger: two-step-vbn
        metric: recall:VBN
        percent: {news-test: 90.7, web: 86.7, chat: 81.3, twitter: 81.4}

  # The same predictions again, under the default test, which allows for errors that cluster.
  - name: table1-by-document
    title: Table 1 under the document-level test
    kind: cross-validation
    corpora: [news, web, chat, twitter]
    taggers: [fine, coarse]
    normalise: false
    significance: permutation
    metrics: &both-levels [token, token-coarse]

  - name: table3-by-document
    title: Table 3 under the document-level test
    kind: cross-domain
    train: *train
    test: [web, chat, twitter]
    taggers: [fine-baseline, coarse-model]
    unknown_tags: correct
    significance: permutation
    metrics: *both-levels

  - name: table4-by-document
    title: Table 4 under the document-level test
    kind: oracle
    train: *train
    test: *test
    taggers: [fine-baseline, two-step]
    unknown_tags: correct
    significance: permutation

  - name: table5-by-document
    title: Table 5 under the document-level test, against the optimised fine tagger
    kind: cross-domain
    train: *train
    test: *test
    taggers: [fine-vbn, two-step-vbn]
    unknown_tags: correct
    significance: permutation
    metrics: *vbn
