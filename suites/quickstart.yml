# A first comparison with no download. The sample is small and model-labelled, so it shows how
# posbench works and says little about the taggers: cross_domain.yml is the real comparison.
name: quickstart
corpora:
  train: sample:train
  news: sample:news
  web: sample:web
  chat: sample:chat
  tweets: sample:tweets
taggers:
  crf: {use: crf}
  crf-paper: {use: crf, features: paper}
  brill: {use: nltk-brill}
  tnt: {use: nltk-tnt}
  most-frequent: {use: most-frequent}
baseline: crf
experiments:
  - {name: transfer, kind: cross-domain, train: [train], test: [news, web, chat, tweets]}
