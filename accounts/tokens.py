"""The secrets in links and short codes. Only their digests are stored."""

import secrets

from django.utils.crypto import get_random_string, salted_hmac

from accounts.names import fold

CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that can be misread as something else
CODE_LENGTH = 8


def new_token() -> str:
    # Hexadecimal, since chat apps cut a trailing dash or underscore off a link.
    return secrets.token_hex(16)


def new_code() -> str:
    code = get_random_string(CODE_LENGTH, CODE_ALPHABET)
    return f"{code[: CODE_LENGTH // 2]}-{code[CODE_LENGTH // 2 :]}"


def digest(secret: str) -> str:
    """Keyed, so that a short code cannot be found from a copy of the database alone."""
    return salted_hmac("accounts.tokens", secret, algorithm="sha256").hexdigest()


def bare_code(typed: str) -> str:
    return "".join(filter(str.isalnum, fold(typed)))


def code_digest(typed: str) -> str:
    return digest(bare_code(typed))
