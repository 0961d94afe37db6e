"""How much one import may hold. Each limit stands well above a family's thirty years."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 25 * MEGABYTE
UNZIPPED_BYTES = 100 * MEGABYTE
WORKSHEETS = 2_000
CELLS = 4_000_000
WORKBOOK_ELEMENTS = 2 * CELLS  # in its XML, where a cell with a value takes two
STYLES = 250_000
JSON_OBJECTS = 1_000_000
ROWS = 250_000
COLUMNS = 500
GAMES = 25_000
NAMES = 300
SEATS = 16
POINTS = 9_999
NOTE_LENGTH = 2_000
ROUNDS = 40
NAME_LENGTH = 40
DRAFTS = 5
CORRECTIONS = 10  # of earlier games. They are written in the one step that shows the import.
