"""What Django's own Swedish formats lack."""

SHORT_MONTH_DAY_FORMAT = "j b"
