from games.tables.replays.replay import Replay


class KortOgLangReplay(Replay):
    pass
