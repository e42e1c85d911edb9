# Eight Universal Dependencies treebanks of unlike languages. Each tagger is trained on a treebank's
# train split, with no word vectors or encoder, and tested on its test split.
name: universal
corpora:
  afrikaans: UD_Afrikaans-AfriBooms
  french: UD_French-Sequoia
  hungarian: UD_Hungarian-Szeged
  latin: UD_Latin-Perseus
  maltese: UD_Maltese-MUDT
  tamil: UD_Tamil-TTB
  turkish: UD_Turkish-IMST
  wolof: UD_Wolof-WTB
taggers:
  crf:
  two-step:
  most-frequent:
  udpipe: {optional: true}
  stanza: {optional: true}
baseline: crf
experiments:
  - name: treebanks
    title: Each treebank's own splits
    kind: treebanks
    layers: [upos, xpos, feats]
    metrics: [token, unknown-words]
    published:
      - source: UDPipe 2's own table for UD 2.15, with a BERT encoder
        tagger: udpipe2
        layer: upos
        percent:
          afrikaans: 98.74
          french: 99.28
          hungarian: 96.84
          latin: 93.18
          maltese: 95.75
          tamil: 89.04
          turkish: 95.20
          wolof: 95.08
      - source: UDPipe 2's own table for UD 2.15, with a BERT encoder
        tagger: udpipe2
        layer: all
        percent:
          afrikaans: 95.53
          french: 97.86
          hungarian: 93.66
          latin: 78.04
          maltese: 95.34
          tamil: 82.20
          turkish: 88.65
          wolof: 92.24
