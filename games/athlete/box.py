from games.home.box import Box


class AthleteBox(Box):
    pass
