"""Real servers in throwaway folders, which the benchmarks time and the tests drive."""
