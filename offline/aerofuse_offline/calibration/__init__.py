"""Rigs from boards, from footage and from other tools. See docs/calibration.md."""
