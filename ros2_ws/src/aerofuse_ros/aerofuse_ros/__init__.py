"""ROS 2 nodes around the aerofuse pipeline: messages in, messages out."""
