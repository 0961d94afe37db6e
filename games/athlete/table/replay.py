from games.tables.replays.replay import Replay


class AthleteReplay(Replay):
    pass
