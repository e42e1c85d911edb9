# How much labelled text does a tagger need, and does more of it help on other kinds of text?
name: learning_curve
metrics: [token, unknown-words]
corpora:
  wsj: wsj-sample:train
  news: wsj-sample:test
  web: gum-2016
  twitter: ritter
taggers:
  crf: {use: crf}
  crf-clusters: {use: crf, clusters: ark-clusters}
  two-step: {use: two-step}
  most-frequent: {use: most-frequent}
baseline: crf
experiments:
  - name: from-news
    title: Trained on more and more news
    kind: learning-curve
    train: [wsj]
    test: [news, web, twitter]
    sizes: [2500, 5000, 10000, 20000, 40000, 80000]
    # Each seed trains again on the same subset, and the intervals include that variation.
    seeds: 3
  - name: in-domain
    title: Trained on more and more text of the same kind
    kind: learning-curve
    corpora: [web, twitter]
    folds: 5
