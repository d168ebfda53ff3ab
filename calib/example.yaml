# Every field of a rig, with made-up values. See docs/formats.md.
version: 1
rgb:
  {width: 1920, height: 1080, fx: 1320.0, fy: 1320.0, cx: 955.0, cy: 543.0,
   model: plumb_bob, distortion: [-0.08, 0.02, 0.0, 0.0, 0.0]}
thermal:
  {width: 640, height: 512, fx: 760.0, fy: 760.0, cx: 317.0, cy: 257.0,
   model: plumb_bob, distortion: [-0.3, 0.1, 0.0, 0.0, 0.0]}
# point_in_rgb = rotation @ point_in_thermal + translation. Thermal sits 5 cm to the right.
rotation: [[0.99985, 0.0, 0.01745], [0.0, 1.0, 0.0], [-0.01745, 0.0, 0.99985]]
translation: [0.05, 0.0, 0.0]
clock_offset: -0.04  # seconds to add to a thermal stamp
rgb_readout: 0.015   # seconds from the first row to the last
thermal_lag: 0.01    # the thermal sensor's time constant in seconds
range: 40.0          # metres to the scene, where nothing measures it
# point_in_body = mount @ point_in_thermal: straight down. Leave it out for a gimbal.
mount: [[0.0, -1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, -1.0]]
stills: false
origin: {method: manual}
