# Nominal, not measured: a starting point for alignment, for 4:3 photos from the wide camera.
version: 1
rgb: {width: 4000, height: 3000, fx: 2773, fy: 2773, cx: 1999.5, cy: 1499.5}
thermal: {width: 640, height: 512, fx: 758, fy: 758, cx: 319.5, cy: 255.5}
origin:
  method: nominal
  details:
    payload: DJI Mavic 3T
    rgb: 24 mm equivalent
    thermal: 9.1 mm lens, 12 micrometre pixels
