"""What Django's own Norwegian formats lack."""

SHORT_MONTH_DAY_FORMAT = "j. b"
