"""Test rigs that the tests, the benchmarks and the tools share. The wheel leaves them out."""
