"""What both the tests and the benchmarks need in order to drive the product. It is not installed with it."""
