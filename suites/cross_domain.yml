# Taggers trained on news and telephone speech, tested on five kinds of text.
name: cross_domain
corpora:
  wsj: wsj-sample:train
  conll2000: conll2000
  switchboard: switchboard:penn
  news: wsj-sample:test
  web: gum-2016
  chat: nps-chat:test
  twitter: ritter:test
  pubmed: genia:test
taggers:
  crf: {use: crf, features: rich, clusters: ark-clusters, dictionary: brown}
  crf-paper: {use: crf, features: paper, clusters: ark-clusters}
  two-step: {use: two-step, features: rich, clusters: ark-clusters, dictionary: brown}
  joint:
    use: joint
    clusters: ark-clusters
    dictionary: brown
    cues: auxiliaries
    extra_train: [ewt:train, ark, tweebank:train, brown]
    weights: {wsj: 3, "ewt:train": 3, ark: 2, brown: 0.5}
    new_tags: [USR, HT, URL, RT] # learnt from ARK's tags for the same things
  # The dev splits that the rule packs were tuned on, as plain training data.
  joint+dev:
    use: joint
    clusters: ark-clusters
    dictionary: brown
    cues: auxiliaries
    extra_train: [nps-chat:dev, ritter:dev, genia:dev]
    weights: {wsj: 3, "nps-chat:dev": 3, "ritter:dev": 3, "genia:dev": 3} # as `joint` has for gold
    new_tags: [USR, HT, URL, RT]
  crf+rules:
    use: rules
    base: crf
    per_corpus: &domain-packs
      news: {packs: [english, newswire]}
      chat: {packs: [english, chat]}
      twitter: {packs: [english, social]}
      pubmed: {packs: [english, biomedical]}
  # The rules learn only which tags a word can take from their training data.
  joint+rules: {use: rules, base: joint, extra_train: [ewt:train], per_corpus: *domain-packs}
  perceptron: {use: nltk-perceptron}
  tnt: {use: nltk-tnt}
  most-frequent: {use: most-frequent}
  # Pretrained. Each runs if it is installed, and the table says how to install it if not.
  stanford: {use: stanford, pretrained: true, optional: true}
  stanza: {use: stanza, pretrained: true, optional: true}
  flair: {use: flair, pretrained: true, optional: true}
baseline: crf
experiments:
  - name: transfer
    kind: cross-domain
    train: [wsj, conll2000, switchboard]
    test: [news, web, chat, twitter, pubmed]
