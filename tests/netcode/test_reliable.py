from netcode.reliable import MessageReceiver, MessageSender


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
