"""How the site uses its database. Applications need only these two names."""

from config.runtime.database.thread import in_database
from config.runtime.database.trouble import trouble_message

__all__ = ["in_database", "trouble_message"]
