from games.ledger.scoring_side import Scoring


class KortOgLangScoring(Scoring):
    pass
