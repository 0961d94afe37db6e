from servestatic.storage import CompressedManifestStaticFilesStorage

# Django's own patterns for modules also match the bare names in libraries' comments, and then fail.
RELATIVE_IMPORT = (
    r"""(?P<matched>(?P<keyword>\b(?:from|import)\s*\(?)["'](?P<url>\.\.?/[^"']+\.js)["'])""",
    '%(keyword)s"%(url)s"',
)


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Static files under hashed names, which browsers may keep for ever."""

    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("*.js", (RELATIVE_IMPORT,)))

    def stored_name(self, name: str) -> str:
        # Only `serve` collects the files. Pages can be rendered before it has ever run.
        return super().stored_name(name) if self.hashed_files else name
