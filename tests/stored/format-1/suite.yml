name: stored
corpora: {train: "sample:train", news: "sample:news"}
taggers: {floor: most-frequent, corrected: {use: rules, base: floor, packs: paper}}
metrics: [token, sentence-relaxed]
experiments: [{name: transfer, kind: cross-domain, train: train, test: news}]
