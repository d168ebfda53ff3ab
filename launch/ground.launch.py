"""On the ground: segment the compressed pairs of `drone.launch.py segment:=false`."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch.conditions import IfCondition
from launch_ros.actions import Node

HERE = Path(__file__).parent
ARGUMENTS = {
    "model": ("", "A model bundle. Without one, the starter is used."),
    "transport": ("compressed", "raw is exact, and takes 94 Mbit/s at 640x512 and 9 Hz."),
    "namespace": ("", "The same as on the drone."),
    "parameters": (str(HERE / "parameters.yaml"), "A parameter file."),
    "rviz": ("false", "true shows the results in RViz."),
}


def nodes(context):
    given = context.launch_configurations
    chosen = {name: given[name] for name in ("model", "transport") if given[name]}
    return [
        Node(
            package="aerofuse_ros",
            executable="segmentation",
            namespace=given["namespace"],
            parameters=[given["parameters"], chosen],
            output="screen",
            on_exit=Shutdown(),
        ),
        Node(
            package="rviz2",
            executable="rviz2",
            namespace=given["namespace"],
            arguments=["-d", str(HERE / "aerofuse.rviz")],
            condition=IfCondition(given["rviz"]),
        ),
    ]


def generate_launch_description():
    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=description)
        for name, (default, description) in ARGUMENTS.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=nodes)])
