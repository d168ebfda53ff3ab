# Nominal, not measured: a starting point for alignment, for 4:3 photos from the wide camera.
version: 1
rgb: {width: 4032, height: 3024, fx: 2795, fy: 2795, cx: 2015.5, cy: 1511.5}
thermal: {width: 1280, height: 1024, fx: 2000, fy: 2000, cx: 639.5, cy: 511.5}
origin:
  method: nominal
  details:
    payload: DJI Zenmuse H30T
    rgb: 24 mm equivalent
    thermal: 24 mm lens, 12 micrometre pixels
