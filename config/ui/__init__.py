"""The design system: styles, scripts, template tags, charts and languages. It imports no app."""
