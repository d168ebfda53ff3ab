# Nominal, not measured: a starting point for alignment, for 4:3 photos from the wide camera.
version: 1
rgb: {width: 4056, height: 3040, fx: 2811, fy: 2811, cx: 2027.5, cy: 1519.5}
thermal: {width: 640, height: 512, fx: 1125, fy: 1125, cx: 319.5, cy: 255.5}
origin:
  method: nominal
  details:
    payload: DJI Zenmuse H20T
    rgb: 24 mm equivalent
    thermal: 13.5 mm lens, 12 micrometre pixels
