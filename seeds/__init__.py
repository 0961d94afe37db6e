"""The data that `kortkveld demo` loads: `families.toml` and the old score sheets in `sheets/`."""
