class Question(Exception):
    """An entry that is held back until whoever made it answers. Sent again with `topic` confirmed, it goes in."""

    def __init__(self, topic: str, text: str, *, yes: str, no: str) -> None:
        super().__init__(text)
        self.topic, self.text, self.yes, self.no = topic, text, yes, no
