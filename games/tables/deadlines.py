async def watch() -> None:
    """Act on the tables' deadlines for as long as the server runs."""
