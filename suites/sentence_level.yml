# Tables 2 and 4 of Jatav et al. (2017): a tagger against the same tagger with rules, by token and
# by sentence, strict and relaxed. Its own corpora were never published, so these stand in.
name: sentence_level
corpora:
  wsj: wsj-sample:train
  conll2000: conll2000
  switchboard: switchboard:penn
  treebank: wsj-sample:test
  news: gum-2016:news
  pubmed: genia:test

taggers:
  # Each `+rules` has the general pack alone, on PubMed too.
  crf: {use: crf, clusters: ark-clusters, dictionary: brown}
  crf+rules: {use: rules, base: crf}
  crf+biomedical: {use: rules, base: crf, packs: [english, biomedical]}
  joint:
    use: joint
    clusters: ark-clusters
    dictionary: brown
    cues: auxiliaries
    extra_train: [ewt:train, ark, tweebank:train, brown]
    weights: {wsj: 3, "ewt:train": 3, ark: 2, brown: 0.5}
  joint+rules: {use: rules, base: joint, extra_train: [ewt:train]}
  # Pretrained. Each runs if it is installed, and the table says how to install it if not.
  stanford-pcfg: {use: stanford-pcfg, optional: true}
  stanford-pcfg+rules: {use: rules, base: stanford-pcfg}
  stanford: {use: stanford, pretrained: true, optional: true}
  stanford+rules: {use: rules, base: stanford}
  flair: {use: flair, pretrained: true, optional: true}
  flair+rules: {use: rules, base: flair}

metrics: [sentence, token, sentence-relaxed, token-relaxed]
per_document: true

experiments:
  - &tables
    name: crf
    title: "Tables 2 and 4 over crf"
    kind: cross-domain
    train: [wsj, conll2000, switchboard]
    test: [treebank, news, pubmed]
    taggers: [crf, crf+rules]
    baseline: crf

  - <<: *tables
    name: joint
    title: "Tables 2 and 4 over joint"
    taggers: [joint, joint+rules]
    baseline: joint

  - <<: *tables
    name: stanford-pcfg
    title: "Tables 2 and 4 over the paper's baseline, the Stanford PCFG parser"
    taggers: [stanford-pcfg, stanford-pcfg+rules]
    baseline: stanford-pcfg
    published:
      - &base
        source: Jatav et al. (2017)
        tagger: stanford-pcfg
        metric: token
        percent: {treebank: 95.67, news: 95.12, pubmed: 91.91}
      - {<<: *base, metric: sentence, percent: {treebank: 31.61, news: 37.71, pubmed: 25.54}}
      - {<<: *base, metric: token-relaxed, percent: {treebank: 96.77, news: 97.91, pubmed: 97.57}}
      - {<<: *base, metric: sentence-relaxed, percent: {treebank: 56.24, news: 60.52, pubmed: 64.82}}
      - &rage
        source: Jatav et al. (2017)
        tagger: stanford-pcfg+rules
        metric: token
        percent: {treebank: 96.86, news: 97.53, pubmed: 96.37}
      - {<<: *rage, metric: sentence, percent: {treebank: 57.91, news: 63.74, pubmed: 56.62}}
      - {<<: *rage, metric: token-relaxed, percent: {treebank: 98.56, news: 99.13, pubmed: 98.87}}
      - {<<: *rage, metric: sentence-relaxed, percent: {treebank: 77.90, news: 83.33, pubmed: 80.72}}

  - <<: *tables
    name: stanford
    title: "Tables 2 and 4 over the Stanford tagger"
    taggers: [stanford, stanford+rules]
    baseline: stanford

  - <<: *tables
    name: flair
    title: "Tables 2 and 4 over Flair"
    taggers: [flair, flair+rules]
    baseline: flair

  - <<: *tables
    name: domain-knowledge
    title: "PubMed with the general pack alone, and with the biomedical pack"
    test: [pubmed]
    taggers: [crf, crf+rules, crf+biomedical]
