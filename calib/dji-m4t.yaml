# Nominal, not measured: a starting point for alignment, for 4:3 photos from the wide camera.
version: 1
rgb: {width: 4032, height: 3024, fx: 2795, fy: 2795, cx: 2015.5, cy: 1511.5}
thermal: {width: 640, height: 512, fx: 1000, fy: 1000, cx: 319.5, cy: 255.5}
origin:
  method: nominal
  details:
    payload: DJI Matrice 4T
    rgb: 24 mm equivalent
    thermal: 12 mm lens, 12 micrometre pixels
