"""Two reports compared: did a change make a tagger worse?"""
