"""The menus for characters, hats, records and awards."""
