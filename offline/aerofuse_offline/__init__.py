"""The offline half: simulation, calibration, datasets, networks, training and export."""
