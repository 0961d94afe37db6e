"""The games that a family adds for itself: a row each, behind the same scoring side as the others."""
