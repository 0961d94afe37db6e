"""The show that ends a year: what is said of whom, in which order, and who moves it on."""
