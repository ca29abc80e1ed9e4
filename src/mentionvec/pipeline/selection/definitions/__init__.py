"""DEF: the sentence `<word> is <gloss>`, from the word's first noun sense in a dictionary."""
