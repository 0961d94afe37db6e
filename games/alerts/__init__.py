"""Telling people, by Web Push and e-mail, what waits for them. The apps above call `services.tell`."""
