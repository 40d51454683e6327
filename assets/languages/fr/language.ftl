# Model-translated from the English.

language-name = Français
language-credit = Traduction faite par un modèle de langage, non relue par une personne de langue maternelle française.
