from games.tables.screen.screen import Screen


class KortOgLangScreen(Screen):
    pass
