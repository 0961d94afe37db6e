from games.home.box import Box


class KortOgLangBox(Box):
    pass
