"""What is done to a person across every app: merging, claiming, erasing, and my data."""
