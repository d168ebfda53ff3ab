"""Keep a rig true in flight: measure what is left between the two images, and take it out.

What is left has two causes. A rig that is off leaves the same error whatever the motion, and a
clock that is off leaves one in proportion to it. A Kalman filter over the correction's four
numbers and the clock offset tells them apart.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

import numpy as np

from aerofuse.arrays import Array
from aerofuse.frames import SECOND
from aerofuse.plane import Similarity, enlarge, to_complex, to_pixels
from aerofuse.registration.clock import STILL, Offset
from aerofuse.registration.edges import match
from aerofuse.registration.geometry import Geometry, Motion
from aerofuse.registration.pairing import Pair
from aerofuse.registration.search import SURE, search
from aerofuse.warp import Pyramid, Warp, level_for

State = Literal["aligned", "unverified", "lost"]

MATCHING_WIDTH = 320
INTERVAL = 0.75  # seconds between checks while all is well
TOLERANCE = 4.0  # pixels of likely error beyond which a pair is not fused unchecked
FAR = 0.05  # seconds between partners, beyond which motion alone does not carry a frame
CONVINCING = 0.3  # the score that a large correction needs
SETTLED = 0.7  # pixels of likely error beyond which every pair is checked
LOST_AFTER = 1.2  # seconds
SURPRISE = 25  # a squared Mahalanobis distance that chance does not reach

# Standard deviations. Shift, scale and turn are the pixels that they move the image's rim by.
FRESH_RIG = (2.0, 2.0, 1.0, 1.0)
RIG_DRIFT = (0.08, 0.08, 0.03, 0.03)  # in a second
FRAME_NOISE = (0.25, 0.25, 0.2, 0.15)  # parallax and vibration, which no rig can follow
LOOSE_PAIR = (6.0, 6.0, 1.0, 1.0)  # of a pair whose motion is unknown
ACCELERATION = 1000  # of the view, in pixels per second squared
UNKNOWN_CLOCK, KNOWN_CLOCK, CLOCK_DRIFT, STAMP_NOISE = 0.2, 0.002, 0.0012, 0.001  # seconds


class Residual(NamedTuple):
    """The correction that would align one pair."""

    change: Array
    covariance: Array
    score: float  # the share of patches that agree on it


class Aligner:
    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.correction = Similarity()
        self.offset = geometry.rig.clock_offset or 0.0
        self.state: State = "unverified"
        self.score = 0.0  # the running share of patches that agree
        self.error_px: float | None = None  # what the last check found left
        self.motion_source = "none"
        self.knocks = 0
        self.holding = False  # the view moves, and the clock is too unsure to fuse unchecked
        camera = geometry.thermal
        rim = max(camera.size) / 2
        self._pixels = np.array([camera.fx, camera.fy, rim, rim])  # per unit of a `change`
        clock = UNKNOWN_CLOCK if geometry.rig.clock_offset is None else KNOWN_CLOCK
        self._covariance = self._spread(FRESH_RIG, clock)
        self._level = min(level_for(camera.size, MATCHING_WIDTH), 3)
        self._checked = self._verified = self._searched = self._knocked = -(2**62)
        self._search_pause = INTERVAL
        self._tracking_view: tuple[Similarity, Warp] | None = None
        self._surprised = False
        self._trust = 0.0  # the score when edges last agreed

    @property
    def clock_sigma(self) -> float:
        return float(np.sqrt(self._covariance[4, 4]))

    def set_clock(self, offset: Offset) -> None:
        """Take in an offset that was measured from motion alone."""
        row = np.eye(5)[4:]
        self._update(row, np.array([offset.seconds - self.offset]), np.array([[offset.sigma**2]]))

    def still(self, pair: Pair) -> Warp:
        """The warp for a pair if nothing moved."""
        return self.geometry.warp(self.correction, pair.instant)

    def align(self, pair: Pair, thermal: Pyramid) -> Warp | None:
        """The warp for a pair, or None if fusing it would mix different places."""
        if self.geometry.rig.stills:
            return self._align_alone(pair, thermal, 0) or self.still(pair)
        if self._tracking_view is None or self._tracking_view[0] != self.correction:
            self._tracking_view = self.correction, self.still(pair)
        motion = self.geometry.motion(pair, thermal, self._tracking_view[1])
        self.motion_source = motion.source
        far = abs(pair.lead) > FAR
        if motion.velocity is None and (far or abs(pair.span) > 3 * FAR):
            return self._align_alone(pair, thermal, CONVINCING) or (
                None if far else self.still(pair)
            )

        effect = self._effect(motion)
        spread = np.diag(effect @ self._covariance @ effect.T) @ self._pixels**2
        self.holding = bool(effect[:, 4].any() and spread > TOLERANCE**2)
        correction = self.correction
        due = abs(pair.instant - self._checked) >= INTERVAL * SECOND
        settling = self.state == "aligned" and spread > SETTLED**2
        if due or far or settling or self._surprised or self.holding:
            residual = self._check(pair, thermal, motion)
            if residual and (residual.score >= CONVINCING or not self.holding):
                correction = self._learn(residual, effect, pair)
                # A frame from the wrong instant has a parallax that no correction undoes.
                self.holding &= self._size(residual) > 2 * TOLERANCE
            else:
                self._surprised = False
        if self.holding or self.state == "lost":
            return None
        return self.geometry.warp(correction, pair.instant, motion)

    def _align_alone(self, pair: Pair, thermal: Pyramid, least_score: float) -> Warp | None:
        """Refine a pair from its own edges, and learn nothing from it."""
        residual = self._check(pair, thermal, Motion())
        if residual is None or residual.score < least_score:
            return None
        prior = self._spread(LOOSE_PAIR, 0)[:4, :4]
        if (
            residual.change @ np.linalg.solve(prior + residual.covariance, residual.change)
            > SURPRISE
        ):
            prior += np.outer(residual.change, residual.change)  # the zoom or the mount changed
        change = prior @ np.linalg.solve(prior + residual.covariance, residual.change)
        return self.geometry.warp(self.correction.after(Similarity.of(change)), pair.instant)

    def _check(self, pair: Pair, thermal: Pyramid, motion: Motion) -> Residual | None:
        """Measure one pair, nearby and then far and wide, and keep the health up to date."""
        assert pair.rgb
        now, rgb, stills = pair.instant, pair.rgb.pyramid, self.geometry.rig.stills
        self._checked, motion = now, self.geometry.at_edges(motion, self._level)
        warp = self.geometry.warp(self.correction, now, motion)
        residual = self._measure(thermal, rgb, warp)
        # Tracking shows that RGB has real detail, so that a failure to match means something.
        clear = motion.source in ("rgb", "body")
        weak = not residual or (residual.score < CONVINCING and self._size(residual) > TOLERANCE)
        if weak and (stills or abs(now - self._searched) >= self._search_pause * SECOND):
            self._searched, self._search_pause = now, min(2 * self._search_pause, 8.0)
            if guess := self._search(thermal, rgb, warp):
                moved = self.geometry.warp(self.correction.after(guess), now, motion)
                rest = self._measure(thermal, rgb, moved)
                if rest and rest.score > (residual.score if residual else 0):
                    residual = rest._replace(change=guess.after(Similarity.of(rest.change)).change)

        self.score += 0.5 * ((residual.score if residual else 0.0) - self.score)
        if residual:
            self.state, self._verified, self._trust = "aligned", now, self.score
            self.error_px = self._size(residual)
            self._search_pause = 0.0 if self.error_px > TOLERANCE else INTERVAL / 2
        elif stills or abs(now - self._verified) > LOST_AFTER * SECOND:
            # Agreement that fades is the scene or the light. If it ends at once, it is the rig.
            self.state = "lost" if clear and self._trust > 0.5 else "unverified"
            self.error_px, self._search_pause = None, max(self._search_pause, INTERVAL)
        return residual

    def _measure(self, thermal: Pyramid, rgb: Pyramid, warp: Warp) -> Residual | None:
        matches = match(thermal, rgb, warp, self._level, dense=self.geometry.rig.stills)
        agree = matches.agreeing()
        if not agree.any():
            return None
        points, found = self._rays(np.stack([matches.points, matches.found]))
        pixel, belief = 2**self._level / self._pixels[0], agree.astype(float)
        for _ in range(4):
            fit = Similarity.fit(points, found, belief * matches.weights)
            misses = np.abs(fit(points) - found) ** 2
            belief = 1 / (1 + misses / (2 * pixel) ** 2) ** 2
        scatter = belief @ misses / max(2 * belief.sum() - 4, 1) + (0.15 * pixel) ** 2
        slopes = np.stack(np.broadcast_arrays(1, 1j, points, 1j * points))
        information = (slopes.conj() * belief @ slopes.T).real * matches.independence
        score = float(agree.sum() / matches.tried)
        # A few patches that agree may all lie on one roof, or along one road.
        covariance = scatter * np.linalg.inv(information) * max(CONVINCING / score, 1) ** 2
        return Residual(fit.change, covariance, score)

    def _search(self, thermal: Pyramid, rgb: Pyramid, warp: Warp) -> Similarity | None:
        level = self._level
        views = thermal[level], warp.apply(rgb, level), warp.seen(level)
        found = search([views], scales=(0.48, 2.1), degrees=7, width=64)
        if found.sureness < SURE:
            return None
        points = self.geometry.landmarks
        moved = enlarge(found.similarity(enlarge(points, -level)), level)
        inside = self.geometry.thermal.contains(to_pixels(moved))
        if inside.sum() < 3:
            return None
        return Similarity.fit(*self._rays(np.stack([points[inside], moved[inside]])))

    def _learn(self, residual: Residual, effect: Array, pair: Pair) -> Similarity:
        """Update the filter. Gives the best correction for the pair that was measured."""
        measured = self.correction.after(Similarity.of(residual.change))
        noise = residual.covariance + effect @ self._spread(FRAME_NOISE, STAMP_NOISE) @ effect.T
        blur = ACCELERATION * pair.lead**2 / 2  # what a steady velocity leaves out
        if effect[:, 4].any() or self.motion_source == "none":
            # Over a large error of the clock, the motion is not what it is now.
            speed = np.linalg.norm(effect[:, 4] * self._pixels) + ACCELERATION * self.clock_sigma
            blur += 0.3 * speed * self.clock_sigma
        noise += self._spread((blur,) * 4, 0)[:4, :4]
        self._covariance += self._spread(RIG_DRIFT, CLOCK_DRIFT * effect[:, 4].any()) * INTERVAL
        expected = effect @ self._covariance @ effect.T + noise
        size = self._size(residual)
        if size > 2 and residual.change @ np.linalg.solve(expected, residual.change) > SURPRISE:
            # Once may be a passing truck. Twice in a row is a knock or a zoom.
            self._surprised = not self._surprised
            if self._surprised:
                return measured
            # A knock that will not stay put is a clock that has jumped.
            clock = UNKNOWN_CLOCK if abs(pair.instant - self._knocked) < 3 * SECOND else 0.005
            self.knocks, self._knocked = self.knocks + 1, pair.instant
            self._covariance += self._spread((5 * size,) * 4, clock)
        self._surprised = False
        offset = self.offset
        self._update(effect, residual.change, noise)
        if size > 2 or abs(pair.lead) > FAR:
            return measured
        return self.correction.after(Similarity.of(effect[:, 4] * (self.offset - offset)))

    def _update(self, effect: Array, measured: Array, noise: Array) -> None:
        covariance = self._covariance
        gain = covariance @ effect.T @ np.linalg.inv(effect @ covariance @ effect.T + noise)
        gain[4] *= effect[:, 4].any()  # a still view says nothing about the clock
        step, kept = gain @ measured, np.eye(5) - gain @ effect
        self._covariance = kept @ covariance @ kept.T + gain @ noise @ gain.T
        self.correction = self.correction.after(Similarity.of(step))
        self.offset += float(step[4])

    def _effect(self, motion: Motion) -> Array:
        """What an error in each of the five numbers would leave between the images."""
        rate = np.zeros(4)
        if motion.velocity is not None:
            rays, velocity = self.geometry.rays[1:-1, 1:-1], motion.velocity[1:-1, 1:-1]
            rate = Similarity.fit(rays, rays + velocity).change
        moving = np.linalg.norm(rate * self._pixels) > STILL * self.geometry.thermal.width
        return np.column_stack([np.eye(4), -rate * moving])

    def _size(self, residual: Residual) -> float:
        return float(np.linalg.norm(residual.change * self._pixels))

    def _spread(self, pixels: tuple[float, ...], seconds: float) -> Array:
        return np.diag(np.append(np.divide(pixels, self._pixels), seconds) ** 2)

    def _rays(self, pixels: Array) -> Array:
        return to_complex(self.geometry.thermal.unproject(to_pixels(pixels)))
