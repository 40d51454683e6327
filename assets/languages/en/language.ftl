# A language's name in itself, and who translated it.
language-name = English
language-credit = { "" }
