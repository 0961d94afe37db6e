from games.tables.play import Step

__all__ = ["Step"]
