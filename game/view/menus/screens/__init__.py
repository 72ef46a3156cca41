"""The screens of the menus, one to a module."""
