"""How the site uses its database. Applications need only these names."""

from config.runtime.database.thread import in_database, in_writer
from config.runtime.database.trouble import trouble_message
from config.runtime.database.write_lock import can_write_soon

__all__ = ["can_write_soon", "in_database", "in_writer", "trouble_message"]
