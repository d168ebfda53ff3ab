"""Subscriptions that a node reads when it is ready, in place of callbacks from an executor.

The middleware's own threads go on receiving while the network runs, and each subscription's
history is its queue. That spares a hand-over between threads and the executor's work per message.
"""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription

from aerofuse.frames import SECOND

#: Takes a serialised message, and what the middleware knows of it.
Reader = Callable[[bytes, dict[str, Any]], None]


class _NeverExecuted(MutuallyExclusiveCallbackGroup):
    def can_execute(self, entity: object) -> bool:
        return False


class Inbox:
    def __init__(self, node: Node, reliable: bool) -> None:
        self._node, self._group = node, _NeverExecuted()
        self._policy = ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT
        self._readers: dict[Subscription, Reader] = {}
        self._waking: list[Subscription] = []
        self._wait_set: Any = None

    def subscribe(
        self, message_type: type, topic: str, read: Reader, depth: int, wakes: bool = True
    ) -> Subscription:
        """Messages of a topic that never `wakes` the node are read along with the next image."""
        qos = QoSProfile(depth=depth, reliability=self._policy)
        subscription = self._node.create_subscription(
            message_type, topic, lambda _: None, qos, callback_group=self._group, raw=True
        )
        self._readers[subscription] = read
        if wakes:
            self._waking.append(subscription)
            sizes = len(self._waking), 0, 0, 0, 0, 0
            self._wait_set = rclpy_implementation.WaitSet(*sizes, self._node.context.handle)
        return subscription

    def unsubscribe(self, subscription: Subscription) -> None:
        del self._readers[subscription]
        self._waking.remove(subscription)
        self._node.destroy_subscription(subscription)

    def read(self, timeout: float) -> None:
        """Wait for an image, then read all that has come, in the order of arrival."""
        self._wait_set.clear_entities()
        for subscription in self._waking:
            self._wait_set.add_subscription(subscription.handle)
        self._wait_set.wait(round(timeout * SECOND))

        arrivals = []
        for subscription, read in self._readers.items():
            for _ in range(subscription.qos_profile.depth):
                if not (taken := subscription.handle.take_message(subscription.msg_type, True)):
                    break
                info = taken[1]  # not every middleware notes the time of arrival
                arrivals.append(
                    (info["received_timestamp"] or info["source_timestamp"], read, taken)
                )
        for _, read, taken in sorted(arrivals, key=itemgetter(0)):
            read(*taken)
