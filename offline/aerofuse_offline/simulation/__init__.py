"""Seeded 3D scenes, seen by an RGB and a thermal camera. See docs/simulator.md."""
