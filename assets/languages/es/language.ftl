# Model-translated from the English.

language-name = Español
language-credit = Traducido por un modelo de lenguaje, sin revisión de un hablante nativo.
