import shutil


def copy_folder(source, target):
    """With `shutil.copy`, since the default needs a system call that Wine 8.0 lacks."""
    return shutil.copytree(source, target, dirs_exist_ok=True, copy_function=shutil.copy)
