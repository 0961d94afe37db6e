"""From a scene to HTML. A screen is a set of named parts, and only those that changed are drawn and sent."""
