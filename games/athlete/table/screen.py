from games.tables.screen.screen import Screen


class AthleteScreen(Screen):
    pass
