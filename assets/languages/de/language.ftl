# Model-translated from the English.

language-name = Deutsch
language-credit = Von einem Sprachmodell übersetzt und nicht muttersprachlich geprüft.
