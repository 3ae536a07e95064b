"""Made-up seasons, for the demo, the tests and the benchmarks."""
