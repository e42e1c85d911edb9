# Files are listed in registry.txt, with their checksums and addresses, under the entry's name.
#
# members   the files to read inside a zip archive. `nltk` is their checksum, by which a copy in an
#           NLTK data folder is known whether it is zipped or not.
# archive   a zip file at `url` whose `folder` has all the files, so that one request gets them.
# genre     a fixed name; or `genre_from`, a pattern whose group finds it in a document's name.
# A split has its own `files`, perhaps `without` some, a range of `documents` by name, a range of
# `sentences` by position, or the sentences whose tags are all in one tagset (`only`).

corpora:
  sample:
    description: News, web, chat and tweet-like text that comes with posbench
    credit: Written and labelled by a language model; MIT
    labels: model-labelled
    bundled: true
    format: word-tag
    tagset: ritter
    genre_from: ^(news|web|chat|tweets)
    genre: news
    splits:
      train: {files: train.txt, tagset: penn}
      news: {files: news.txt, tagset: penn}
      web: {files: web.txt, tagset: penn}
      chat: {files: chat.txt, tagset: penn}
      tweets: {files: tweets.txt}

  wsj-sample:
    description: Wall Street Journal
    credit: Penn Treebank (Marcus et al. 1993), NLTK's sample; non-commercial use only
    members: treebank/combined/wsj_*.mrg
    nltk: 3574dc4af6eae9c58e289311f616e9d41a5e1cb392a54a435c27d9ab56bc8d11
    format: brackets
    tagset: penn
    genre: news
    files_are_documents: true
    splits:
      train: {documents: [wsj_0001, wsj_0159]}
      test: {documents: [wsj_0160, wsj_0199]}
      paper: {documents: [wsj_0001, wsj_0099]}

  conll2000:
    description: Wall Street Journal, sections 15 to 18 and 20
    credit: CoNLL-2000 (Tjong Kim Sang and Buchholz 2000); no licence stated
    labels: machine-assigned
    members: conll2000/t*.txt
    nltk: c0f297d30c6edfcd85a592a1c9c83bb0f753725eeeb08830482561e0c7292384
    format: columns
    column: 2
    tagset: penn
    genre: news

  switchboard:
    description: Telephone conversations, one turn a sentence
    credit: TalkBank's Switchboard sample; Open Content License
    members: switchboard/tagged
    nltk: 29100e386aa2cdc209083dbe46e6ca13e019138f8d4168d75dbbe37eed1d0953
    format: word-tag
    tagset: switchboard
    genre: speech
    splits:
      penn: {only: penn}

  brown:
    description: Edited American prose of 1961
    credit: Brown Corpus (Francis and Kučera); non-commercial use only
    members: brown/c[a-r][0-9][0-9]
    nltk: 5c46e933355d63b04999c5eea599ae932520ba535e48f82ce6697f59982e4253
    format: word-tag
    tagset: brown
    files_are_documents: true
    genre_from: ^c(.)
    genres:
      {a: news, b: editorial, c: reviews, d: religion, e: hobbies, f: lore, g: belles-lettres,
       h: government, j: learned, k: fiction, l: mystery, m: science-fiction, n: adventure,
       p: romance, r: humour}

  gum-2016:
    description: Web text
    credit: >-
      GUM 2.2.0 (Zeldes and the GUM annotators); labels CC BY 4.0, texts CC BY, BY-SA and BY-NC-SA
    archive:
      url: https://github.com/amir-zeldes/gum/archive/f8ac9944fae39ae37c4db186304e3c1ab41f77f3.zip
      folder: gum-f8ac9944fae39ae37c4db186304e3c1ab41f77f3/dep
    format: conllu
    column: 4
    tagset: treetagger
    files_are_documents: true
    genre_from: ^GUM_([a-z]+)
    splits:
      interview: {files: GUM_interview_*}
      news: {files: GUM_news_*}
      voyage: {files: GUM_voyage_*}
      whow: {files: GUM_whow_*}
      # The documents that went into GUM's training split, and so not into gum:dev or gum:test.
      train:
        without:
          [GUM_interview_cyclone, GUM_interview_gaming, GUM_interview_hill,
           GUM_interview_libertarian, GUM_news_nasa, GUM_news_sensitive, GUM_voyage_athens,
           GUM_voyage_coron, GUM_voyage_oakland, GUM_voyage_vavau, GUM_whow_cactus, GUM_whow_joke,
           GUM_whow_overalls]

  nps-chat:
    description: Chat rooms, without the server's own posts
    credit: NPS Chat Corpus (Forsyth and Martell 2007); non-commercial research only
    members: nps_chat/*.xml
    nltk: 5c0297c691a5e460d155f2ea3c6d68a41c658b067c37b73a88f024b7607e038f
    format: nps
    tagset: nps
    genre: chat
    files_are_documents: true
    splits:
      dev: {documents: [10-19-20s_706posts, 10-19-40s_686posts]}
      test: {documents: [10-19-adults_706posts, 11-09-teens_706posts]}

  ritter:
    description: Tweets
    credit: Ritter et al. 2011; the repository is GPL-3.0
    format: columns
    tagset: ritter
    genre: tweets
    splits:
      dev: {sentences: [1, 150]}
      test: {sentences: [151, 787]}

  ark:
    description: Tweets
    credit: Gimpel et al. 2011 and Owoputi et al. 2013; see the ark-tweet-nlp repository for terms
    format: columns
    tagset: ark
    genre: tweets
    splits:
      oct27: {files: oct27.conll}
      daily547: {files: daily547.conll}

  tweebank:
    description: Tweets
    credit: Tweebank v2 (Liu et al. 2018); CC BY-NC-SA 4.0
    format: conllu
    column: upos
    tagset: upos
    genre: tweets
    splits:
      train: {files: "*-train.conllu"}
      dev: {files: "*-dev.conllu"}
      test: {files: "*-test.conllu"}

  ewt:
    description: Blogs, newsgroups, email, reviews and answers
    credit: UD English-EWT 2.16; CC BY-SA 4.0
    format: conllu
    column: xpos
    tagset: ontonotes
    genre_from: ^([a-z]+)
    splits:
      train: {files: "*-train.conllu"}
      dev: {files: "*-dev.conllu"}
      test: {files: "*-test.conllu"}

  gum:
    description: Fifteen written and spoken genres
    credit: UD English-GUM 2.16 (Zeldes and the GUM annotators); CC BY-NC-SA 4.0
    format: conllu
    column: xpos
    tagset: ontonotes
    genre_from: ^GUM_([a-z]+)
    splits:
      dev: {files: "*-dev.conllu"}
      test: {files: "*-test.conllu"}

  genia:
    description: PubMed abstracts
    credit: GENIA Project; labels CC BY 3.0
    format: conllu
    column: xpos
    tagset: penn
    genre: pubmed
    splits:
      dev: {files: dev*}
      test: {files: test*}

  ark-clusters:
    description: Brown clusters of 111,844 words from tweets, as a file for taggers
    credit: Owoputi et al. 2013; see the ark-tweet-nlp repository for terms

# Splits that a tagger may have seen but posbench cannot load. They are no part of the whole.
outside: [gum:train]

# The entries that are Universal Dependencies treebanks.
treebanks: {UD_English-EWT: ewt, UD_English-GUM: gum}

# Each name on the left shares documents with each on the right. Other splits are disjoint.
shared:
  - [wsj-sample:train, wsj-sample:paper]
  - [gum:dev, gum-2016:interview gum-2016:voyage gum-2016:whow]
  - [gum:test, gum-2016:interview gum-2016:news gum-2016:voyage gum-2016:whow]
  - [gum:train, gum-2016]
  - [gum-2016:train, gum-2016:interview gum-2016:news gum-2016:voyage gum-2016:whow]
  - [tweebank, ark]
