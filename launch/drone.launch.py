"""On the drone: the whole job, or with segment:=false only registration for a ground station."""

from pathlib import Path, PurePosixPath

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

ARGUMENTS = {
    "rgb": ("rgb/image_raw", "The RGB camera's topic. Its camera_info lies beside it."),
    "thermal": ("thermal/image_raw", "The thermal camera's topic."),
    "range": ("range", "A rangefinder's topic, if there is one."),
    "imu": ("imu", "Used only where the rig has a mount."),
    "odom": ("odom", "Used only where the rig has a mount."),
    "rig": ("", "A rig file. Without one, it is found in flight."),
    "save_rig": ("", "A new file for the rig that is found."),
    "model": ("", "A model bundle. Without one, the starter is used."),
    "namespace": ("", "For the node and its relative topics."),
    "parameters": (str(Path(__file__).with_name("parameters.yaml")), "A parameter file."),
}


def nodes(context):
    given = context.launch_configurations
    remappings = [(name, given[name]) for name in ("range", "imu", "odom")]
    for camera in ("rgb", "thermal"):
        beside = PurePosixPath(given[camera].removesuffix("/compressed")).with_name("camera_info")
        remappings += [
            (f"{camera}/image_raw", given[camera]),
            (f"{camera}/camera_info", str(beside)),
        ]
    files = {name: given[name] for name in ("rig", "save_rig", "model") if given[name]}
    return [
        Node(
            package="aerofuse_ros",
            executable="perception" if given["segment"] == "true" else "registration",
            namespace=given["namespace"],
            parameters=[given["parameters"], files],
            remappings=remappings,
            output="screen",
            on_exit=Shutdown(),
        )
    ]


def generate_launch_description():
    return LaunchDescription(
        [
            *(
                DeclareLaunchArgument(name, default_value=default, description=description)
                for name, (default, description) in ARGUMENTS.items()
            ),
            DeclareLaunchArgument(
                "segment",
                default_value="true",
                choices=["true", "false"],
                description="false leaves segmentation to ground.launch.py.",
            ),
            OpaqueFunction(function=nodes),
        ]
    )
