from hypothesis import given, settings
from hypothesis import strategies as st

from netcode.transport.reliable import MessageReceiver, MessageSender

OUTCOMES = st.sampled_from(["arrives", "lost", "twice", "held back", "unacknowledged"])


def test_one_lost_fragment_holds_the_sender_within_the_receivers_window():
    sender, receiver, message = MessageSender(), MessageReceiver(limit=50_000), bytes(range(200)) * 100
    sender.queue(message)
    lost = sender.take(104, 0.0, resend_after=1.0)
    delivered = 0
    while fragments := sender.take(104, 0.5, resend_after=1.0):
        receiver.receive(fragments)
        sender.acknowledge(fragments)
        delivered += 1
    assert (delivered, receiver.take()) == (127, [])

    fragments = sender.take(104, 1.0, resend_after=1.0)
    assert fragments == lost
    while fragments:
        receiver.receive(fragments)
        sender.acknowledge(fragments)
        fragments = sender.take(104, 1.0, resend_after=1.0)
    assert receiver.take() == [message]
    assert sender.backlog == 0


def test_a_fragment_acknowledged_twice_is_counted_once():
    sender = MessageSender()
    sender.queue(b"first")
    fragments = sender.take(100, 0.0, resend_after=1.0)
    sender.queue(b"second")
    sender.acknowledge(fragments)
    sender.acknowledge(fragments)
    assert sender.backlog == len(b"\6\0\0\0second")


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    sizes=st.lists(st.integers(0, 3000), max_size=20),
    packets=st.lists(st.tuples(st.integers(0, 1168), OUTCOMES), max_size=80),
    first=st.sampled_from([0, 2**15 - 3, 2**16 - 3, 2**32 - 3]),
)
def test_messages_arrive_once_and_in_order_whatever_becomes_of_each_packet(sizes, packets, first):
    messages = [bytes((number + index) % 251 for index in range(size)) for number, size in enumerate(sizes)]
    sender, receiver, held_back, taken = MessageSender(first), MessageReceiver(3000, first), [], []
    for message in messages:
        sender.queue(message)

    def deliver(fragments):
        receiver.receive([(number % 2**16, data) for number, data in fragments])
        taken.extend(receiver.take())
        assert taken == messages[: len(taken)]

    for now, (room, outcome) in enumerate(packets + [(1168, "arrives")] * 150):
        fragments = sender.take(room, now, resend_after=3)
        assert sum(4 + len(data) for _, data in fragments) <= room
        if outcome == "held back":
            held_back.append(fragments)
        elif outcome != "lost":
            deliver(fragments)
        if outcome == "twice":
            deliver(held_back.pop() if held_back else fragments)
        if outcome in ("arrives", "twice"):
            sender.acknowledge(fragments)
    for fragments in held_back:
        deliver(fragments)
    assert (taken, sender.backlog) == (messages, 0)


def test_a_heap_of_tiny_messages_is_taken_a_few_at_a_time_and_none_is_lost():
    sender, receiver, messages = MessageSender(), MessageReceiver(limit=10), [b"%d" % number for number in range(600)]
    for message in messages:
        sender.queue(message)
    while fragments := sender.take(1168, 0.0, resend_after=1.0):
        receiver.receive(fragments)
    assert [receiver.take() for _ in range(4)] == [messages[:256], messages[256:512], messages[512:], []]
