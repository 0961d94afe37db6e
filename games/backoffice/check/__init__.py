"""The page on which the site's admin sees whether the site can be reached, and can reach people."""
