"""Who is connected and who has a seat: admission, messages, chat and the scoreboard."""
