"""From two unsynchronised streams to pairs on one grid. Start at `registrar`."""
