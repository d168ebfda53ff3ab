"""Play a recording through the perception node, on this host alone. Ends with the recording."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, SetEnvironmentVariable, Shutdown
from launch.conditions import IfCondition
from launch_ros.actions import Node

from aerofuse import dds

HERE = Path(__file__).parent
ARGUMENTS = {
    "source": ("", "A bag or a folder of pairs. Without any input, the sample flight."),
    "rgb": ("", "A folder or a video. Beside a bag, a topic."),
    "thermal": ("", "A folder or a video. Beside a bag, a topic."),
    "rig": ("", "A rig file. Without one, it is found on the way."),
    "model": ("", "A model bundle. Without one, the starter is used."),
    "speed": ("1.0", "2 plays twice as fast."),
    "out": ("", "A run folder to write. Play then waits for the node, and no frame is dropped."),
    "parameters": (str(HERE / "parameters.yaml"), "A parameter file."),
    "rviz": ("false", "true shows the results in RViz."),
}


def nodes(context):
    given = dict(context.launch_configurations)
    if not (given["source"] or given["rgb"] or given["thermal"]):
        from aerofuse.demo import SAMPLE

        given |= {"source": str(SAMPLE), "rig": given["rig"] or str(SAMPLE / "rig.yaml")}
    files = {name: given[name] for name in ("rig", "model") if given[name]}
    options = [
        f"--{name}={given[name]}" for name in ("rgb", "thermal", "speed", "out") if given[name]
    ]
    ours = {"package": "aerofuse_ros", "output": "screen", "on_exit": Shutdown()}
    return [
        Node(
            executable="perception",
            parameters=[
                given["parameters"],
                files | {"reliable": True, "drop_frames": not given["out"]},
            ],
            **ours,
        ),
        Node(executable="player", arguments=[*filter(None, [given["source"]]), *options], **ours),
        Node(
            package="rviz2",
            executable="rviz2",
            arguments=["-d", str(HERE / "aerofuse.rviz")],
            condition=IfCondition(given["rviz"]),
        ),
    ]


def generate_launch_description():
    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=description)
        for name, (default, description) in ARGUMENTS.items()
    ]
    loopback = [SetEnvironmentVariable(*variable) for variable in dds.LOOPBACK.items()]
    return LaunchDescription([*arguments, *loopback, OpaqueFunction(function=nodes)])
