"""What the tests and the benchmarks share: known games, a bot process, and the fault run."""
