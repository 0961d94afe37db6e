from django.contrib.auth.backends import ModelBackend


class NameBackend(ModelBackend):
    """Signs in by user name."""
