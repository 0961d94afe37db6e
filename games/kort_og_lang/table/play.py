from games.tables.play import Play


class KortOgLangPlay(Play):
    pass
