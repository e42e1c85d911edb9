# Every trainable tagger, trained on the same 82,000 tokens of news and tested on five kinds of
# text. No word list or cluster file is added. Only the transformer brings outside knowledge: its
# encoder is pretrained, and is downloaded (90 MB) if Flair is installed.
name: same_data
corpora:
  wsj: wsj-sample:train
  news: wsj-sample:test
  web: gum-2016
  chat: nps-chat:test
  twitter: ritter:test
  pubmed: genia:test
taggers:
  crf: {use: crf}
  crfsuite: {use: crfsuite, optional: true}
  two-step: {use: two-step}
  crf-rules: {use: rules, base: crf}
  stanford: {use: stanford, optional: true}
  stanza: {use: stanza, optional: true}
  flair: {use: flair, optional: true}
  flair-minilm: {use: flair, transformer: sentence-transformers/all-MiniLM-L6-v2, optional: true}
  perceptron: {use: nltk-perceptron}
  tnt: {use: nltk-tnt}
  brill: {use: nltk-brill}
  most-frequent: {use: most-frequent}
baseline: crf
experiments:
  - name: transfer
    kind: cross-domain
    train: [wsj]
    test: [news, web, chat, twitter, pubmed]
