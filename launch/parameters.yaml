# The nodes' defaults, to copy and change. docs/nodes.md describes each.
/**:
  ros__parameters:
    streams: both
    transport: auto
    reliable: false
    drop_frames: true
    jpeg_quality: 85
    runtime: auto
