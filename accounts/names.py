"""Names as people type them: in any letter case, Unicode form and spacing."""

import re
import unicodedata

# Unicode files these under letters and symbols, but they are drawn as a gap or not at all.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
# With Unicode's Default_Ignorable_Code_Point, which `unicodedata` does not offer.
INVISIBLE = re.compile(
    f"[{BLANKS}\u00ad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def tidy(name: str) -> str:
    """The name as it is stored and shown. It keeps the invisible joiners that hold an emoji together."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def fold(name: str) -> str:
    """What two spellings of one name have in common. Å stays apart from A, as the Nordic alphabets have it."""
    return fold_case(INVISIBLE.sub("", name))


def fold_case(name: str) -> str:
    """How an account's names are stored: an old account may differ from another only by what cannot be seen."""
    return tidy(unicodedata.normalize("NFKC", name).casefold())
