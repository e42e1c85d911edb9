# The names that headers and JSON keys usually have, in lower case and without punctuation.
# A name in a later line counts only if none from an earlier line is there.
word_column:
  - word words token tokens form forms wordform tokentext
  - text orth surface term wort mot palabra palavra parola woord
column:
  - >-
    pos postag postags poslabel poslabels partofspeech tag tags upos upostag upostags xpos xpostag
    xpostags cpostag ptb penn wordclass wortart gold goldtag goldpos predicted prediction pred
  - label labels
sentence_column:
  - sentenceid sentid sentenceno sentno sentencenumber sentencenum sentenceindex sentidx sid
  - sentence sent satz utterance utteranceid tweetid
document_column:
  - documentid docid documentno docno
  - document doc
