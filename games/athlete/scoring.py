from games.ledger.scoring_side import Scoring


class AthleteScoring(Scoring):
    pass
