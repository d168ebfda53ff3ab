# Nominal, not measured: a starting point for alignment, for 4:3 photos from the wide camera.
version: 1
rgb: {width: 8000, height: 6000, fx: 5547, fy: 5547, cx: 3999.5, cy: 2999.5}
thermal: {width: 640, height: 512, fx: 750, fy: 750, cx: 319.5, cy: 255.5}
origin:
  method: nominal
  details:
    payload: DJI Mavic 2 Enterprise Advanced
    rgb: 24 mm equivalent
    thermal: 9 mm lens, 12 micrometre pixels
