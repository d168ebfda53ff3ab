"""Side-by-side benchmarks. Each is a module with `measure(seed)`, which returns its figures."""
