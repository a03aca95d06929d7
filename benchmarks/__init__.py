"""kitgen against its peers. Run `python -m benchmarks --help`; see docs/performance.md."""
