"""Light, heat and air for each of the four conditions."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from aerofuse.arrays import Array

Condition = Literal["day", "dusk", "night", "fog"]
CONDITIONS: tuple[Condition, ...] = ("day", "dusk", "night", "fog")


class Weather(NamedTuple):
    """Light is given after the camera's own gain, so 1 is about full scale."""

    sunlight: Array  # linear RGB
    skylight: Array
    lamplight: Array
    haze: Array
    extinction: float  # of visible light, for each metre
    exposure: float  # seconds
    noise: float  # of the RGB sensor, as a share of the square root of full scale
    air: float  # degrees Celsius
    solar: float  # the share of full sun whose heat still shows
    lag: float  # kelvin by which a heavy thing differs from the air
    cooling: float  # kelvin that a surface under the open sky loses


def draw_weather(rng: Generator, condition: Condition) -> Weather:
    between = rng.uniform
    white = np.exp(rng.normal(0, 0.04, 3))
    lamp = np.array([1.0, between(0.6, 1.0), between(0.25, 0.9)])
    air = between(2, 27)
    if condition == "day":
        clear, gain = min(between(0.1, 3.5), 1.0), between(0.8, 1.45) * white
        sun = gain * clear * np.array([1.3, 1.24, between(0.98, 1.2)])
        sky = gain * (1 - clear * (1 - between(0.6, 1.25) * np.array([0.2, 0.24, 0.35])))
        haze, extinction = np.array([0.55, 0.62, 0.72]), between(1e-4, 7e-4)
        light = sun, sky, 0 * lamp, haze, extinction, between(0.001, 0.003), between(0.003, 0.007)
        return Weather(*light, air, clear * between(0.6, 1.1), -between(1, 3), between(1, 3))
    if condition == "dusk":
        sky = between(0.2, 0.5) * white * np.array([between(0.7, 1.2), 0.85, between(0.9, 1.3)])
        light = (
            0 * sky,
            sky,
            0.3 * lamp,
            0.6 * sky,
            5e-4,
            between(0.006, 0.01),
            between(0.012, 0.02),
        )
        return Weather(*light, air, between(0.1, 0.3), between(2, 4), between(1, 3))
    if condition == "night":
        sky = between(0.003, 0.03) * white * np.array([0.8, 0.9, 1.2])
        light = 0 * sky, sky, 0.8 * lamp, 0.3 * sky, 5e-4, between(0.014, 0.02), between(0.02, 0.04)
        return Weather(*light, air - 5, between(0.01, 0.06), between(2, 4), between(1.5, 4))
    haze, extinction = between(0.4, 0.6) * white, between(0.015, 0.04)
    light = 0.04 * white, 0.85 * white, 0 * lamp, haze, extinction, 0.004, between(0.005, 0.009)
    return Weather(*light, air - 3, between(0.03, 0.12), between(0.5, 2), between(0.2, 0.8))
