from games.tables.play import Play


class AthletePlay(Play):
    pass
